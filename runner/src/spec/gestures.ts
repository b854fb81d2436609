// Groups a spec's steps into gestures, each with the checks that follow it.
import { kindOf, type Step } from '@witness/shared-schema';

/** The steps that belong to the gesture at `index`: those up to the next gesture that isn't a dialog's answer. */
export function followersOf(steps: Step[], index: number): [number, Step][] {
  const followers: [number, Step][] = [];
  for (let at = index + 1; at < steps.length && !startsGesture(steps[at]!); at++) followers.push([at, steps[at]!]);
  return followers;
}

export const startsGesture = (step: Step): boolean => kindOf(step) === 'gesture' && step.action !== 'answer_dialog';
