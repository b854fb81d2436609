// Groups a spec's steps into gestures, each with the checks that follow it.
import { kindOf, type Step } from '@witness/shared-schema';

/** The steps that belong to the gesture at `index`: those up to the next gesture that isn't a dialog's answer. */
export function followersOf(steps: Step[], index: number): [number, Step][] {
  const followers: [number, Step][] = [];
  for (let at = index + 1; at < steps.length && !startsGesture(steps[at]!); at++) followers.push([at, steps[at]!]);
  return followers;
}

export const startsGesture = (step: Step): boolean => kindOf(step) === 'gesture' && step.action !== 'answer_dialog';

export const isOptional = (step: Step): boolean =>
  step.optional === true && startsGesture(step) && 'selector' in step && step.selector !== undefined;

/** The steps that are skipped with an optional gesture. The checks of the whole run, which may end the spec, and mocks are not. */
export function skippedWith(steps: Step[], index: number): number[] {
  const followers = followersOf(steps, index);
  const isOfWholeRun = ([, { action }]: [number, Step]): boolean => /_errors$|^audit$|^mock$/.test(action);
  const end = followers.findIndex(isOfWholeRun);
  return [index, ...followers.slice(0, end < 0 ? undefined : end).map(([at]) => at)];
}

export const usesTouch = (steps: Step[]): boolean => steps.some(({ action }) => action === 'tap' || action === 'swipe');
