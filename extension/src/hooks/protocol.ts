// The messages between the recorder and the hooks in the page's own world.
import type { Activity, RequestOutcome } from '../page/activity/track.ts';

/** The recorder calls the page world's `Activity`; the result comes back at once as an `answer`. */
export interface HookCall {
  method: keyof Activity;
  args: number[];
}

/** What only the page's own world can see. */
export type HookEvent =
  | { type: 'answer'; value: unknown }
  | { type: 'dialog'; kind: 'alert' | 'confirm' | 'prompt'; message: string; result: unknown }
  | { type: 'error'; source: 'console' | 'exception'; message: string }
  | { type: 'request'; outcome: RequestOutcome }
  /** Picked with a file input that is not in the document. */
  | { type: 'files'; files: File[] }
  | { type: 'closing' }
  /** The hooks' own code threw. */
  | { type: 'internal-error'; message: string }
  /** The page's script has just moved the focus. */
  | { type: 'focused' }
  /** The page opened a window, printed or copied: an effect, though not one in the page. */
  | { type: 'outward' };
