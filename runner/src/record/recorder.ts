// Drives the extension for `witness record`, and fetches its recording.
import { setTimeout as sleep } from 'node:timers/promises';
import type { RecordingSummary, Remote } from '@witness/extension/remote';
import type { BrowserContext, Page } from 'playwright-core';
import { launchRecorder, type RecorderOptions } from './launch-recorder.ts';

/** The recording is copied out this often, because a window that is closed takes its storage with it. */
const COPY_EVERY_MS = 100;
const LOAD_LIMIT_MS = 60_000;

export interface Recorder {
  /** The page that is being recorded. */
  page: Page;
  /** Resolves when the person closes the window, or stops the recording in the side panel. */
  ended: Promise<void>;
  /** Waits for the last gesture's effects, and closes the browser. */
  stop(): Promise<RecordingSummary>;
}

export interface RecordOptions extends RecorderOptions {
  onChange?(summary: RecordingSummary): void;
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
  return { start: (...args) => call('start', ...args), stop: () => call('stop'), read: (id) => call('read', id) };
}

/** Opens the URL with the extension recording. Resolves once the page has loaded and its first gesture may come. */
export async function record(url: string, options: RecordOptions = {}): Promise<Recorder> {
  const { context, extensionId } = await launchRecorder(options);
  let isOpen = true;
  context.on('close', () => (isOpen = false));
  try {
    const page = context.pages()[0] ?? (await context.newPage());
    const remote = await connect(context, extensionId);
    let trouble: string | undefined;
    page.on('requestfailed', (request) => {
      if (request.isNavigationRequest() && request.frame() === page.mainFrame())
        trouble ??= request.failure()?.errorText;
    });
    const id = await remote.start(url, options.cdpPort !== undefined || options.headless === true);
    let summary = (await remote.read(id))!;
    const copy = async (): Promise<void> => {
      const latest = await remote.read(id).catch(() => undefined);
      if (!latest || JSON.stringify(latest) === JSON.stringify(summary)) return;
      summary = latest;
      options.onChange?.(latest);
    };

    for (const deadline = Date.now() + LOAD_LIMIT_MS; !summary.isReady; await copy()) {
      if (!isOpen || options.signal?.aborted)
        throw new Error('Stopped before the page had loaded, so nothing was recorded.');
      const isAbandoned = trouble === 'net::ERR_ABORTED' && summary.gestures.length > 0;
      if ((trouble && !isAbandoned) || Date.now() > deadline) {
        throw new Error(`Can't reach ${url} (${trouble ?? 'it did not load'}). Start the app, then record again.`);
      }
      await sleep(COPY_EVERY_MS / 4);
    }
    await page.waitForLoadState('load', { timeout: LOAD_LIMIT_MS }).catch(() => {});

    const ended = (async (): Promise<void> => {
      while (isOpen && summary.isRecording) await sleep(COPY_EVERY_MS).then(copy);
    })();
    const stop = async (): Promise<RecordingSummary> => {
      await remote.stop().catch(() => {});
      await copy();
      await context.close().catch(() => {});
      return summary;
    };
    return { page, ended, stop };
  } catch (error) {
    await context.close().catch(() => {});
    throw error;
  }
}
