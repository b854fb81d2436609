// Builds the spec that `probe --save` writes.
import { hideInAddress, holdsSecret, mapStrings, type Mask, Variables } from '@witness/shared-schema/secrets';
import { kindOf, type Known, SPEC_VERSION, type SpecInput, type StepInput } from '@witness/shared-schema';
import { errorsSeenIn } from '../replay/inspect/seen-errors.ts';
import { replayUnsaved } from '../replay/inspect/visit.ts';
import { RequestGuard, sameAppAs } from '../replay/network/request-guard.ts';
import type { Outcome } from './examine.ts';
import { type ProbeSetup, specOn } from './probe-setup.ts';

const MOST_PROOFS = 5;
const PROOF_STEP_MS = 1500;
const CLOSING: StepInput[] = [
  { action: 'expect_console_errors', present: false },
  { action: 'expect_network_errors', present: false },
];

const isCheck = (step: StepInput): boolean => kindOf(step) === 'check';

/**
 * A spec of the controls that worked, each after opening the page again. They were tried in separate contexts and a
 * spec has one, so it is replayed, and what doesn't hold is left out, until it passes. Undefined if nothing is left.
 */
export async function specOfWhatWorked(
  setup: ProbeSetup,
  title: string,
  outcomes: Outcome[],
): Promise<SpecInput | undefined> {
  const worked = outcomes.filter(({ state, trial }) => state === 'works' && trial.held.length === 0);
  let parts = worked.map(({ trial }) => [...trial.spec.steps, ...trial.checks].map((step) => ({ ...step })));
  parts.push(CLOSING);
  const known: Known[] = [];
  for (let proof = 0; proof < MOST_PROOFS; proof++) {
    parts = parts.filter((part) => part.some(isCheck));
    const steps = parts.flat();
    if (steps.every(isCheck)) return undefined;
    const spec: SpecInput = { version: SPEC_VERSION, title, ...specOn(setup, []), ...(known[0] && { known }), steps };
    let guard: RequestGuard;
    const result = await replayUnsaved(spec, setup, {
      explain: false,
      timeFor: ({ action }) => (action === 'goto' ? undefined : PROOF_STEP_MS),
      onContext: async (context) => (guard = await RequestGuard.attach(context, setup)),
      afterStep: ({ index, page }) => index === 0 && guard.restrictTo(sameAppAs(page()!.url())),
    });
    if (result.error) throw new Error(result.error);
    // An exception is a finding already, and the saved spec should fail on it.
    const failed = new Set(result.failed.flatMap(({ step }) => steps[step! - 1] ?? []));
    if (failed.size === 0) return spec;
    // With today's errors listed, the closing checks stay, and fail on any other.
    if (proof === 0 && known.push(...errorsSeenIn(result)) > 0) for (const step of CLOSING) failed.delete(step);
    parts = parts
      .filter((part) => part.every((step) => isCheck(step) || !failed.has(step)))
      .map((part) => part.filter((step) => !failed.has(step)));
  }
  return undefined;
}

/** The spec as it may be saved: with variables for the secrets of its addresses, and no check that holds one. */
export function specWithoutSecrets(spec: SpecInput, mask: Mask): SpecInput {
  const { name } = new Variables();
  const steps = spec.steps.flatMap((step) => {
    if (step.action === 'goto') return mapStrings(step, (text) => hideInAddress(text, name));
    return isCheck(step) && holdsSecret(step, mask) ? [] : step;
  });
  return { ...spec, steps };
}
