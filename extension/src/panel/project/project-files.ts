// Opens the project's specs as recordings, and saves recordings into the project.
import { digestOf, exportSpec } from '../../recording/export.ts';
import { importSpec } from '../../recording/import.ts';
import type { Recording } from '../../recording/model.ts';
import type { Draft } from '../../recording/pair-api.ts';
import { deleteRecording, loadRecording, saveRecording } from '../../recording/storage.ts';
import { loadSecrets, saveSecrets } from '../../worker/secrets.ts';
import { fileNameOf } from '../files.ts';
import { callRunner } from './runner-calls.ts';
import type { Paired } from './use-project.ts';

/** A recording's file in this project, and whether that has all of it. */
export function fileOf(
  recording: Recording,
  { pairing: { follows }, project }: Paired,
): { file: string; revision?: string; isSaved: boolean } | undefined {
  const { id, saved } = recording;
  if (follows?.recordingId === id) return { file: follows.file, isSaved: true };
  if (saved?.root !== project.root || project.specs.every(({ file }) => file !== saved.file)) return undefined;
  return { file: saved.file, revision: saved.revision, isSaved: saved.digest === digestOf(recording) };
}

export function draftOf(recording: Recording, paired: Paired): Draft {
  const { file, revision } = fileOf(recording, paired) ?? {};
  return { text: exportSpec(recording), name: fileNameOf(recording), file, revision };
}

/** Gives the file's name. */
export async function saveToProject(id: string, paired: Paired): Promise<string> {
  const recording = (await loadRecording(id))!;
  const { file, revision } = await callRunner(paired.pairing, 'save', draftOf(recording, paired));
  const saved = { root: paired.project.root, file, revision, digest: digestOf(recording) };
  await saveRecording({ ...(await loadRecording(id))!, saved });
  return file;
}

/** Gives a recording's id: that of the one which has this file, unless the file has changed since and it has not. */
export async function openFromProject(file: string, recordings: Recording[], paired: Paired): Promise<string> {
  const known = recordings.find((recording) => fileOf(recording, paired)?.file === file);
  const had = known && fileOf(known, paired);
  if (had && (!had.isSaved || had.revision === undefined)) return known.id;
  const { text, revision } = await callRunner(paired.pairing, 'open', { file });
  if (known && had?.revision === revision) return known.id;
  // With an id of its own, so that no earlier edit can be undone in it.
  const recording = importSpec(text, file, crypto.randomUUID(), Date.now());
  await saveRecording({
    ...recording,
    saved: { root: paired.project.root, file, revision, digest: digestOf(recording) },
  });
  if (known) {
    await saveSecrets(recording.id, await loadSecrets(known.id));
    await deleteRecording(known.id);
  }
  return recording.id;
}
