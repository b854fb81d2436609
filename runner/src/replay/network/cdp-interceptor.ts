import type { Browser, CDPSession, Page } from 'playwright-core';

/** A navigation that gets this answer leaves the page as it is. */
export const NO_CONTENT = 204;

const PATTERNS = [
  { resourceType: 'Document' },
  { resourceType: 'Document', requestStage: 'Response' },
  { resourceType: 'XHR' },
  { resourceType: 'Fetch' },
] as const;

export interface WireRequest {
  method: string;
  url: string;
  /** It is for a tab's own document, or for a download. */
  isTabs: boolean;
}

export interface Tap {
  stops(request: WireRequest): boolean;
  onAnswer(request: WireRequest, status: number): void;
}

/** One session for all the contexts of a browser, since each session is asked about every request. */
class Wire {
  readonly #session: CDPSession;
  readonly #taps = new Map<string | undefined, Tap>();

  constructor(session: CDPSession) {
    this.#session = session;
    session.on('Fetch.requestPaused', async (paused) => {
      const { requestId, frameId, resourceType, responseStatusCode, responseErrorReason } = paused;
      // A frame within a page is no target. Playwright's routes see its requests.
      const target = await session.send('Target.getTargetInfo', { targetId: frameId }).catch(() => undefined);
      const tap = target && this.#taps.get(target.targetInfo.browserContextId);
      const isTabs = resourceType === 'Document' && target?.targetInfo.type === 'page';
      const request = { method: paused.request.method, url: paused.request.url, isTabs };
      if (responseStatusCode !== undefined) tap?.onAnswer(request, responseStatusCode);
      const isStopped = responseStatusCode === undefined && !responseErrorReason && tap?.stops(request);
      const stop = (): Promise<unknown> =>
        isTabs
          ? session.send('Fetch.fulfillRequest', { requestId, responseCode: NO_CONTENT })
          : session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
      // The page may have closed meanwhile.
      await (isStopped ? stop() : session.send('Fetch.continueRequest', { requestId })).catch(() => {});
    });
  }

  async add(contextId: string | undefined, tap: Tap): Promise<void> {
    this.#taps.set(contextId, tap);
    await this.#session.send('Fetch.enable', { patterns: [...PATTERNS] });
  }

  remove(contextId: string | undefined): void {
    this.#taps.delete(contextId);
    if (this.#taps.size === 0) this.#session.send('Fetch.disable').catch(() => {});
  }
}

const wires = new WeakMap<Browser, Promise<Wire>>();

/**
 * Shows `tap` what Playwright's routes miss in a page's context: redirects, downloads and a shared worker's requests.
 * Chromium only. Call it before the page loads anything.
 */
export async function tapWire(page: Page, tap: Tap): Promise<void> {
  const context = page.context();
  const browser = context.browser()!;
  const opening = wires.get(browser) ?? browser.newBrowserCDPSession().then((session) => new Wire(session));
  wires.set(browser, opening);
  const [wire, own] = await Promise.all([opening, context.newCDPSession(page)]);
  const { browserContextId } = (await own.send('Target.getTargetInfo')).targetInfo;
  context.once('close', () => wire.remove(browserContextId));
  await wire.add(browserContextId, tap);
}
