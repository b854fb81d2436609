// Replays checks of computed styles.
import { noticeOfTuning } from './tuned-style.ts';
import type { StyleReading } from '@witness/extension/page';
import { expectedStyles } from '@witness/shared-schema';
import { NoVerdict } from '../../support/errors.ts';
import { StepFailure } from '../failure.ts';
import { retry } from '../retry.ts';
import type { Handlers, StepRun } from '../step-run.ts';

const GENERATED_CONTENT = /^::?(before|after)$/;

async function readStyles(
  run: StepRun,
  styles: [string, string?][],
  pseudo: string | undefined,
  tolerance?: number,
): Promise<StyleReading[]> {
  const readings = await run.ask('styles', { styles, pseudo, tolerance });
  const unknown = readings.find(({ known }) => !known);
  if (!unknown) return readings;
  const what = `the property ${unknown.prop}${pseudo ? ` on ${pseudo}` : ''}`;
  throw new NoVerdict(`${run.session.setup.browser} does not know ${what}. Check its spelling.`);
}

const spoken = (value: string): string => value || 'not set';

export const styleChecks: Handlers<'expect_style' | 'capture_style' | 'expect_style_changed' | 'expect_canvas'> = {
  expect_style: (step, run) =>
    retry(run, async () => {
      const { pseudo, tolerance } = step;
      const styles = expectedStyles(step);
      const subject = run.subject + (pseudo ?? '');
      const [content, ...readings] = await readStyles(run, [['content'], ...styles], pseudo, tolerance);
      // A pseudo-element that is not drawn still inherits its styles.
      if (
        GENERATED_CONTENT.test(pseudo ?? '') &&
        content?.found === 'none' &&
        !readings.some(({ prop }) => prop === 'content')
      ) {
        throw new StepFailure({
          detail: `${subject} is not drawn: its content is none.`,
          topic: { about: 'style', prop: 'content', pseudo },
        });
      }
      const differing = readings
        .map((reading, at) => ({ ...reading, expected: styles[at]![1] }))
        .filter(({ matches }) => !matches);
      const notices = await Promise.all(differing.map((reading) => noticeOfTuning(run, step, reading)));
      const wrong = differing.filter((_, at) => !notices[at]);
      if (!wrong[0]) {
        if (notices.length > 0) run.evidence.notices = notices as string[];
        return readings.map(({ prop, found }) => `${prop}: ${found}`).join('; ');
      }
      const misspelt = wrong.find(({ isMisspelt }) => isMisspelt);
      if (misspelt) throw new NoVerdict(`${misspelt.expected} is not a colour. Check its spelling.`);
      const { expected, found, part = wrong[0] } = wrong[0];
      const within = tolerance ? `, within ${tolerance}px` : '';
      // A shorthand whose sides differ has no value of its own.
      const faults = wrong
        .map((one) => (one.found === '' && one.part) || one)
        .map((one) => `${one.prop} is ${spoken(one.found)}; expected ${one.expected}${within}`);
      const detail = `On ${subject}, ${faults.join('. Its ')}.`;
      throw new StepFailure({
        detail,
        expected,
        found,
        topic: { about: 'style', prop: part.prop, pseudo, expected: part.expected },
      });
    }),
  async capture_style(step, run) {
    run.session.captured.set(step.var, undefined);
    const [reading] = await retry(run, () => readStyles(run, [[step.prop]], step.pseudo), { thorough: true });
    run.session.captured.set(step.var, reading!.found);
    return `${reading!.prop}: ${spoken(reading!.found)}`;
  },
  async expect_style_changed(step, run) {
    const { captured } = run.session;
    if (!captured.has(step.var)) throw new NoVerdict(`No capture_style before it has the var "${step.var}".`);
    const before = captured.get(step.var);
    if (before === undefined)
      throw new StepFailure({ detail: `There is nothing to compare with: "${step.var}" could not be captured.` });
    return retry(run, async () => {
      const [reading] = await readStyles(run, [[step.prop, before]], step.pseudo);
      const { prop, found, matches } = reading!;
      if (!matches) return `${prop}: ${spoken(before)} → ${spoken(found)}`;
      const topic = { about: 'style', prop, pseudo: step.pseudo } as const;
      throw new StepFailure({ detail: `${prop} is still ${spoken(found)}.`, expected: 'a change', found, topic });
    });
  },
  expect_canvas: ({ fingerprint, tolerance }, run) =>
    retry(run, async () => {
      const { problem, distance = 0, isDiscarded } = await run.ask('canvas', fingerprint);
      if (isDiscarded) {
        throw new NoVerdict(
          `${run.subject} is drawn by WebGL or WebGPU, which keeps no picture to read. Use expect_screenshot.`,
        );
      }
      if (problem) throw new StepFailure({ detail: `${run.subject} ${problem}.`, topic: { about: 'hidden' } });
      if (distance <= tolerance) return;
      throw new StepFailure({
        detail: `${run.subject} differs from the recorded drawing: a part of it is ${distance} of 255 levels off, and ${tolerance} are allowed.`,
      });
    }),
};
