import { browser } from 'wxt/browser';
import { type Recording, RECORDING_VERSION } from './model.ts';

const PREFIX = 'recording:';

export const recordingKey = (id: string): string => PREFIX + id;

const isReadable = (stored: unknown): stored is Recording =>
  (stored as Recording | undefined)?.version === RECORDING_VERSION;

export async function loadRecording(id: string): Promise<Recording | undefined> {
  const stored = (await browser.storage.local.get(recordingKey(id)))[recordingKey(id)];
  return isReadable(stored) ? stored : undefined;
}

/** Newest first. One that a later release stored is left where it is, untouched. */
export async function listRecordings(): Promise<Recording[]> {
  return Object.entries(await browser.storage.local.get(null))
    .flatMap(([key, stored]) => (key.startsWith(PREFIX) && isReadable(stored) ? stored : []))
    .toSorted((one, other) => other.updatedAt - one.updatedAt);
}

export const saveRecording = (recording: Recording): Promise<void> =>
  browser.storage.local.set({ [recordingKey(recording.id)]: { ...recording, updatedAt: Date.now() } });

export const deleteRecording = (id: string): Promise<void> => browser.storage.local.remove(recordingKey(id));
