// What the first replay of `update` learns about each step, and the changes that it plans from that.
import type { Rename } from '@witness/extension/page';
import type { StepResult } from '@witness/shared-schema';
import type { Fields, Proposal } from '../spec-editor.ts';

export interface Observed extends StepResult {
  /** Of a check that failed, a view that has a fault or a style that may be tuned: what would make it true of the page. */
  fields?: Fields;
  /** The same, read just before the input that the check follows. */
  fieldsBefore?: Fields;
  /** Its new words are not like the old ones, and were found by their place or their time. */
  isUnlike?: boolean;
  /** An audit's finding about the step's element. */
  finding?: string;
  /** The words by which its `drift` differs from its selector, if no fallback found it. */
  renames?: Rename[];
}

export interface Change extends Proposal {
  fields: Fields;
  /** The same in every spec that one change to the app has touched. */
  cause: string;
  /** What to say of this step, where the cause is not enough. */
  detail?: string;
  /** Only a person can say that it is the same control, or a meant layout. */
  isJudgement?: boolean;
  renames?: Rename[];
  needs?: Change;
}

export interface Plan {
  changes: Change[];
  /** What is left for a person, by its step's index. */
  left: Map<number, string>;
}
