// The step that answers the browser's "Leave this page?". A page can't see the answer; only what follows shows it.
import type { StepInput } from '@witness/shared-schema';
import type { Recording } from './model.ts';

export const STAY: StepInput<'answer_dialog'> = {
  action: 'answer_dialog',
  accept: false,
  reason: 'the page warns before it is left',
};
/** A page that comes later than this after the answer has some other cause. */
const LEFT_WITHIN_MS = 10_000;

/** A new page has come. If the warning was the last thing that happened, the person chose to leave. */
export function withLeaveAccepted(recording: Recording, at: number): Recording {
  const last = recording.entries.at(-1);
  if (!last || last.step.reason !== STAY.reason || at - last.id > LEFT_WITHIN_MS) return recording;
  return { ...recording, entries: recording.entries.with(-1, { ...last, step: { ...STAY, accept: true } }) };
}
