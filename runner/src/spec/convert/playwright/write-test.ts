// Assembles a whole Playwright Test file from a spec.
import { isByMeaning } from '@witness/shared-schema/evidence';
import { placeholderSupport, withRunValues } from './varying-values.ts';
import { type ActionName, type Notice, type Place, type Spec, type Step, wordingOf } from '@witness/shared-schema';
import { isOptional, skippedWith, startsGesture, usesTouch } from '../../gestures.ts';
import { ownViewport } from '../../viewport.ts';
import { situations } from './situations.ts';
import { lateResultTime, NAVIGATION_TIME_MS, STEP_TIME_MS } from '../../timeouts.ts';
import { elementChecks } from './element-checks.ts';
import { gestures } from './gestures.ts';
import { args, Code, comment, js } from './literals.ts';
import { pageChecks } from './page-checks.ts';
import { notIgnored, trafficChecks } from './traffic-checks.ts';
import { SERVER_IMPORTS, supportCode } from './support-code.ts';
import { prepareClock, reloading, timeSteps } from './time-steps.ts';
import { afterFreshLoad, variableSteps } from './variable-steps.ts';
import { Refusal, TestWriter, type Translator, type Translators } from './test-writer.ts';

/** A new action fails to compile until it is covered or refused here. */
const TRANSLATORS: Translators<ActionName> = {
  ...gestures,
  ...elementChecks,
  ...pageChecks,
  ...trafficChecks,
  ...timeSteps,
  ...variableSteps,
  ...situations,
};
const TYPES = ['BrowserContext', 'Locator', 'Page'];
/** Playwright Test gives a whole test 30 s; Witness limits each step. */
const TEST_TIME_MS = { least: 30_000, aStep: 2000 };

export interface WrittenTest {
  code: string;
  /** Steps that the code leaves out. */
  refused: Notice[];
  /** Steps whose meaning differs. */
  warnings: Notice[];
}

function settingsOf(test: TestWriter): Code[] {
  const { serve, spa, base, device, browser, colorScheme, locale, timezone, storageState, timeout } = test.spec;
  const served = serve && js`({}, use) => ${test.use('serveFolder')}(${args(serve, js`use`, { spa })})`;
  const settings = {
    baseURL: served ?? (base?.startsWith('http') ? new URL(base).origin : undefined),
    // A device names a browser too, which a spec's doesn't.
    browserName: browser ?? (device && 'chromium'),
    viewport: ownViewport(test.spec),
    hasTouch: usesTouch(test.spec.steps) || undefined,
    colorScheme,
    locale,
    timezoneId: timezone,
    storageState,
    actionTimeout: timeout ?? STEP_TIME_MS,
    navigationTimeout: timeout ?? NAVIGATION_TIME_MS,
  };
  const fields = Object.entries(settings).filter(([, value]) => value !== undefined);
  return [
    js`test.use({`,
    ...(device ? [js`  ...devices[${device}],`] : []),
    ...fields.map(([name, value]) => js`  ${new Code(name)}: ${value},`),
    js`});`,
  ];
}

function timeOf({ steps, timeout }: Spec): number {
  const ownTime = (step: Step): number =>
    step.reload || step.action === 'expect_json' ? lateResultTime(step.timeout, timeout) : (step.timeout ?? 0);
  const waits = steps.map((step) => TEST_TIME_MS.aStep + (step.action === 'wait' ? step.ms : ownTime(step)));
  return waits.reduce((sum, ms) => sum + ms, 0);
}

/** The spec as one test of Playwright Test, in a file that needs nothing of Witness. */
export function writeTest(
  spec: Spec,
  { name, places, isTypeScript }: { name: string; places: Place[]; isTypeScript: boolean },
): WrittenTest {
  const test = new TestWriter(spec);
  const [refused, warnings]: [Notice[], Notice[]] = [[], []];
  if (spec.setup)
    refused.push({ message: `The set-up ${spec.setup} is not exported. Sign in by a Playwright setup project.` });
  const settings = settingsOf(test);
  prepareClock(test);
  const pageErrors = test.prepare('pageErrors', js`const pageErrors = ${test.use('collectPageErrors')}(context);`);
  /** The lines of an optional gesture and its checks stand in an `if`, from this line to this step. */
  let block: { line: number; lastStep?: number } | undefined;
  for (const [index, step] of spec.steps.entries()) {
    const notice = (words: string): Notice => ({
      message: `Step ${index + 1}, ${step.action}: ${words}`,
      place: places[index],
    });
    Object.assign(test, { index, caveats: [] });
    if (startsGesture(step)) {
      test.lines.push(js``);
      if (step.action !== 'goto') test.page(step);
      if (isOptional(step)) {
        test.lines.push(...test.settled(), js`if (await ${test.first(step)}.isVisible()) {`);
        block = { line: test.lines.length, lastStep: skippedWith(spec.steps, index).at(-1) };
      }
      test.markGesture();
    }
    if (typeof step.comment === 'string') test.lines.push(comment(step.comment));
    if (step.reason) test.lines.push(comment(step.reason));
    if (
      Object.values(step)
        .flat()
        .some((value) => typeof value === 'string' && isByMeaning(value))
    )
      test.use('meaningEngine');
    try {
      const translate = (one: Step): Code | Code[] =>
        (TRANSLATORS[one.action] as Translator<ActionName>)(withRunValues(one, test), test);
      const lines = step.reload ? reloading(step, test, translate) : translate(step);
      test.lines.push(...(step.kept ? afterFreshLoad(step, test, lines) : [lines].flat()));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refused.push(notice(error.message));
      test.lines.push(comment(`Not exported, ${step.action}: ${wordingOf(step)}`));
    }
    warnings.push(...test.caveats.map(notice));
    if (block?.lastStep === index) {
      test.lines.push(...test.lines.splice(block.line).map((line) => js`  ${line}`), js`}`);
      test.markGesture();
    }
  }
  test.lines.push(...test.settled(), js`expect(${notIgnored(pageErrors, test, ['exception'])}).toEqual([]);`);

  if (spec.strayDialogs === 'fail') {
    const stray = test.prepare('strayDialogs', js`const strayDialogs = ${test.use('collectStrayDialogs')}(context);`);
    test.lines.push(js`expect(${stray}).toEqual([]);`);
  }
  const time = timeOf(spec) > TEST_TIME_MS.least ? [js`test.setTimeout(${timeOf(spec)});`] : [];
  const body = [...time, ...[...test.preparations.values()].flat(), ...test.lines].map(
    ({ source }) => source && `  ${source}`,
  );
  if (body.some((line) => line.includes('literally('))) test.use('literally');
  const support = [
    ...[...test.support].map((each) => supportCode(each, isTypeScript)),
    ...placeholderSupport(body.join('\n'), spec.locale, isTypeScript),
  ];
  const types = isTypeScript ? TYPES.filter((type) => support.some((code) => code.includes(`: ${type}`))) : [];
  const imported = [
    ...types.map((type) => `type ${type}`),
    ...(spec.device ? ['devices'] : []),
    spec.timeout === undefined ? 'expect' : 'expect as usualExpect',
    'test',
  ];
  const head = [
    comment(`Exported from ${name} by Witness.`).source,
    ...(spec.serve ? SERVER_IMPORTS : []),
    `import { ${imported.join(', ')} } from '@playwright/test';`,
    ...(spec.timeout === undefined ? [] : ['', `const expect = usualExpect.configure({ timeout: ${spec.timeout} });`]),
  ];
  const parts = [
    head,
    settings.map(({ source }) => source),
    [js`test(${spec.title ?? name}, async ({ page, context }) => {`.source, ...body, '});'],
  ].map((lines) => lines.join('\n'));
  return { code: `${[...parts, ...support].join('\n\n')}\n`, refused, warnings };
}
