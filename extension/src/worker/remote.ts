import { browser } from 'wxt/browser';
import { wordingOf } from '@witness/shared-schema';
import { exportSpec } from '../recording/export.ts';
import type { RecordingSummary, Remote } from '../recording/remote-api.ts';
import { loadRecording } from '../recording/storage.ts';
import { secretNamesOf, warningsOf } from '../recording/warnings.ts';
import { start, stop } from './control.ts';
import { errorsOf } from './errors.ts';
import { loadSession } from './session.ts';
import { inTurn } from './state.ts';

export const remote: Remote = {
  async start(url: string, driven: boolean): Promise<string> {
    const [tab] = await browser.tabs.query({});
    if (tab?.id === undefined) throw new Error('The browser has no tab to record.');
    return start({ tabId: tab.id, url, driven });
  },
  stop,
  read: (id: string): Promise<RecordingSummary | undefined> =>
    inTurn(async () => {
      const recording = await loadRecording(id);
      if (!recording) return undefined;
      const gestures = recording.entries.map((entry) => ({
        wording: wordingOf(entry.step),
        checks: entry.checks.filter(({ off }) => !off).length,
        warnings: warningsOf(entry).flatMap(({ kind, message }) => (kind === 'secret' ? [] : message)),
      }));
      const isRecording = (await loadSession())?.recordingId === id;
      return {
        spec: exportSpec(recording),
        updatedAt: recording.updatedAt,
        gestures,
        secrets: secretNamesOf(recording),
        errors: [...new Set([...(recording.errors ?? []), ...errorsOf(id)])],
        isReady: recording.name !== '',
        isRecording,
      };
    }),
};
