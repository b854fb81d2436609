// `strength --fix`: adds checks that catch the surviving mutants.
import { checkSteps, type Step, type StepInput } from '@witness/shared-schema';
import { countSteps, type SpecEdit, stepIndexAt } from '../../spec/edit-spec.ts';
import { followersOf } from '../../spec/gestures.ts';
import type { LoadedSpec } from '../../spec/loaded-spec.ts';
import type { SpecFile } from '../../spec/spec-file.ts';
import { inParallel } from '../../support/in-parallel.ts';
import type { InspectedSurvivor } from './inspect-survivors.ts';
import { type Measurement, type WatchOptions, watchRun } from './watched-run.ts';

/** A check that could be added after the step with the index `after`. */
export interface Proposal {
  after: number;
  written: StepInput;
  step: Step;
}

/** Checks go before these, which sum up what came before them. */
const CLOSING_STEPS = /^(expect_(console|network)_errors|screenshot)$/;
/** A new check is of the settled page, so it holds at once or not at all. */
const NEW_CHECK_MS = 1500;

/** The index of the step after which a check of a gesture's effects belongs. */
export function placeForCheck(steps: Step[], gesture: number): number {
  return followersOf(steps, gesture).findLast(([, { action }]) => !CLOSING_STEPS.test(action))?.[0] ?? gesture;
}

/** The same place among the steps as they are written; none in the middle of an included spec. */
function writtenPlace({ places, name }: LoadedSpec, { text }: SpecFile, after: number): number | undefined {
  const [own, next] = [places[after], places[after + 1]].map((place) =>
    place?.file === name ? stepIndexAt(text, place) : undefined,
  );
  if (own !== undefined || next !== undefined) return own ?? next! - 1;
  return after === places.length - 1 ? countSteps(text) - 1 : undefined;
}

function proposalsFor(
  survivors: InspectedSurvivor[],
  loaded: LoadedSpec,
  file: SpecFile,
): Map<InspectedSurvivor, Proposal[]> {
  const known = new Map<string, Proposal>();
  const proposalsOf = ({ gesture, advice }: InspectedSurvivor): Proposal[] =>
    advice.flatMap(({ step: written }) => {
      const after = placeForCheck(loaded.spec.steps, gesture);
      const [step] = checkSteps([written], { included: true }).steps ?? [];
      if (!written || !step || writtenPlace(loaded, file, after) === undefined) return [];
      const key = JSON.stringify([after, written]);
      if (!known.has(key)) known.set(key, { after, written, step });
      return known.get(key)!;
    });
  return new Map(survivors.map((survivor) => [survivor, proposalsOf(survivor)]));
}

/** Replays the spec with the proposals in it, and says which of them passed and which failed. */
async function tryProposals(
  measurement: Measurement,
  proposals: Proposal[],
  options: WatchOptions,
): Promise<{ passed: Proposal[]; failed: Proposal[]; isPass: boolean }> {
  const steps = measurement.loaded.spec.steps.flatMap(
    (step, index): { step: Step; index?: number; proposal?: Proposal }[] => [
      { step, index },
      ...proposals.filter(({ after }) => after === index).map((proposal) => ({ step: proposal.step, proposal })),
    ],
  );
  const { result, isApplied } = await watchRun(measurement, {
    ...options,
    steps,
    goesOnAfterFailure: true,
    atPause: async () => {},
  });
  const having = (status: string): Proposal[] =>
    steps.flatMap(({ proposal }, at) => (proposal && result.steps[at]?.status === status ? proposal : []));
  return { passed: having('passed'), failed: isApplied ? having('failed') : [], isPass: result.verdict === 'PASS' };
}

/** Adds to the spec, for each survivor, a check that passes on the clean app and fails on the mutant. Gives each one's check. */
export async function fixSpec(
  measurement: Measurement,
  file: SpecFile,
  survivors: InspectedSurvivor[],
  { waits, workers }: { waits: number[]; workers: number },
): Promise<Map<InspectedSurvivor, Proposal>> {
  const proposed = proposalsFor(survivors, measurement.loaded, file);
  const all = [...new Set([...proposed.values()].flat())];
  const brief = { waits, addedWait: NEW_CHECK_MS };
  const sound = all.length > 0 ? (await tryProposals(measurement, all, brief)).passed : [];
  const ownOf = (survivor: InspectedSurvivor): Proposal[] =>
    proposed.get(survivor)!.filter((proposal) => sound.includes(proposal));
  // Each mutant meets its own checks, and the first choices of the others at its gesture, as one check may catch several.
  const proofs = await inParallel(survivors, workers, async (survivor) => {
    const others = survivors
      .filter(({ gesture }) => gesture === survivor.gesture)
      .flatMap((other) => ownOf(other).slice(0, 1));
    const met = [...new Set([...ownOf(survivor), ...others])];
    return met.length > 0
      ? (await tryProposals(measurement, met, { ...brief, mutant: survivor.trial.mutant })).failed
      : [];
  });

  const fixes = new Map<InspectedSurvivor, Proposal>();
  for (const [at, survivor] of survivors.entries()) {
    const catching = proofs[at]!;
    const fix = [...fixes.values(), ...ownOf(survivor), ...catching].find((proposal) => catching.includes(proposal));
    if (fix) fixes.set(survivor, fix);
  }
  const added = [...new Set(fixes.values())];
  if (added.length === 0) return fixes;
  const { isPass } = await tryProposals(measurement, added, { skipsPauses: true });
  measurement.replay.signal?.throwIfAborted();
  if (!isPass)
    throw new Error(
      `With the new checks, ${measurement.loaded.name} did not pass on the clean app every time, so it was left as it is.`,
    );
  file.save(
    added.map(({ after, written }): SpecEdit => ({
      after: writtenPlace(measurement.loaded, file, after)!,
      insert: [written],
    })),
  );
  return fixes;
}
