// Intercepts, over the DevTools protocol, the requests that Playwright's routes miss.
import type { Browser, CDPSession, Page } from 'playwright-core';

/** A navigation that gets this answer leaves the page as it is. */
export const NO_CONTENT = 204;

const PATTERNS = [
  { resourceType: 'Document' },
  { resourceType: 'Document', requestStage: 'Response' },
  { resourceType: 'XHR' },
  { resourceType: 'Fetch' },
] as const;

export interface InterceptedRequest {
  method: string;
  url: string;
  /** It is for a tab's own document, or for a download. */
  isTopLevel: boolean;
  isOfSharedWorker?: boolean;
}

export interface Fulfilment {
  status: number;
  /** Several cookies stand on a line each. */
  headers: Record<string, string>;
  body: Buffer;
}

export interface Interceptor {
  stops(request: InterceptedRequest): boolean;
  onAnswer(request: InterceptedRequest, status: number): void;
  /** A response to give in the server's place. */
  answers?(request: InterceptedRequest): Fulfilment | undefined;
}

const inProtocol = ({
  status,
  headers,
  body,
}: Fulfilment): { responseCode: number; responseHeaders: { name: string; value: string }[]; body: string } => ({
  responseCode: status,
  responseHeaders: Object.entries(headers).flatMap(([name, lines]) =>
    lines.split('\n').map((value) => ({ name, value })),
  ),
  body: body.toString('base64'),
});

/** One session for all the contexts of a browser, since each session is asked about every request. */
class BrowserInterception {
  readonly #session: CDPSession;
  readonly #interceptors = new Map<string | undefined, Interceptor>();

  constructor(session: CDPSession) {
    this.#session = session;
    session.on('Fetch.requestPaused', async (paused) => {
      const { requestId, frameId, resourceType, responseStatusCode, responseErrorReason } = paused;
      // A frame within a page is no CDP target. Playwright's routes see its requests.
      const target = await session.send('Target.getTargetInfo', { targetId: frameId }).catch(() => undefined);
      const interceptor = target && this.#interceptors.get(target.targetInfo.browserContextId);
      const isTopLevel = resourceType === 'Document' && target?.targetInfo.type === 'page';
      const isOfSharedWorker = target?.targetInfo.type === 'shared_worker';
      const request = { method: paused.request.method, url: paused.request.url, isTopLevel, isOfSharedWorker };
      if (responseStatusCode !== undefined) interceptor?.onAnswer(request, responseStatusCode);
      const asked = responseStatusCode === undefined && !responseErrorReason ? interceptor : undefined;
      const isStopped = asked?.stops(request);
      const empty = isStopped && isTopLevel ? { status: NO_CONTENT, headers: {}, body: Buffer.of() } : undefined;
      const answer = empty ?? asked?.answers?.(request);
      const sending = answer
        ? session.send('Fetch.fulfillRequest', { requestId, ...inProtocol(answer) })
        : isStopped
          ? session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' })
          : session.send('Fetch.continueRequest', { requestId });
      // The page may have closed meanwhile.
      await sending.catch(() => {});
    });
  }

  async add(contextId: string | undefined, interceptor: Interceptor): Promise<void> {
    this.#interceptors.set(contextId, interceptor);
    await this.#session.send('Fetch.enable', { patterns: [...PATTERNS] });
  }

  remove(contextId: string | undefined): void {
    this.#interceptors.delete(contextId);
    if (this.#interceptors.size === 0) this.#session.send('Fetch.disable').catch(() => {});
  }
}

const interceptions = new WeakMap<Browser, Promise<BrowserInterception>>();

/**
 * Shows `interceptor` what Playwright's routes miss in a page's context: redirects, downloads and a shared worker's requests.
 * Chromium only. Call it before the page loads anything.
 */
export async function interceptRequests(page: Page, interceptor: Interceptor): Promise<void> {
  const context = page.context();
  const browser = context.browser()!;
  const opening =
    interceptions.get(browser) ?? browser.newBrowserCDPSession().then((session) => new BrowserInterception(session));
  interceptions.set(browser, opening);
  const [wire, own] = await Promise.all([opening, context.newCDPSession(page)]);
  const { browserContextId } = (await own.send('Target.getTargetInfo')).targetInfo;
  context.once('close', () => wire.remove(browserContextId));
  await wire.add(browserContextId, interceptor);
}
