// Replays the start of a recording in a window that has the recorder, and records on from there.
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { PairCalls } from '@witness/extension/pair';
import type { Remote } from '@witness/extension/remote';
import type { BrowserContext, BrowserContextOptions } from 'playwright-core';
import { serveFolder } from '../browser/static-server.ts';
import { shareDownloads } from '../record/downloads.ts';
import { launchRecorder, type RecorderOptions } from '../record/launch-recorder.ts';
import { connect } from '../record/recorder.ts';
import { loadOneSpec } from '../spec/load-spec.ts';
import { type DraftOptions, type Replayed, replayDraft } from './replay-draft.ts';

export type WindowOptions = Pick<RecorderOptions, 'headless' | 'cdpPort'>;

/** A window that is closed takes its storage with it, so the panel gets a copy this often. */
const COPY_EVERY_MS = 100;
/** Begins the key of a secret that the runner read from its environment. The panel is not told those. */
const FROM_ENVIRONMENT = 'environment ';

/** Until the person stops it in either panel, or closes the window. */
async function record(
  context: BrowserContext,
  remote: Remote,
  id: string,
  { signal, tell }: DraftOptions,
): Promise<void> {
  const downloadsShared = shareDownloads(context, remote);
  let [revision, isRecording] = ['', true];
  async function copy(): Promise<void> {
    const summary = await remote.read(id, revision);
    if (!summary) return;
    ({ revision, isRecording } = summary);
    const { recording, secrets } = await remote.readWhole(id);
    const typed = Object.entries(secrets).filter(([key]) => !key.startsWith(FROM_ENVIRONMENT));
    tell({ recording, secrets: Object.fromEntries(typed) });
  }
  try {
    while (isRecording && !signal.aborted) await copy().then(() => sleep(COPY_EVERY_MS));
    await downloadsShared().then(remote.stop).then(copy);
  } catch (error) {
    if (context.pages().length > 0) throw error;
  }
}

/** Gives the outcome of the replay. If that did not get to its end, nothing is recorded. */
export async function continueRecording(
  { recording: given, secrets }: Parameters<PairCalls['continue']>[0],
  options: DraftOptions & WindowOptions,
): Promise<Replayed> {
  const { spec, secrets: needed } = await loadOneSpec(options.draft.file, options);
  if ((spec.browser ?? 'chromium') !== 'chromium')
    throw new Error(`This spec runs in ${spec.browser}, and the recorder only in Chromium.`);
  // A replay would stop its own server when it ends.
  const server = spec.serve ? await serveFolder(resolve(options.cwd, spec.serve), { spa: spec.spa }) : undefined;
  const url = server?.url ?? options.url;
  const recording = {
    ...given,
    settings: { ...given.settings, base: url?.replace(/\/$/, '') ?? given.settings.base ?? spec.base },
  };
  const read = Object.entries(needed).map(([variable, value]) => [
    FROM_ENVIRONMENT + variable,
    { kind: 'SECRET', value, variable },
  ]);
  let context: BrowserContext | undefined;
  let remote: Remote | undefined;

  async function openContext({ storageState, ...access }: BrowserContextOptions): Promise<BrowserContext> {
    const { device, viewport, colorScheme, locale, timezone } = spec;
    const launched = await launchRecorder({ ...options, device, viewport, colorScheme, locale, timezone }, access);
    context = launched.context;
    if (storageState) await context.setStorageState(storageState);
    remote = await connect(context, launched.extensionId);
    await remote.standBy(recording, { ...Object.fromEntries(read), ...secrets });
    return context;
  }

  try {
    const replayed = await replayDraft({ ...options, url }, { openContext });
    const isShort = replayed.steps.some(({ result }) => result.kind === 'gesture' && result.status === 'failed');
    if (!context || !remote || replayed.verdict === 'ERROR' || isShort) return replayed;
    // From here on the person answers the dialogs, and their writes are sent.
    context.removeAllListeners('dialog').on('dialog', () => {});
    if (spec.steps.every(({ action }) => action !== 'mock')) await context.unrouteAll();
    await remote.resume(recording);
    await record(context, remote, recording.id, options);
    return replayed;
  } finally {
    await Promise.allSettled([context?.close(), server?.close()]);
  }
}
