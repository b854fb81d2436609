// Starts, pauses and stops a recording.
import { browser } from 'wxt/browser';
import type { WorkerCommand } from '../recording/messages.ts';
import { emptyRecording } from '../recording/model.ts';
import { addWarning } from '../recording/reduce.ts';
import { loadRecording, saveRecording } from '../recording/storage.ts';
import { collectErrorsFor } from './errors.ts';
import { giveUpAfter, tellAllTabs, tellTab } from './frames.ts';
import { releaseRecording } from './held-recording.ts';
import { registerScripts, unregisterScripts } from './scripts.ts';
import { loadSession, newTab, saveSession } from './session.ts';
import { inTurn, withLive } from './state.ts';
import { forgetTraffic } from './traffic.ts';

/** Frames get this long to see the last gesture's effects out. */
const FINISHING_LIMIT_MS = 6000;
/** A frame that is silent for this long shows a dialog, or has hung, and is not waited for. */
const SILENCE_LIMIT_MS = 2000;
const PING_EVERY_MS = 100;
const UNANSWERED =
  'The page did not answer when the recording ended, as when a dialog is open, so checks of this gesture may be missing.';

/** Returns the recording's id. */
export async function start(options: Omit<Extract<WorkerCommand, { command: 'start' }>, 'command'>): Promise<string> {
  const { tabId, url, ownsBrowser, paused = false, driven = false, recordingId = crypto.randomUUID() } = options;
  await stop();
  await inTurn(async () => {
    collectErrorsFor(recordingId);
    await registerScripts();
    if (!(await loadRecording(recordingId))) await saveRecording(emptyRecording(recordingId, Date.now()));
    await saveSession({
      recordingId,
      paused,
      driven,
      ownsBrowser,
      isStarting: !paused,
      tabs: [newTab(tabId)],
      spawned: [],
    });
  });
  // From a fresh load, so that errors at load are seen and the spec starts where a replay will.
  if (!paused) await (url ? browser.tabs.update(tabId, { url }) : browser.tabs.reload(tabId));
  return recordingId;
}

/** Gives false if the frame fell silent before it had finished. */
async function finishFrame(tabId: number, frameId: number): Promise<boolean> {
  const finished = Promise.race([tellTab(tabId, { command: 'finish' }, frameId), giveUpAfter(FINISHING_LIMIT_MS)]).then(
    () => 'finished',
  );
  for (;;) {
    const answered = tellTab(tabId, { command: 'ping' }, frameId).then(() => giveUpAfter(PING_EVERY_MS));
    const outcome = await Promise.race([finished, answered, giveUpAfter(SILENCE_LIMIT_MS).then(() => 'silent')]);
    if (outcome) return outcome === 'finished';
  }
}

export async function stop(): Promise<void> {
  const session = await inTurn(loadSession);
  if (!session) return;
  const finishing = session.tabs.flatMap(({ id, frames, isClosed }) =>
    isClosed
      ? []
      : Object.values(frames).map(({ frameId }) => finishFrame(id, frameId).then((isDone) => isDone || frameId !== 0)),
  );
  if ((await Promise.all(finishing)).includes(false)) {
    await withLive(
      (live) => (live.recording = addWarning(live.recording, { kind: 'unreplayable', message: UNANSWERED })),
    );
  }
  await inTurn(async () => {
    await releaseRecording();
    await saveSession(undefined);
    await unregisterScripts();
    forgetTraffic();
  });
  // A frame that loaded meanwhile has not been told.
  tellAllTabs(session, { command: 'finish' });
}

export const setPaused = (paused: boolean): Promise<void> =>
  withLive(({ session }) => {
    session.paused = paused;
    tellAllTabs(session, { command: 'set-paused', paused });
  });
