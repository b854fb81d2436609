// Numbers a recording's gestures and checks as the steps of its spec, which is how the terminal and the report count.
import type { StepInput } from '@witness/shared-schema';
import type { StepAddress } from './edits.ts';
import { CLOSING_CHECKS, inSpecOrder } from './export.ts';
import type { Recording } from './model.ts';

/** No gesture has the id 0. */
export const closingAddress = ({ action }: StepInput): StepAddress => ({ entry: 0, check: action });

export const isClosing = ({ entry }: StepAddress): boolean => entry === 0;

export const addressKey = ({ entry, check }: StepAddress): string => `${entry} ${check ?? ''}`;

/** Each step of the spec, in order, with its place in the recording. */
export function specStepsOf({ entries, closingOff = [] }: Recording): { at: StepAddress; step: StepInput }[] {
  return [
    ...entries.flatMap(({ id, step, checks }) => [
      { at: { entry: id }, step },
      ...inSpecOrder(checks).flatMap((check) =>
        check.off ? [] : { at: { entry: id, check: check.key }, step: check.step },
      ),
    ]),
    ...CLOSING_CHECKS.flatMap((step) => (closingOff.includes(step.action) ? [] : { at: closingAddress(step), step })),
  ];
}

/** By `addressKey`. The numbers end at an `include`: a replay counts the included steps, which the panel can't see. */
export function stepNumbersOf(recording: Recording): Map<string, number> {
  const steps = specStepsOf(recording);
  const include = steps.findIndex(({ step }) => step.action === 'include');
  return new Map(steps.slice(0, include < 0 ? undefined : include).map(({ at }, index) => [addressKey(at), index + 1]));
}
