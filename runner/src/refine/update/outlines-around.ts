// Picks the recorded views in which `update` looks for the place of a step's words.
import type { Step } from '@witness/shared-schema';
import { followersOf, startsGesture } from '../../spec/gestures.ts';

/** A view leaves out what those before it have, so a control may be in an earlier one. */
const VIEWS_SEARCHED = 6;

/** The outlines that may show the page of the step at `index`, the likeliest first; and all of the spec's. */
export function outlinesAround(steps: Step[], index: number): { near: string[][]; all: string[][] } {
  const outlinesIn = (some: Step[]): string[][] =>
    some.flatMap((step) => (step.action === 'expect_view' && step.outline ? [step.outline] : []));
  const end = startsGesture(steps[index]!) ? index : index + followersOf(steps, index).length + 1;
  return { near: outlinesIn(steps.slice(0, end)).toReversed().slice(0, VIEWS_SEARCHED), all: outlinesIn(steps) };
}
