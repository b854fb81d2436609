// Replays the spec with one mutant, and classifies the outcome.
import { followersOf, startsGesture } from '../../spec/gestures.ts';
import type { Checkpoint } from './checkpoint.ts';
import { differencesBetween, type FrameDifference, isSameDifference } from './differences.ts';
import { effectsOf, isCheckable } from './evidence.ts';
import type { Mutant } from './mutants.ts';
import { suggestChecks, type SuggestedCheck, takePicture } from './suggest-checks.ts';
import { type Measurement, type Pause, type WatchedRun, watchRun } from './watched-run.ts';

export type Outcome = 'caught-by-check' | 'caught-by-gesture' | 'survived' | 'no-effect' | 'not-applied' | 'no-verdict';

/** The broken page where the mutant showed. */
export interface Evidence {
  gesture: number;
  checkpoint: Checkpoint;
  effects: FrameDifference[];
  /** Checks for elements that only the mutated page has, whose selectors had to be written there. */
  extras: SuggestedCheck[];
  picture?: Buffer;
}

export interface Trial {
  mutant: Mutant;
  outcome: Outcome;
  /** The step that failed, counted from 1. */
  step?: number;
  evidence?: Evidence;
  error?: string;
}

/** The runs on the unchanged app, and the step timeouts derived from them. */
export interface Reference {
  runs: WatchedRun[];
  waits: number[];
}

/** These can fail while the page looks and reads just as it did. */
const BLIND_CHECKS = /^(expect_(class|attribute|request|console_errors|network_errors)|pageerror)$/;
const MOST_EXTRAS = 2;

export const cleanCheckpoints = ({ runs }: Reference, gesture: number): Checkpoint[] =>
  runs.map(({ checkpoints }) => checkpoints.get(gesture)).filter((checkpoint) => checkpoint !== undefined);

/** Call it while the page is broken. */
export async function evidenceOf(
  measurement: Measurement,
  pause: Pause,
  checkpoint: Checkpoint,
  effects: FrameDifference[],
): Promise<Evidence> {
  const added = effects.filter(({ fact }) => fact === 'extra').slice(0, MOST_EXTRAS);
  const extras = await suggestChecks(measurement, pause, added);
  return { gesture: pause.gesture, checkpoint, effects, extras, picture: await takePicture(pause, effects[0]!) };
}

async function attempt(
  measurement: Measurement,
  mutant: Mutant,
  reference: Reference,
  waits?: number[],
): Promise<Trial & { isShown: boolean }> {
  let evidence: Evidence | undefined;
  let isShown = false;
  async function atPause(pause: Pause): Promise<void> {
    const { gesture, hasFailed } = pause;
    const isDue = mutant.samples?.has(gesture) ?? gesture >= mutant.from;
    if (hasFailed ? isShown : !isDue || evidence?.effects.some(isCheckable)) return;
    const [clean, checkpoint] = [cleanCheckpoints(reference, gesture), await pause.observe()];
    const effects = effectsOf(mutant, gesture, clean, checkpoint);
    isShown ||= effects.length > 0 || (hasFailed && differencesBetween(clean, checkpoint).some(isCheckable));
    if (hasFailed || !effects[0] || (evidence && !effects.some(isCheckable))) return;
    evidence = await evidenceOf(measurement, pause, checkpoint, effects);
  }

  const { result, isApplied } = await watchRun(measurement, { mutant, waits, atPause });
  const [failure] = result.failed;
  if (result.error !== undefined) return { mutant, outcome: 'no-verdict', error: result.error, isShown };
  if (!isApplied) return { mutant, outcome: 'not-applied', isShown };
  if (!failure) return { mutant, outcome: evidence ? 'survived' : 'no-effect', evidence, isShown };
  if (!isShown && BLIND_CHECKS.test(failure.action)) return { mutant, outcome: 'no-effect', isShown };
  const step = measurement.loaded.spec.steps[(failure.step ?? 0) - 1];
  return {
    mutant,
    outcome: step && startsGesture(step) ? 'caught-by-gesture' : 'caught-by-check',
    step: failure.step,
    isShown,
  };
}

/** A listener or a request may affect anything, so its effects count only if a second run has them too. */
async function repeated(
  measurement: Measurement,
  mutant: Mutant,
  reference: Reference,
  evidence: Evidence,
): Promise<FrameDifference[]> {
  const { gesture } = evidence;
  const all = measurement.loaded.spec.steps;
  const steps = all.slice(0, gesture + followersOf(all, gesture).length + 1).map((step, index) => ({ step, index }));
  const atPause = async (pause: Pause): Promise<unknown> => pause.gesture === gesture && pause.observe();
  const checkpoint = (await watchRun(measurement, { mutant, steps, waits: reference.waits, atPause })).checkpoints.get(
    gesture,
  );
  if (!checkpoint) return evidence.effects;
  const again = differencesBetween(cleanCheckpoints(reference, gesture), checkpoint);
  return evidence.effects.filter((effect) => again.some((other) => isSameDifference(effect, other)));
}

/** Runs the spec with one thing broken, and says what came of it. */
export async function tryMutant(measurement: Measurement, mutant: Mutant, reference: Reference): Promise<Trial> {
  let trial = await attempt(measurement, mutant, reference, reference.waits);
  // A failure with nothing to see may come from the shortened waits, so it must happen with the spec's own too.
  if (trial.step !== undefined && !trial.isShown) trial = await attempt(measurement, mutant, reference);
  if (!trial.evidence || !/^(listener|request)$/.test(mutant.kind)) return trial;
  const effects = await repeated(measurement, mutant, reference, trial.evidence);
  return effects.length > 0 ? { ...trial, evidence: { ...trial.evidence, effects } } : { mutant, outcome: 'no-effect' };
}
