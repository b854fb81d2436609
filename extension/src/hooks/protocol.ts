// The messages between the recorder and the hooks in the page's own world.
import type { RequestEvidence } from '@witness/shared-schema/claims/traffic';
import type { StepInput } from '@witness/shared-schema';
import type { OutsideEffect } from '../page/activity/outside-effects.ts';
import type { Activity } from '../page/activity/track.ts';

/** The recorder calls the page world's `Activity`; the result comes back at once as an `answer`. */
export interface HookCall {
  method: keyof Activity;
  args: number[];
}

/** Stands in a message for what a replay may word differently, such as an object. */
export const UNKNOWN_PART = '\ue000';

export interface LoggedError {
  kind: 'console' | 'exception';
  message: string;
  /** The URL of the script that it came from. */
  script?: string;
}

/** What only the page's own world can see. */
export type HookEvent =
  | { type: 'answer'; value: unknown }
  | { type: 'dialog'; kind: 'alert' | 'confirm' | 'prompt'; message: string; result: unknown }
  | { type: 'error'; error: LoggedError }
  | { type: 'request'; request: RequestEvidence }
  /** Picked with a file input that is not in the document. */
  | { type: 'files'; files: File[] }
  | { type: 'closing' }
  /** The hooks' own code threw. */
  | { type: 'internal-error'; message: string }
  /** The page's script has just moved the focus. */
  | { type: 'focused' }
  | { type: 'outside'; effect: OutsideEffect }
  | { type: 'allowed'; step: StepInput<'allow'> }
  /** The `input` event that comes next is the page's own. One from another extension is not announced. */
  | { type: 'scripted-input' }
  /** The page opened a window or printed: an effect, though not one in the page. */
  | { type: 'outward' };
