// Witness's own errors while it records. Each becomes a warning on the recording, because steps may have been lost to it.
import { browser } from 'wxt/browser';

/** The message by which an open panel learns of a new error, which it can't read from a storage that fails. */
export const ERRORS_CHANGED = 'errors-changed';
/** One bug may word its error differently each time. */
const MOST_ERRORS = 5;
const LONGEST_ERROR = 200;

/** The warnings of the current recording. They are kept in memory too, since it may be storage that fails. */
let current = { recordingId: '', warnings: new Set<string>() };

export function collectErrorsFor(recordingId: string): void {
  if (recordingId !== current.recordingId) current = { recordingId, warnings: new Set() };
}

export const errorsOf = (recordingId: string): string[] =>
  recordingId === current.recordingId ? [...current.warnings] : [];

/** Returns whether the error is a new one. */
export function noteError(error: unknown): boolean {
  const reason = (error instanceof Error ? error.message : String(error)).split('\n')[0]!.slice(0, LONGEST_ERROR);
  const warning = `Witness had an error while recording, so checks or gestures may be missing (${reason}). Review the steps, or record again.`;
  if (current.warnings.has(warning) || current.warnings.size >= MOST_ERRORS) return false;
  current.warnings.add(warning);
  console.error(error);
  // It is refused when no panel is open.
  browser.runtime.sendMessage(ERRORS_CHANGED).catch(() => {});
  return true;
}
