// Splits a recording at a gesture, so that it can go on from there, and joins the two parts again.
import { CLOSING_CHECKS, exportSpec } from './export.ts';
import { withSpec } from './import.ts';
import type { Recording } from './model.ts';
import { withViewsOff } from './views.ts';

interface Split {
  /** Up to the gesture, with its checks and the answers to its dialogs. */
  start: Recording;
  /** Gives the whole recording, with what was recorded after `start` in its place. */
  join(continued: Recording): Recording;
}

export function splitAfter(recording: Recording, entry: number): Split {
  // New paths count from the spec's base, so a sub-path becomes part of that first.
  const whole = recording.subPath ? withSpec(recording, exportSpec(recording)) : recording;
  const index = whole.entries.findIndex(({ id }) => id === entry);
  const next = whole.entries.findIndex(({ step }, at) => at > index && step.action !== 'answer_dialog');
  const entries = whole.entries.slice(0, next < 0 ? undefined : next);
  const rest = whole.entries.slice(entries.length);
  return {
    start: { ...whole, entries, closingOff: CLOSING_CHECKS.map(({ action }) => action) },
    join: (continued) => ({
      ...whole,
      settings: { ...whole.settings, known: continued.settings.known },
      errors: continued.errors,
      // A later view shows the page without what the new gestures did.
      entries: [...continued.entries, ...(continued.entries.length === entries.length ? rest : withViewsOff(rest))],
    }),
  };
}
