// Drives the extension for `witness record`, and fetches its recording.
import type { SettingsInput } from '@witness/shared-schema';
import { restoreSessionStorage } from '../replay/sign-in/browser-state.ts';
import type { SignedIn } from '../spec/signed-in.ts';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Pairing } from '@witness/extension/pair';
import type { RecordingSummary, Remote } from '@witness/extension/remote';
import type { BrowserContext, Dialog, Page } from 'playwright-core';
import { accessTo } from '../spec/access.ts';
import { withoutCredentials } from '../spec/address.ts';
import { allVariables } from '../spec/secrets.ts';
import { deviceOptions } from '../browser/device.ts';
import { firstLineOf } from '../support/errors.ts';
import { withinTime } from '../support/time-limit.ts';
import { shareDownloads } from './downloads.ts';
import { launchRecorder, type RecorderOptions } from './launch-recorder.ts';
import { reportOtherContexts, touchByMouse } from './windows.ts';

/** The recording is copied out this often, because a window that is closed takes its storage with it. */
const COPY_EVERY_MS = 100;
const LOAD_LIMIT_MS = 60_000;
/** The worker takes up to 6 s to see the last gesture's effects out. After this, the last copy has to do. */
const STOP_LIMIT_MS = 15_000;
/** A page in a loop holds up its browser's closing, which then goes on unwatched. */
const CLOSE_LIMIT_MS = 500;
/** How a call to the worker fails when the browser is closing, or the worker is being restarted. */
const WORKER_GONE = /closed|shutting down|context was destroyed|worker restarted/i;

const NEXT_MOVES: [cause: RegExp, next: string][] = [
  [/ERR_CERT/, 'To accept its certificate, pass --ignore-https-errors'],
  [/AUTH/, 'Set WITNESS_HTTP_USER and WITNESS_HTTP_PASSWORD'],
  [/^/, 'Start the app'],
];

export interface Recorder {
  /** The page that is being recorded. */
  page: Page;
  /** Resolves when the person closes the window, or stops the recording in the side panel. */
  ended: Promise<void>;
  /** Adds an error of the caller's to the recording's, where the side panel shows it too. */
  warn(reason: string): void;
  /** @internal Names a secret that is about to be entered, in whatever field. */
  noteSecret(variable: string, value: string): Promise<void>;
  /** Waits for the last gesture's effects, and closes the browser. */
  stop(): Promise<RecordingSummary>;
}

export interface RecordOptions extends RecorderOptions {
  /** Default: one from what the journey did. */
  title?: string;
  /** @internal The state to start from, and the field that names it in the spec. */
  signIn?: { state: SignedIn; settings: Pick<SettingsInput, 'setup' | 'storageState'> };
  /** @internal The path of the spec's base, in place of the one that the recorder works out. */
  subPath?: string;
  onChange?(summary: RecordingSummary): void;
  /** Is given the values of the spec's secrets, by variable, for a replay that follows at once. */
  onSecrets?(values: Record<string, string>): void;
  /** Accept any certificate, as is done anyway for an app on loopback. */
  ignoreHttpsErrors?: boolean;
  /** @internal Pairs the side panel. Stopping there then ends nothing, since the panel can go on to replay. */
  pair?(extensionOrigin: string, recordingId: string): Pairing;
  /** @internal Is awaited before the page loads anything. */
  onPage?(page: Page): Promise<void>;
  /** @internal Is awaited after the last gesture's effects, before the browser closes. */
  onStop?(): Promise<void>;
  signal?: AbortSignal;
}

/** The extension's worker, as something to call. */
export async function connect(context: BrowserContext, extensionId: string): Promise<Remote> {
  const isOurs = (worker: { url(): string }): boolean => worker.url().includes(extensionId);
  const first = context.serviceWorkers().find(isOurs) ?? (await context.waitForEvent('serviceworker', isOurs));
  const call = <Result>(method: keyof Remote, ...args: unknown[]): Promise<Result> =>
    (context.serviceWorkers().find(isOurs) ?? first).evaluate(
      `globalThis.witness?.${method}(...${JSON.stringify(args)})`,
    );
  while (!(await first.evaluate("'witness' in globalThis"))) await sleep(COPY_EVERY_MS / 10);
  return {
    start: (...args) => call('start', ...args),
    noteDownload: (...args) => call('noteDownload', ...args),
    noteLoss: (message) => call('noteLoss', message),
    noteSecret: (...args) => call('noteSecret', ...args),
    stop: () => call('stop'),
    read: (...args) => call('read', ...args),
    secretValues: (id) => call('secretValues', id),
    pair: (pairing) => call('pair', pairing),
    standBy: (...args) => call('standBy', ...args),
    resume: (recording) => call('resume', recording),
    readWhole: (id) => call('readWhole', id),
    warn: (reason) => call('warn', reason),
  };
}

/** Closes an alert, and declines a question. It fails only if the dialog has been answered already. */
const answerAsReplayWould = (dialog: Dialog): Promise<void> => dialog.dismiss().catch(() => {});

/** Opens the URL with the extension recording. Resolves once the page has loaded and its first gesture may come. */
export async function record(address: string, options: RecordOptions = {}): Promise<Recorder> {
  const url = withoutCredentials(address);
  const access = accessTo([address], allVariables({}), options.ignoreHttpsErrors);
  const { context, extensionId } = await launchRecorder(options, access);
  let isOpen = true;
  context.on('close', () => (isOpen = false));
  const close = (): Promise<void> =>
    withinTime(
      CLOSE_LIMIT_MS,
      context.close().catch(() => {}),
    );
  try {
    const page = context.pages()[0] ?? (await context.newPage());
    if (options.signIn) {
      await context.setStorageState(options.signIn.state.storageState);
      await restoreSessionStorage(page, options.signIn.state);
    }
    const remote = await connect(context, extensionId);
    await options.onPage?.(page);
    const downloadsShared = shareDownloads(context, remote);
    let trouble: string | undefined;
    page.on('requestfailed', (request) => {
      if (request.isNavigationRequest() && request.frame() === page.mainFrame())
        trouble ??= request.failure()?.errorText;
    });
    const dialogs = new Map<Page | null, Dialog>();
    context.on('dialog', (dialog) => dialogs.set(dialog.page(), dialog));
    const isDriven = options.cdpPort !== undefined || options.headless === true;
    // A dialog stops the page from loading, and the program that would answer it gets the page only once it has loaded.
    if (isDriven) page.on('dialog', answerAsReplayWould);
    else if (deviceOptions(options).hasTouch) await touchByMouse(context, page);
    const { device, viewport, title, signIn, subPath } = options;
    const settings = { title, ...signIn?.settings, ...(device !== undefined && { device, viewport }) };
    const id = await remote.start(url, isDriven, settings, subPath);
    if (options.pair) await remote.pair(options.pair(`chrome-extension://${extensionId}`, id));
    let summary = (await remote.read(id))!;
    // What fails while the browser closes, after the last copy, has no bearing on the recording.
    let isFinal = false;
    const update = (latest: RecordingSummary): void => {
      const merged = { ...latest, errors: [...new Set([...summary.errors, ...latest.errors])] };
      if (isFinal || (merged.revision === summary.revision && merged.errors.length === summary.errors.length)) return;
      summary = merged;
      options.onChange?.(merged);
    };
    const warnOf = (error: unknown): void => {
      const reason = firstLineOf(error);
      const warning = `The recording could not be read from the browser, so checks or gestures may be missing (${reason}). Review the steps, or record again.`;
      if (!WORKER_GONE.test(reason)) update({ ...summary, errors: [warning] });
    };
    const copy = async (): Promise<void> => {
      await remote.read(id, summary.revision).then((latest) => latest && update(latest), warnOf);
      // Typing on in a secret's field changes its value, and not the spec.
      if (options.onSecrets && summary.secrets.length > 0)
        await remote.secretValues(id).then(options.onSecrets, warnOf);
    };

    await reportOtherContexts(page, remote, warnOf);

    // After an error the page may never be reported as read.
    for (const deadline = Date.now() + LOAD_LIMIT_MS; !summary.isReady && summary.errors.length === 0; await copy()) {
      if (!isOpen || options.signal?.aborted)
        throw new Error('Stopped before the page had loaded, so nothing was recorded.');
      const isAbandoned = trouble === 'net::ERR_ABORTED' && summary.gestures.length > 0;
      if ((trouble && !isAbandoned) || Date.now() > deadline) {
        const next = NEXT_MOVES.find(([cause]) => cause.test(trouble ?? ''))![1];
        throw new Error(`Can't reach ${url} (${trouble ?? 'it did not load'}). ${next}, then record again.`);
      }
      await sleep(COPY_EVERY_MS / 4);
    }
    const loaded = page.waitForLoadState('load', { timeout: LOAD_LIMIT_MS }).catch(() => {});
    const { signal } = options;
    if (!signal?.aborted) await Promise.race([loaded, ...(signal ? [once(signal, 'abort')] : [])]);
    page.off('dialog', answerAsReplayWould);

    const ended = (async (): Promise<void> => {
      while (isOpen && (summary.isRecording || (options.pair && !page.isClosed())))
        await sleep(COPY_EVERY_MS).then(copy);
    })();
    const stop = async (): Promise<RecordingSummary> => {
      // An open dialog keeps its page from reporting the last gesture's effects.
      for (const dialog of dialogs.values()) void answerAsReplayWould(dialog);
      const copying = downloadsShared().then(remote.stop).catch(warnOf).then(copy);
      if (
        !(await withinTime(
          STOP_LIMIT_MS,
          copying.then(() => true),
        ))
      )
        warnOf('it did not answer');
      isFinal = true;
      await options.onStop?.();
      await close();
      return summary;
    };
    return {
      page,
      ended,
      stop,
      noteSecret: remote.noteSecret,
      warn: (reason) => void remote.warn(reason).catch(warnOf),
    };
  } catch (error) {
    await close();
    throw error;
  }
}
