// Runs a spec's steps in order, and calls the hooks around each.
import { warnOfUnusedMocks } from './handlers/mock.ts';
import { grantPermissions } from './handlers/outside.ts';
import { OptionalSteps } from './optional-steps.ts';
import { sourcesOf, sourcesOfExceptions } from './sources/failure-sources.ts';
import { loadAfresh, notKept } from './fresh-load.ts';
import { kindOf, type Step, type StepResult, wordingOf } from '@witness/shared-schema';
import { followersOf, startsGesture } from '../spec/gestures.ts';
import { TIMERS_DUE_SOON_MS } from '../spec/timeouts.ts';
import { firstLineOf, NoVerdict } from '../support/errors.ts';
import { lastingFindings } from './audits/audit-page.ts';
import { explainFailure } from './causes/explain.ts';
import { fileOf, placeOf } from './causes/phrases.ts';
import { type FailureDetails, NotSaved, PageLost, StepFailure } from './failure.ts';
import { snapshotBeforeGesture } from './handlers/effect.ts';
import { reloadUntilItHolds } from './handlers/reload-until.ts';
import { handlerOf } from './handlers/table.ts';
import type { StepView } from './options.ts';
import { describeEvent } from './page-log.ts';
import { settle } from './retry.ts';
import type { Session } from './session.ts';
import { refuseSignInPage } from './sign-in-page.ts';
import { NAVIGATIONS, StepRun } from './step-run.ts';
import { secretMasks } from './visual/capture.ts';
import { pictureFailure, pictureGesture } from './visual/step-pictures.ts';

const EXCEPTIONS_NAMED = 3;

/** A placeholder step, for waits that belong to no step of the spec. */
const waitingRun = (session: Session, index: number): StepRun => new StepRun(session, index, { action: 'wait', ms: 0 });

export function viewOf(run: StepRun): StepView {
  const { session, step, index } = run;
  const { context, base } = session.setup;
  return {
    step,
    index,
    context,
    base,
    of: (other, standIn) => viewOf(new StepRun(session, other, standIn)),
    variables: session.variables,
    read: (operation, argument) => run.query(operation, argument).then(({ value }) => value as never),
    transientText: () => run.transientText,
    page: () => session.tabs.at(step.tab ?? 0),
    target: async () =>
      run.selector === undefined
        ? undefined
        : run.frame().then(
            async () => run.locator((await run.fill({ selector: run.selector! })).selector),
            () => undefined,
          ),
    async settle() {
      await settle(waitingRun(session, index), { thorough: true });
      return (await session.guard(session.settling.busy(TIMERS_DUE_SOON_MS))).map(({ label }) => label);
    },
    settleWithoutTimers: () => settle(waitingRun(session, index), { always: true }),
    hasFindings: () => session.findings.length + session.foreignControls.size > 0,
    audit: (scope, timeout) =>
      lastingFindings(new StepRun(session, index, { action: 'audit', timeout, tab: step.tab }), scope),
    holdsNow: (check) => holdsNow(session, check),
    secretMasks: (page) => secretMasks(run, page),
    sourcesOf: (frame, subject) => sourcesOf(session, frame, subject),
    placeOfRule: (rule) => placeOf(session, rule),
    fileOf: (url) => fileOf(session, url),
  };
}

export function skippedResult(step: Step, index: number, place: StepResult['place'], detail: string): StepResult {
  const selector = 'selector' in step ? step.selector : undefined;
  const about = { number: index + 1, action: step.action, kind: kindOf(step), wording: wordingOf(step) };
  return {
    ...about,
    ...(step.reason && { reason: step.reason }),
    ...(selector && { selector }),
    status: 'skipped',
    detail,
    ms: 0,
    ...(place && { place }),
  };
}

async function perform(run: StepRun, optional?: OptionalSteps): Promise<string> {
  await run.fillInStep();
  if (run.step.kept && !run.cleanUp) run.cleanUp = await loadAfresh(run);
  const { session, step, index } = run;
  if (step.reload) return reloadUntilItHolds(run);
  if (!startsGesture(step)) return (await handlerOf(step)(step, run)) ?? '';
  if (session.spec.settle && session.gestures.length > 0 && !step.transient) await settle(waitingRun(session, index));
  const followers = followersOf(session.spec.steps, index);
  const page = session.tabs.at(step.tab ?? 0);
  if (page) await session.guard(session.tabs.show(page));
  session.dialogs.expect(followers);
  await grantPermissions(run, followers);
  run.restartClock();
  await snapshotBeforeGesture(run, followers);
  const isInput = !NAVIGATIONS.has(step.action);
  session.gestures.push({ isInput, number: index + 1, at: performance.now(), logged: session.log.events.length });
  session.traffic.beginGesture({ isInput });
  if (page) session.leftovers.lookBefore(index, page);
  const loads = 'count' in step ? Number(step.count) : 1;
  session.loops.expect({ loads, tabs: isInput || step.tab === session.tabs.count ? loads : 0 });
  session.log.known.beginGesture(followers.map(([, follower]) => follower));
  const gesture = (): Promise<string | void> => handlerOf(step)(step, run);
  const seen = await (optional?.pastLateWall(run, gesture) ?? gesture());
  session.gestures.at(-1)!.frame = run.lastFrame ?? page?.mainFrame();
  session.settling.noteActivity();
  return seen ?? '';
}

async function describeFailure(run: StepRun, error: unknown): Promise<Partial<StepResult>> {
  const { session } = run;
  if (error instanceof PageLost) return { detail: error.message };
  if (!(error instanceof StepFailure)) throw error;
  await session.outwaitLoop();
  if (session.ending instanceof PageLost) return { detail: session.ending.message };
  const { detail, expected, found, difference }: FailureDetails = error.details;
  const { sources, causes: explained } = await explainFailure(run, error.details);
  const causes = [...(run.cleanUp ? [notKept(run)] : []), ...explained];
  if (!session.hasFailed) await pictureFailure(run);
  return {
    detail,
    expected,
    found,
    ...(difference && { difference }),
    ...(causes.length > 0 && { causes }),
    ...(sources.length > 0 && { sources }),
  };
}

export async function runStep(run: StepRun, optional?: OptionalSteps): Promise<StepResult> {
  const { session, step, index } = run;
  const startedAt = performance.now();
  const result = skippedResult(step, index, run.place, '');
  try {
    Object.assign(result, { status: 'passed', detail: await perform(run, optional) });
    session.dialogs.refuseStray();
    if (session.setup.options.film && startsGesture(step)) await pictureGesture(run);
  } catch (error) {
    Object.assign(result, { status: 'failed' }, await describeFailure(run, error));
    session.hasFailed ||= !session.setup.options.hooks?.isTrial?.(index);
  }
  if (!session.ending) await run.cleanUp?.();
  if ('selector' in run.step && run.selector !== run.step.selector) result.drift = run.selector;
  Object.assign(result, run.evidence);
  if (run.images.length > 0) result.images = run.images;
  result.ms = Math.round(performance.now() - startedAt);
  return result;
}

/** The step that an uncaught exception, or a page lost after the last step, adds to a spec. */
async function closingFailure(session: Session, number: number): Promise<StepResult | undefined> {
  const exceptions = [...new Set(session.log.of('pageerror').map(describeEvent))];
  const count = session.log.count('pageerror');
  const stray = session.dialogs.takeStray();
  const lost = session.ending instanceof PageLost && !session.hasFailed ? session.ending.message : undefined;
  if (count === 0 && !lost && !stray) return undefined;
  const run = waitingRun(session, number - 1);
  if (!session.hasFailed) await pictureFailure(run);
  const thrown = `The page threw ${count === 1 ? 'an uncaught exception' : `${count} uncaught exceptions`}`;
  const detail = lost ?? stray ?? `${thrown}: ${exceptions.slice(0, EXCEPTIONS_NAMED).join('; ')}`;
  const alive = session.ending instanceof NotSaved ? 'Every request is in the saved network' : 'The page stays alive';
  const wording = lost ? alive : stray ? 'No unexpected dialog' : 'No uncaught exceptions';
  const sources = session.setup.options.hooks?.explain === false ? [] : await sourcesOfExceptions(session);
  const evidence = { images: run.images, ...(sources.length > 0 && { sources }) };
  return { number, action: 'pageerror', kind: 'check', wording, status: 'failed', detail, ms: 0, ...evidence };
}

/** Whether the first goto is the only gesture that has been made, not counting the one at `failedIndex`. */
const isOnFirstPage = ({ gestures, spec }: Session, failedIndex?: number): boolean =>
  gestures.filter(({ number }) => number - 1 !== failedIndex && spec.steps[number - 1]?.action !== 'viewport')
    .length === 1;

/** Whether a check holds at this moment, with no wait and no fallback. */
async function holdsNow(session: Session, index: number): Promise<boolean> {
  const step = { ...session.spec.steps[index]!, timeout: 0, transient: true, fallbacks: undefined, kept: undefined };
  const [findings, viewFaults] = [session.findings.length, new Set(session.viewFaults.keys())];
  return perform(new StepRun(session, index, step)).then(
    () => true,
    (error: unknown) => {
      if (!(error instanceof StepFailure)) throw error;
      // What has been reported fails no later step.
      session.findings.length = findings;
      for (const key of session.viewFaults.keys()) if (!viewFaults.has(key)) session.viewFaults.delete(key);
      return false;
    },
  );
}

/** Runs the steps, adding to `results` as it goes, so that they are kept if it throws. */
export async function runSteps(
  session: Session,
  results: StepResult[],
  onStep: (result: StepResult) => void,
): Promise<void> {
  const { hooks = {} } = session.setup.options;
  const { steps } = session.spec;
  const { network } = session.setup;
  session.holdsNow = (index) => holdsNow(session, index);
  let logged = 0;
  const takeEvents = (result: StepResult): void => {
    const events = session.log.events.slice(logged);
    logged += events.length;
    if (events.length > 0) result.events = [...(result.events ?? []), ...events];
  };
  const add = (result: StepResult): void => {
    results.push(result);
    onStep(result);
  };
  const hooked = (work: unknown): Promise<unknown> =>
    session.guard(Promise.resolve(work), Infinity).catch((error: unknown) => {
      if (!(error instanceof PageLost)) throw error;
    });

  let run = waitingRun(session, 0);
  const optional = new OptionalSteps(session);
  for (const index of steps.keys()) {
    run = new StepRun(session, index);
    const whySkipped = await hooked(optional.whySkipped(index));
    if (typeof whySkipped === 'string') {
      add(skippedResult(run.step, index, run.place, whySkipped));
      continue;
    }
    const notice = network && (await hooked(network.beforeStep(run.step)));
    if (typeof notice === 'string') {
      add({ ...skippedResult(run.step, index, run.place, notice), notices: [notice] });
      continue;
    }
    if (hooks.beforeStep) await hooked(hooks.beforeStep(viewOf(run)));
    run.restartClock();
    const result = await runStep(run, optional).catch((error: unknown) => {
      if (error === session.ending) throw error;
      const where = run.place ? ` (${run.place.file}:${run.place.line})` : '';
      throw new NoVerdict(
        `Step ${index + 1}, ${run.step.action}${where}: ${error instanceof NoVerdict ? error.message : firstLineOf(error)}`,
      );
    });
    // A script may redirect at any time, so this is asked until a later gesture has been made.
    if (isOnFirstPage(session, result.status === 'failed' ? index : undefined)) await hooked(refuseSignInPage(session));
    takeEvents(result);
    if (hooks.afterStep && !session.ending) await hooked(hooks.afterStep(viewOf(run), result));
    add(result);
    if (result.status === 'failed' && (result.kind === 'gesture' || hooks.stopAtFirstFailure || session.ending)) break;
  }

  const ran = results.length;
  if (ran === steps.length) await hooked(settle(waitingRun(session, ran - 1), { thorough: true }));
  if (!session.hasFailed) await session.outwaitLoop();
  network?.afterSteps?.();
  warnOfUnusedMocks(session);
  if (isOnFirstPage(session)) await hooked(refuseSignInPage(session));
  if (hooks.onEnd && !session.ending) await hooked(hooks.onEnd(viewOf(run)));
  if (session.ending && !(session.ending instanceof PageLost)) throw session.ending;
  if (ran > 0) takeEvents(results[ran - 1]!);
  const { places } = session.setup.loaded;
  for (const [index, step] of steps.entries()) {
    if (index >= ran) add(skippedResult(step, index, places[index], `Skipped, because step ${ran} failed.`));
  }
  const closing = await closingFailure(session, steps.length + 1);
  if (closing) add(closing);
  if (session.missingBaselines.length > 0)
    (await import('./visual/baseline-check.ts')).settleMissingBaselines(session, !session.hasFailed && !closing);
}
