import type { StepInput } from '@witness/shared-schema';
import type { Circumstances } from '@witness/shared-schema/evidence';
import type { Gesture } from '../attribution/gesture.ts';
import type { SelectorWriter } from '../selectors/selector-writer.ts';
import type { Changes } from './changes.ts';
import type { Snapshot } from './element-view.ts';
import type { Texts } from './texts.ts';

/** Everything that choosing checks goes by. */
export interface Scene {
  gesture: Gesture;
  before: Snapshot;
  after: Snapshot;
  changes: Changes;
  textBefore: Texts;
  /** With a gap for whatever is unsteady. */
  textAfter: Texts;
  circumstances: Circumstances;
  base: string;
  selectors: SelectorWriter;
  /** Classes and attributes that the gesture changed. */
  changedNames: Set<string>;
  hasChangedClass(element: Element): boolean;
  /** Whether the pointer is still where a replay's will be. */
  isPointerStill: boolean;
  isSecret(field: Element): boolean;
  /** Whether a change to the element came from something other than the gesture. */
  isIncidental(element: Element): boolean;
  /** Whether pointing changed the element, whatever the gesture did to it too. */
  wasChangedByHover(element: Element): boolean;
}

/** A check that could be written. */
export interface Candidate {
  step: StepInput;
  /** The element whose change would make it untrue. */
  subject?: Element;
  before?: Record<string, string>;
  /** Other verified selectors for the step's element. */
  alternatives?: string[];
  /** Higher is kept first. */
  worth: number;
}

export interface EffectWarning {
  kind: 'no-effect' | 'unstyled-class';
  message: string;
  offer?: StepInput;
}
