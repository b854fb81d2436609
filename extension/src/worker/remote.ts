// What `witness record` calls in the service worker.
import { isView } from '../recording/views.ts';
import { browser } from 'wxt/browser';
import { type SettingsInput, wordingOf } from '@witness/shared-schema';
import { exportSpec } from '../recording/export.ts';
import { emptyRecording } from '../recording/model.ts';
import { addWarning } from '../recording/reduce.ts';
import { savePairing, saveRecording } from '../recording/storage.ts';
import type { RecordingSummary, Remote } from '../recording/remote-api.ts';
import { secretNamesOf, warningsOf } from '../recording/warnings.ts';
import { setPaused, start, stop } from './control.ts';
import { errorsOf } from './errors.ts';
import { latestRecording } from './held-recording.ts';
import { loadSecrets, saveSecrets } from './secrets.ts';
import { loadSession } from './session.ts';
import { inTurn, reportError, withLive } from './state.ts';
import { noteContent, writeTrafficChecks } from './traffic.ts';

async function firstTabId(): Promise<number> {
  const [tab] = await browser.tabs.query({});
  if (tab?.id === undefined) throw new Error('The browser has no tab to record.');
  return tab.id;
}

export const remote: Remote = {
  async start(url: string, driven: boolean, settings: SettingsInput = {}, subPath?: string): Promise<string> {
    const recording = {
      ...emptyRecording(crypto.randomUUID(), Date.now()),
      settings,
      ...(typeof subPath === 'string' && { subPath }),
    };
    await saveRecording(recording);
    return start({ tabId: await firstTabId(), url, driven, ownsBrowser: true, recordingId: recording.id });
  },
  noteLoss: (message: string): Promise<void> =>
    withLive((live) => void (live.recording = addWarning(live.recording, { kind: 'unreplayable', message }))),
  noteDownload: (name: string, text: string): Promise<void> =>
    withLive((live) => {
      noteContent(name, text);
      writeTrafficChecks(live);
    }),
  noteSecret: (variable: string, value: string): Promise<void> =>
    withLive((live) => void (live.secrets[`given ${variable}`] = { kind: 'SECRET', value, variable })),
  stop,
  secretValues: async (id: string): Promise<Record<string, string>> =>
    Object.fromEntries(
      Object.values(await inTurn(() => loadSecrets(id))).map(({ variable, value }) => [variable, value]),
    ),
  pair: savePairing,
  async standBy(recording, secrets) {
    await Promise.all([saveRecording(recording), saveSecrets(recording.id, secrets)]);
    await start({ tabId: await firstTabId(), recordingId: recording.id, ownsBrowser: true, paused: true });
  },
  async resume(recording) {
    // The replay's page loads may have changed it.
    if (!(await withLive((live) => (live.recording = recording))))
      throw new Error('The replay closed the tab that was to be recorded.');
    await setPaused(false);
  },
  readWhole: (id) => inTurn(async () => ({ recording: (await latestRecording(id))!, secrets: await loadSecrets(id) })),
  warn: async (reason: string) => reportError(reason),
  read: (id: string, seen?: string): Promise<RecordingSummary | undefined> =>
    inTurn(async () => {
      const recording = await latestRecording(id);
      if (!recording) return undefined;
      const isRecording = (await loadSession())?.recordingId === id;
      const revision = [recording.updatedAt, errorsOf(id).length, isRecording].join();
      if (revision === seen) return undefined;
      const warnings = recording.entries.flatMap(warningsOf);
      const gestures = recording.entries.map((entry) => ({
        wording: wordingOf(entry.step),
        checks: entry.checks.filter((check) => !check.off && !isView(check)).length,
        warnings: warningsOf(entry).flatMap(({ kind, message }) => (kind === 'secret' ? [] : message)),
      }));
      return {
        spec: exportSpec(recording),
        updatedAt: recording.updatedAt,
        gestures,
        secrets: secretNamesOf(recording),
        errors: [...new Set([...(recording.errors ?? []), ...errorsOf(id)])],
        losses: [...new Set(warnings.flatMap(({ kind, message }) => (kind === 'unreplayable' ? message : [])))],
        revision,
        isReady: recording.name !== '',
        isRecording,
      };
    }),
};
