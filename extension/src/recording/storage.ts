// Keeps recordings and the pairing in the browser's storage, and migrates recordings that an earlier release stored.
import { migrateSpec, type StepInput } from '@witness/shared-schema';
import { browser } from 'wxt/browser';
import { type Recording, RECORDING_VERSION } from './model.ts';
import type { Pairing } from './pair-api.ts';

const PREFIX = 'recording:';

export const recordingKey = (id: string): string => PREFIX + id;

const migrateStep = (step: StepInput): StepInput => migrateSpec({ steps: [step] }).steps[0]!;

/** A version 1 recording holds the settings and steps of a version 1 spec. */
function fromVersion1({ settings, entries, closingOff = [], ...rest }: Recording): Recording {
  return {
    ...rest,
    version: RECORDING_VERSION,
    settings: migrateSpec(settings),
    // Its pages were not audited, so nothing that they had is known.
    closingOff: [...closingOff, 'audit'],
    entries: entries.map((entry) => ({
      ...entry,
      step: migrateStep(entry.step),
      checks: entry.checks.map((check) => ({ ...check, step: migrateStep(check.step) })),
    })),
  };
}

/** Undefined for one that a later release stored. */
function readRecording(stored: unknown): Recording | undefined {
  const version = (stored as { version?: number } | undefined)?.version;
  if (version === 1) return fromVersion1(stored as Recording);
  return version === RECORDING_VERSION ? (stored as Recording) : undefined;
}

export async function loadRecording(id: string): Promise<Recording | undefined> {
  return readRecording((await browser.storage.local.get(recordingKey(id)))[recordingKey(id)]);
}

/** Newest first. One that a later release stored is left where it is, untouched. */
export async function listRecordings(): Promise<Recording[]> {
  return Object.entries(await browser.storage.local.get(null))
    .flatMap(([key, stored]) => (key.startsWith(PREFIX) && readRecording(stored)) || [])
    .toSorted((one, other) => other.updatedAt - one.updatedAt);
}

/** As it was, with its time. */
export const restoreRecording = (recording: Recording): Promise<void> =>
  browser.storage.local.set({ [recordingKey(recording.id)]: recording });

export const saveRecording = (recording: Recording): Promise<void> =>
  restoreRecording({ ...recording, updatedAt: Date.now() });

export const deleteRecording = (id: string): Promise<void> => browser.storage.local.remove(recordingKey(id));

export const PAIRING_KEY = 'pairing';

export const loadPairing = async (): Promise<Pairing | undefined> =>
  (await browser.storage.local.get(PAIRING_KEY))[PAIRING_KEY] as Pairing | undefined;

export const savePairing = (pairing: Pairing): Promise<void> => browser.storage.local.set({ [PAIRING_KEY]: pairing });
