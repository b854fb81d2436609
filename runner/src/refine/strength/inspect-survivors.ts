// Confirms each surviving mutant against one more clean run, and finds checks that would catch it.
import type { SpecResult } from '@witness/shared-schema';
import { operate } from '../../replay/page-agent.ts';
import { framesOf, orUndefined } from './checkpoint.ts';
import { type FrameDifference, isSameDifference } from './differences.ts';
import { effectsOf } from './evidence.ts';
import { placeOfRule, suggestChecks, type SuggestedCheck, takePicture } from './suggest-checks.ts';
import { cleanCheckpoints, type Evidence, type Reference, type Trial } from './try-mutant.ts';
import { type Measurement, type Pause, watchRun } from './watched-run.ts';

/** A survivor, as seen from the clean page. */
export interface InspectedSurvivor {
  trial: Trial;
  gesture: number;
  /** The best first. Each that has a step is a check that could catch it. */
  advice: SuggestedCheck[];
  source?: string;
  before?: Buffer;
  after?: Buffer;
}

const MOST_ASKED = 6;
const MOST_CHECKS = 3;

/** Puts different kinds of check first, since checks of one kind tend to fail their proof together. */
function varied(effects: FrameDifference[]): FrameDifference[] {
  const firsts = effects.filter(
    ({ fact }, at) => fact !== 'box' && effects.findIndex((other) => other.fact === fact) === at,
  );
  return [...new Set([...firsts.slice(0, MOST_ASKED / 2), ...effects])].slice(0, MOST_ASKED);
}

/** A selector from the broken page may match something else on the clean one. */
async function withoutFalseAbsence({ tabs }: Pause, extra: SuggestedCheck): Promise<SuggestedCheck> {
  const frame = framesOf(tabs).get(extra.difference.frame);
  const shown = frame && extra.selector && (await orUndefined(frame, operate(frame, extra.selector, 'shownCount')));
  return shown && !shown.value ? extra : { ...extra, step: undefined };
}

async function describe(
  measurement: Measurement,
  pause: Pause,
  trial: Trial,
  effects: FrameDifference[],
): Promise<InspectedSurvivor> {
  const {
    extras,
    picture,
    effects: [pictured],
  } = trial.evidence as Evidence;
  const advising = varied(effects).map(async (effect) => {
    if (effect.fact !== 'extra') return suggestChecks(measurement, pause, [effect]);
    return withoutFalseAbsence(
      pause,
      extras.find(({ difference }) => isSameDifference(difference, effect)) ?? { difference: effect },
    );
  });
  const all = (await Promise.all(advising)).flat();
  const advice = [...all.filter(({ step }) => step), ...all.filter(({ step }) => !step)].slice(0, MOST_CHECKS);
  const { plan, source } = trial.mutant;
  return {
    trial,
    gesture: pause.gesture,
    advice,
    source: plan.rules ? await placeOfRule(pause, plan.rules[0]!, pictured!.frame) : source,
    before: await takePicture(pause, pictured!),
    after: picture,
  };
}

/**
 * The last clean run. It shows that the app still passes; it is one more sample of what varies by itself, such as a
 * minute that has passed since; and its page is where each survivor's check is worked out.
 */
export async function inspectSurvivors(
  measurement: Measurement,
  reference: Reference,
  trials: Trial[],
): Promise<{ result: SpecResult; survivors: InspectedSurvivor[] }> {
  const survivors: InspectedSurvivor[] = [];
  async function atPause(pause: Pause): Promise<void> {
    const due = trials.filter(({ evidence }) => evidence?.gesture === pause.gesture);
    if (due.length === 0 || pause.hasFailed) return;
    const clean = [...cleanCheckpoints(reference, pause.gesture), await pause.observe()];
    for (const trial of due) {
      const { checkpoint, effects } = trial.evidence as Evidence;
      const steady = effectsOf(trial.mutant, pause.gesture, clean, checkpoint);
      const left = effects.filter((effect) => steady.some((other) => isSameDifference(effect, other)));
      if (left.length > 0) survivors.push(await describe(measurement, pause, trial, left));
    }
  }
  const { result } = await watchRun(measurement, { atPause });
  return { result, survivors };
}
