// Tries many mutants in one replay: after a gesture, each is made, the gesture's checks are asked, and it is undone.
import { kindOf, type Step } from '@witness/shared-schema';
import { followersOf } from '../../spec/gestures.ts';
import { breakInPlace } from './checkpoint.ts';
import { effectsOf, isCheckable } from './evidence.ts';
import type { Mutant } from './mutants.ts';
import { cleanCheckpoints, type Evidence, evidenceOf, type Reference, type Trial } from './try-mutant.ts';
import { type Measurement, type Pause, watchRun } from './watched-run.ts';

const NOT_OF_THE_PAGE = /^capture|request|download|json|errors|class|attribute/;

const canAskAgain = (step: Step): boolean =>
  kindOf(step) === 'check' && !(step.transient || step.kept || step.reload) && !NOT_OF_THE_PAGE.test(step.action);

const together = (rules: Mutant[]): Mutant => ({
  ...rules[0]!,
  plan: { rules: rules.flatMap(({ plan }) => plan.rules!) },
  from: Math.min(...rules.map(({ from }) => from)),
});

/** A survivor here is one in doubt: a toast's check or a later gesture may still catch it. A missing one is undecided. */
async function tryInPlace(measurement: Measurement, mutants: Mutant[], reference: Reference): Promise<Trial[]> {
  const caught = new Map<Mutant, number>();
  const shown = new Map<Mutant, Evidence | undefined>();
  let isSound = true;

  const hasEvidence = (mutant: Mutant): boolean => shown.get(mutant)?.effects.some(isCheckable) ?? false;

  /** Gives the first of the checks that fails while the page is broken. */
  async function whileBroken(
    mutant: Mutant,
    pause: Pause,
    checks: number[],
    observes: boolean,
  ): Promise<number | undefined> {
    const { gesture, view, tabs } = pause;
    if (!isSound || !(await breakInPlace(tabs, mutant.plan, mutant.element?.frame))) return undefined;
    await view.settleWithoutTimers();
    let failed: number | undefined;
    for (const index of checks) if (failed === undefined && !(await view.holdsNow(index))) failed = index;
    if (failed === undefined && observes) {
      const checkpoint = await pause.observe(mutant);
      const effects = effectsOf(mutant, gesture, cleanCheckpoints(reference, gesture), checkpoint);
      shown.set(mutant, effects[0] ? await evidenceOf(measurement, pause, checkpoint, effects) : shown.get(mutant));
    }
    await breakInPlace(tabs);
    await view.settleWithoutTimers();
    // Unless the check holds again, it was not the mutant that failed it, or the page was not put back.
    if (failed !== undefined) isSound = await view.holdsNow(failed);
    return isSound ? failed : undefined;
  }

  async function atPause(pause: Pause): Promise<void> {
    const { gesture, hasFailed } = pause;
    const checks = followersOf(measurement.loaded.spec.steps, gesture).flatMap(([index, step]) =>
      canAskAgain(step) ? index : [],
    );
    const open = mutants.filter((mutant) => !hasFailed && !caught.has(mutant) && mutant.from <= gesture);
    const rules = open.filter(({ kind }) => kind === 'rule');
    // Most checks hold without any of the rules, and need not be asked for each.
    const isTelling = rules[0] && checks[0] && (await whileBroken(together(rules), pause, checks, false)) !== undefined;
    for (const mutant of open) {
      const isDue = (mutant.samples?.has(gesture) ?? mutant.from === gesture) && !hasEvidence(mutant);
      const asked = (mutant.kind === 'rule' ? isTelling : isDue) ? checks : [];
      const failed = isDue || asked[0] ? await whileBroken(mutant, pause, asked, isDue) : undefined;
      if (failed !== undefined) caught.set(mutant, failed);
    }
  }

  const { result } = await watchRun(measurement, { atPause });
  return mutants.flatMap((mutant): Trial | [] => {
    if (caught.has(mutant)) return { mutant, outcome: 'caught-by-check', step: caught.get(mutant)! + 1 };
    if (!isSound || result.verdict !== 'PASS' || !shown.has(mutant)) return [];
    const evidence = shown.get(mutant);
    return { mutant, outcome: evidence ? 'survived' : 'no-effect', evidence };
  });
}

/** The rules that the spec passes without. If it passes without them all, that takes one replay; else they are halved. */
async function confirmed(measurement: Measurement, trials: Trial[], reference: Reference): Promise<Trial[]> {
  if (trials.length < 2) return [];
  const mutant = together(trials.map((trial) => trial.mutant));
  const { result } = await watchRun(measurement, { mutant, waits: reference.waits, atPause: async () => {} });
  if (result.verdict === 'PASS') return trials;
  const half = Math.ceil(trials.length / 2);
  const first = await confirmed(measurement, trials.slice(0, half), reference);
  return [...first, ...(await confirmed(measurement, trials.slice(half), reference))];
}

/** The trials of those mutants that need no replay of their own. */
export async function decideInPlace(
  measurement: Measurement,
  mutants: Mutant[],
  reference: Reference,
): Promise<Trial[]> {
  const trials = mutants.length > 1 ? await tryInPlace(measurement, mutants, reference) : [];
  const isOfToast = ({ from }: Mutant): boolean =>
    followersOf(measurement.loaded.spec.steps, from).some(([, { transient }]) => transient);
  const doubtful = trials.filter(
    ({ outcome, mutant }) => outcome === 'survived' && mutant.kind === 'rule' && !isOfToast(mutant),
  );
  return [
    ...trials.filter(({ outcome }) => outcome !== 'survived'),
    ...(await confirmed(measurement, doubtful, reference)),
  ];
}
