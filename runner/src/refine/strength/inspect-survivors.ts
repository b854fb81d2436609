import type { SpecResult } from '@witness/shared-schema';
import { operate } from '../../replay/page-agent.ts';
import { framesOf, patiently } from './checkpoint.ts';
import { type FrameDifference, isSameDifference } from './differences.ts';
import { effectsOf } from './evidence.ts';
import { type Advised, adviseOn, placeOfRule, takePicture } from './suggest-checks.ts';
import { cleanCheckpoints, type Evidence, type Reference, type Trial } from './try-mutant.ts';
import { type Bench, type Stop, watchRun } from './watched-run.ts';

/** A survivor, as seen from the clean page. */
export interface Miss {
  trial: Trial;
  gesture: number;
  /** The best first. Each that has a step is a check that could catch it. */
  advice: Advised[];
  source?: string;
  before?: Buffer;
  after?: Buffer;
}

const MOST_ASKED = 6;
const MOST_CHECKS = 3;

/** Different kinds of check first, as a check that can't be proved is seldom alone of its kind. */
function varied(effects: FrameDifference[]): FrameDifference[] {
  const firsts = effects.filter(
    ({ fact }, at) => fact !== 'box' && effects.findIndex((other) => other.fact === fact) === at,
  );
  return [...new Set([...firsts.slice(0, MOST_ASKED / 2), ...effects])].slice(0, MOST_ASKED);
}

/** A selector from the broken page may match something else on the clean one. */
async function withoutFalseAbsence({ tabs }: Stop, extra: Advised): Promise<Advised> {
  const frame = framesOf(tabs).get(extra.difference.frame);
  const shown = frame && extra.selector && (await patiently(frame, operate(frame, extra.selector, 'shownCount')));
  return shown && !shown.value ? extra : { ...extra, step: undefined };
}

async function describe(bench: Bench, stop: Stop, trial: Trial, effects: FrameDifference[]): Promise<Miss> {
  const {
    extras,
    picture,
    effects: [pictured],
  } = trial.evidence as Evidence;
  const advising = varied(effects).map(async (effect) => {
    if (effect.fact !== 'extra') return adviseOn(bench, stop, [effect]);
    return withoutFalseAbsence(
      stop,
      extras.find(({ difference }) => isSameDifference(difference, effect)) ?? { difference: effect },
    );
  });
  const all = (await Promise.all(advising)).flat();
  const advice = [...all.filter(({ step }) => step), ...all.filter(({ step }) => !step)].slice(0, MOST_CHECKS);
  const { plan, source } = trial.broken;
  return {
    trial,
    gesture: stop.gesture,
    advice,
    source: plan.rule === undefined ? source : await placeOfRule(stop, plan.rule, pictured!.frame),
    before: await takePicture(stop, pictured!),
    after: picture,
  };
}

/**
 * The last clean run. It shows that the app still passes; it is one more witness of what varies by itself, such as a
 * minute that has passed since; and its page is where each survivor's check is worked out.
 */
export async function closingRun(
  bench: Bench,
  reference: Reference,
  trials: Trial[],
): Promise<{ result: SpecResult; misses: Miss[] }> {
  const misses: Miss[] = [];
  async function atStop(stop: Stop): Promise<void> {
    const due = trials.filter(({ evidence }) => evidence?.gesture === stop.gesture);
    if (due.length === 0 || stop.hasFailed) return;
    const clean = [...cleanCheckpoints(reference, stop.gesture), await stop.observe()];
    for (const trial of due) {
      const { checkpoint, effects } = trial.evidence as Evidence;
      const steady = effectsOf(trial.broken, stop.gesture, clean, checkpoint);
      const left = effects.filter((effect) => steady.some((other) => isSameDifference(effect, other)));
      if (left.length > 0) misses.push(await describe(bench, stop, trial, left));
    }
  }
  const { result } = await watchRun(bench, { atStop });
  return { result, misses };
}
