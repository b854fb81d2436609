// `strength --fix`: adds checks that catch the surviving mutants.
import { checkSteps, type Step } from '@witness/shared-schema';
import pMap from 'p-map';
import { followersOf } from '../../spec/gestures.ts';
import type { Proposal, SpecEditor } from '../spec-editor.ts';
import type { InspectedSurvivor } from './inspect-survivors.ts';
import type { Mutant } from './mutants.ts';
import { type Measurement, watchRun } from './watched-run.ts';

/** Checks go before these, which sum up what came before them. */
const CLOSING_STEPS = /^(expect_(console|network)_errors|audit|screenshot)$/;
/** A new check is of the settled page, so it holds at once or not at all. */
const NEW_CHECK_MS = 1500;

/** The index of the step after which a check of a gesture's effects belongs. */
export function placeForCheck(steps: Step[], gesture: number): number {
  return followersOf(steps, gesture).findLast(([, { action }]) => !CLOSING_STEPS.test(action))?.[0] ?? gesture;
}

/** Each survivor's candidate checks. Two survivors that suggest the same check share one proposal. */
function proposalsFor(survivors: InspectedSurvivor[], editor: SpecEditor): Proposal[][] {
  const known = new Map<string, Proposal>();
  return survivors.map(({ gesture, advice }) =>
    advice.flatMap(({ step: insert }) => {
      const index = placeForCheck(editor.loaded.spec.steps, gesture);
      if (!checkSteps([insert], { included: true }).steps || editor.insertionIndex(index) === undefined) return [];
      const key = JSON.stringify([index, insert]);
      if (!known.has(key)) known.set(key, { index, insert });
      return known.get(key)!;
    }),
  );
}

/** Adds for each survivor a check that passes on the clean app and fails on the mutant, and gives each one's check. */
export async function fixSpec(
  measurement: Measurement,
  editor: SpecEditor,
  survivors: InspectedSurvivor[],
  { waits, workers }: { waits: number[]; workers: number },
): Promise<Map<InspectedSurvivor, Proposal>> {
  /** Without a mutant, the proposals that pass; with one, those that fail. */
  async function sift(proposals: Proposal[], mutant?: Mutant): Promise<Proposal[]> {
    if (proposals.length === 0) return [];
    const steps = editor.stepsWith([...new Set(proposals)]);
    const options = { steps, mutant, waits, addedWait: NEW_CHECK_MS, goesOnAfterFailure: true };
    const { result, isApplied } = await watchRun(measurement, { ...options, atPause: async () => {} });
    measurement.replay.signal?.throwIfAborted();
    if (mutant && !isApplied) return [];
    const wanted = mutant ? 'failed' : 'passed';
    return steps.flatMap(({ proposal }, at) => (proposal && result.steps[at]?.status === wanted ? proposal : []));
  }

  const proposed = proposalsFor(survivors, editor);
  const passing = await sift(proposed.flat());
  const own = proposed.map((proposals) => proposals.filter((proposal) => passing.includes(proposal)));
  // One check may catch several mutants, so each also meets the first choices of the others at its gesture.
  const catchingOf = ({ gesture, trial }: InspectedSurvivor, at: number): Promise<Proposal[]> => {
    const others = own.flatMap(([first], other) => (first && survivors[other]!.gesture === gesture ? first : []));
    return sift([...own[at]!, ...others], trial.mutant);
  };
  const fixes = new Map<InspectedSurvivor, Proposal>();
  for (const [at, catching] of (await pMap(survivors, catchingOf, { concurrency: workers })).entries()) {
    const fix = [...fixes.values(), ...own[at]!, ...catching].find((proposal) => catching.includes(proposal));
    if (fix) fixes.set(survivors[at]!, fix);
  }
  const rejected = await editor.proveAndSave([...new Set(fixes.values())], { mustPass: true });
  return new Map([...fixes].filter(([, fix]) => !rejected.has(fix)));
}
