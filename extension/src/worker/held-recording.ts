// Holds the recording in progress in memory, and stores it as it goes. Storing a long one takes longer than a click.
import type { Recording } from '../recording/model.ts';
import { loadRecording, saveRecording } from '../recording/storage.ts';
import { noteError } from './errors.ts';
import { giveUpAfter } from './frames.ts';

/** After a save, the next waits as long as that one took, so that saving leaves time to record. */
const LONGEST_REST_MS = 2000;

let held: Recording | undefined;
let stored: Recording | undefined;
let saving: Promise<void> | undefined;

/** The latest state of a recording, which storage may not have yet. */
export const latestRecording = async (id: string): Promise<Recording | undefined> =>
  held?.id === id ? held : loadRecording(id);

async function saveUntilCurrent(): Promise<void> {
  for (let tried; held && held !== tried;) {
    const [recording, startedAt] = [(tried = held), performance.now()];
    await saveRecording(recording).then(() => (stored = recording), noteError);
    if (held !== tried) await giveUpAfter(Math.min(performance.now() - startedAt, LONGEST_REST_MS));
  }
  saving = undefined;
}

/** Takes the recording's new state at once. A save that fails is a warning, and the next change tries again. */
export function holdRecording(recording: Recording): void {
  held = { ...recording, updatedAt: Math.max(Date.now(), (held?.updatedAt ?? 0) + 1) };
  saving ??= saveUntilCurrent();
}

export const isHeld = (id: string): boolean => held?.id === id;

/** Waits until storage has the latest state, or has refused it. */
export const whenStored = async (): Promise<void> => saving;

/** At a recording's end. One that storage refused stays in memory, where `witness record` still gets all of it. */
export async function releaseRecording(): Promise<void> {
  await saving;
  if (stored === held) held = stored = undefined;
}
