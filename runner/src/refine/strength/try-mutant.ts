import { followersOf, isStimulus } from '../../spec/gestures.ts';
import type { Checkpoint } from './checkpoint.ts';
import { differencesBetween, type FrameDifference, isSameDifference } from './differences.ts';
import { effectsOf, isCheckable } from './evidence.ts';
import type { Break } from './mutants.ts';
import { type Advised, adviseOn, takePicture } from './suggest-checks.ts';
import { type Bench, type Stop, type WatchedRun, watchRun } from './watched-run.ts';

export type Outcome = 'caught-by-check' | 'caught-by-gesture' | 'survived' | 'no-effect' | 'not-applied' | 'no-verdict';

/** The broken page where the break showed. */
export interface Evidence {
  gesture: number;
  checkpoint: Checkpoint;
  effects: FrameDifference[];
  /** What shows only on the broken page had to be named there. */
  extras: Advised[];
  picture?: Buffer;
}

export interface Trial {
  broken: Break;
  outcome: Outcome;
  /** The step that failed, counted from 1. */
  step?: number;
  evidence?: Evidence;
  error?: string;
}

/** What the clean runs taught. */
export interface Reference {
  runs: WatchedRun[];
  waits: number[];
}

/** These can fail while the page looks and reads just as it did. */
const BLIND_CHECKS = /^(expect_(class|attribute|request|console_errors|network_errors)|pageerror)$/;
const MOST_EXTRAS = 2;

export const cleanCheckpoints = ({ runs }: Reference, gesture: number): Checkpoint[] =>
  runs.map(({ checkpoints }) => checkpoints.get(gesture)).filter((checkpoint) => checkpoint !== undefined);

async function attempt(
  bench: Bench,
  broken: Break,
  reference: Reference,
  waits?: number[],
): Promise<Trial & { isShown: boolean }> {
  let evidence: Evidence | undefined;
  let isShown = false;
  async function atStop(stop: Stop): Promise<void> {
    const { gesture, hasFailed } = stop;
    const isDue = broken.samples?.has(gesture) ?? gesture >= broken.from;
    if (hasFailed ? isShown : !isDue || evidence?.effects.some(isCheckable)) return;
    const [clean, checkpoint] = [cleanCheckpoints(reference, gesture), await stop.observe()];
    const effects = effectsOf(broken, gesture, clean, checkpoint);
    isShown ||= effects.length > 0 || (hasFailed && differencesBetween(clean, checkpoint).some(isCheckable));
    if (hasFailed || !effects[0] || (evidence && !effects.some(isCheckable))) return;
    const extras = await adviseOn(bench, stop, effects.filter(({ fact }) => fact === 'extra').slice(0, MOST_EXTRAS));
    evidence = { gesture, checkpoint, effects, extras, picture: await takePicture(stop, effects[0]) };
  }
  const { result, isApplied } = await watchRun(bench, { broken, waits, atStop });
  const [failure] = result.failed;
  if (result.error !== undefined) return { broken, outcome: 'no-verdict', error: result.error, isShown };
  if (!isApplied) return { broken, outcome: 'not-applied', isShown };
  if (!failure) return { broken, outcome: evidence ? 'survived' : 'no-effect', evidence, isShown };
  if (!isShown && BLIND_CHECKS.test(failure.action)) return { broken, outcome: 'no-effect', isShown };
  const step = bench.loaded.spec.steps[(failure.step ?? 0) - 1];
  return {
    broken,
    outcome: step && isStimulus(step) ? 'caught-by-gesture' : 'caught-by-check',
    step: failure.step,
    isShown,
  };
}

/** A listener or a request may affect anything, so what chance could have caused must come out the same again. */
async function repeated(
  bench: Bench,
  broken: Break,
  reference: Reference,
  evidence: Evidence,
): Promise<FrameDifference[]> {
  const { gesture } = evidence;
  const all = bench.loaded.spec.steps;
  const steps = all.slice(0, gesture + followersOf(all, gesture).length + 1).map((step, index) => ({ step, index }));
  const atStop = async (stop: Stop): Promise<unknown> => stop.gesture === gesture && stop.observe();
  const checkpoint = (await watchRun(bench, { broken, steps, waits: reference.waits, atStop })).checkpoints.get(
    gesture,
  );
  if (!checkpoint) return evidence.effects;
  const again = differencesBetween(cleanCheckpoints(reference, gesture), checkpoint);
  return evidence.effects.filter((effect) => again.some((other) => isSameDifference(effect, other)));
}

/** Runs the spec with one thing broken, and says what came of it. */
export async function tryBreak(bench: Bench, broken: Break, reference: Reference): Promise<Trial> {
  let trial = await attempt(bench, broken, reference, reference.waits);
  // A failure with nothing to see may come from the shortened waits, so it must happen with the spec's own too.
  if (trial.step !== undefined && !trial.isShown) trial = await attempt(bench, broken, reference);
  if (!trial.evidence || broken.kind === 'rule' || broken.kind === 'text') return trial;
  const effects = await repeated(bench, broken, reference, trial.evidence);
  return effects.length > 0 ? { ...trial, evidence: { ...trial.evidence, effects } } : { broken, outcome: 'no-effect' };
}
