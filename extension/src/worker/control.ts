import { browser } from 'wxt/browser';
import type { WorkerCommand } from '../recording/messages.ts';
import { emptyRecording } from '../recording/model.ts';
import { loadRecording, saveRecording } from '../recording/storage.ts';
import { collectErrorsFor } from './errors.ts';
import { giveUpAfter, tellAllTabs, tellTab } from './frames.ts';
import { forgetSecrets } from './reports.ts';
import { registerScripts, unregisterScripts } from './scripts.ts';
import { loadSession, newTab, saveSession } from './session.ts';
import { inTurn, withLive } from './state.ts';

/** Frames get this long to see the last gesture's effects out. */
const FINISHING_LIMIT_MS = 6000;

/** Returns the recording's id. */
export async function start(options: Omit<Extract<WorkerCommand, { command: 'start' }>, 'command'>): Promise<string> {
  const { tabId, url, driven = false, recordingId = crypto.randomUUID() } = options;
  await stop();
  await inTurn(async () => {
    collectErrorsFor(recordingId);
    await registerScripts();
    if (!(await loadRecording(recordingId))) await saveRecording(emptyRecording(recordingId, Date.now()));
    await saveSession({
      recordingId,
      paused: false,
      driven,
      isStarting: true,
      tabs: [newTab(tabId)],
      spawned: [],
      secretFields: [],
    });
  });
  // From a fresh load, so that errors at load are seen and the spec starts where a replay will.
  await (url ? browser.tabs.update(tabId, { url }) : browser.tabs.reload(tabId));
  return recordingId;
}

export async function stop(): Promise<void> {
  const session = await inTurn(loadSession);
  if (!session) return;
  const finishing = session.tabs.flatMap(({ id, frames, isClosed }) =>
    isClosed ? [] : Object.values(frames).map(({ frameId }) => tellTab(id, { command: 'finish' }, frameId)),
  );
  await Promise.race([Promise.all(finishing), giveUpAfter(FINISHING_LIMIT_MS)]);
  await inTurn(async () => {
    await saveSession(undefined);
    await unregisterScripts();
    forgetSecrets();
  });
  // A frame that loaded meanwhile has not been told.
  tellAllTabs(session, { command: 'finish' });
}

export const setPaused = (paused: boolean): Promise<void> =>
  withLive(({ session }) => {
    session.paused = paused;
    tellAllTabs(session, { command: 'set-paused', paused });
  });
