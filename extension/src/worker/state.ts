// Changes the stored session and recording, one change at a time.
import type { Recording } from '../recording/model.ts';
import type { KeptSecrets } from '../recording/pair-api.ts';
import { saveRecording } from '../recording/storage.ts';
import { collectErrorsFor, errorsOf, noteError } from './errors.ts';
import { holdRecording, isHeld, latestRecording, whenStored } from './held-recording.ts';
import { loadSecrets, saveSecrets } from './secrets.ts';
import { loadSession, saveSession, type Session } from './session.ts';

let queue: Promise<unknown> = Promise.resolve();

/** Runs one task at a time, in the order asked, so that no change to what is stored is lost to another. */
export function inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
  const result = queue.then(task);
  // The caller gets the error; the queue only goes on.
  queue = result.catch(() => {});
  return result;
}

export interface Live {
  session: Session;
  recording: Recording;
  secrets: KeptSecrets;
}

/** Lets `change` alter the session in place and replace the recording, then stores both. Does nothing when idle. */
export function withLive<Result>(change: (live: Live) => Result | Promise<Result>): Promise<Result | undefined> {
  return inTurn(async () => {
    const session = await loadSession();
    // A worker that was stopped and started again has forgotten which recording runs.
    if (session) collectErrorsFor(session.recordingId);
    const recording = session && (await latestRecording(session.recordingId));
    if (!session || !recording) return undefined;
    const live = { session, recording, secrets: await loadSecrets(recording.id) };
    const secretsBefore = JSON.stringify(live.secrets);
    const sessionBefore = JSON.stringify(session);
    const result = await change(live);
    const errors = [...new Set([...(recording.errors ?? []), ...errorsOf(recording.id)])];
    if (errors.length > (recording.errors?.length ?? 0)) live.recording = { ...live.recording, errors };
    if (JSON.stringify(live.secrets) !== secretsBefore) await saveSecrets(recording.id, live.secrets);
    if (live.recording !== recording) holdRecording(live.recording);
    if (JSON.stringify(session) !== sessionBefore) await saveSession(session);
    return result;
  });
}

/** Puts a warning of Witness's own error on the recording: now if it can be stored, or else with the next change. */
export function reportError(error: unknown): void {
  if (noteError(error)) withLive(() => {}).catch(noteError);
}

/** Changes a stored recording, in progress or not. */
export function editRecording(id: string, edit: (recording: Recording) => Promise<Recording>): Promise<void> {
  return inTurn(async () => {
    const recording = await latestRecording(id);
    if (!recording) return;
    if (!isHeld(id)) return saveRecording(await edit(recording));
    holdRecording(await edit(recording));
    await whenStored();
  });
}
