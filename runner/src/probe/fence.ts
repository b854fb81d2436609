import type { BrowserContext, Page, Request } from 'playwright-core';
import { isOnOrigin } from '../draft/guard.ts';

const READING = new Set(['GET', 'HEAD', 'OPTIONS']);
/** A navigation that gets this answer leaves the page as it is. */
const NO_CONTENT = 204;

export const withoutQuery = (url: string): string => url.replace(/[?#].*/, '');
export const describeRequest = (request: Request): string => `${request.method()} ${withoutQuery(request.url())}`;
/** Nobody waits for a beacon's answer, so holding one back changes nothing. */
export const isAwaited = (request: Request): boolean => request.resourceType() !== 'ping';

function isTabNavigation(request: Request): boolean {
  try {
    return request.isNavigationRequest() && !request.frame().parentFrame();
  } catch {
    return true; // A popup's first request has no frame yet.
  }
}

/** Keeps a context's tabs on one origin, and its requests from changing anything. */
export class Fence {
  /** The requests that were not sent. */
  readonly held: Request[] = [];
  /** The addresses on other origins that were not opened. */
  readonly refused: string[] = [];
  readonly holdsWrites: boolean;
  #home: string | undefined;
  #heldAtClosing = 0;

  private constructor(holdsWrites: boolean) {
    this.holdsWrites = holdsWrites;
  }

  static async around(context: BrowserContext, { allowWrites }: { allowWrites?: boolean }): Promise<Fence> {
    const fence = new Fence(!allowWrites);
    await context.route('**', (route) => {
      const request = route.request();
      const isTabs = isTabNavigation(request);
      const isHeld = fence.holdsWrites && !READING.has(request.method());
      if (isHeld) fence.held.push(request);
      const isStopped = isHeld || (isTabs && fence.#refuses(request.url()));
      const stop = (): Promise<void> => (isTabs ? route.fulfill({ status: NO_CONTENT }) : route.abort('aborted'));
      // The page may have closed meanwhile.
      (isStopped ? stop() : route.fallback()).catch(() => {});
    });
    return fence;
  }

  get hasHeldSinceClosing(): boolean {
    return this.held.slice(this.#heldAtClosing).some(isAwaited);
  }

  #refuses(url: string): boolean {
    const home = this.#home;
    const isAway = !!home && !isOnOrigin(url, home) && !(home.startsWith('file:') && url.startsWith('file:'));
    if (isAway) this.refused.push(url);
    return isAway;
  }

  /** Makes the origin that the page has landed on its home. Playwright's routes don't see a redirect, so Chromium is asked. */
  async close(page: Page): Promise<void> {
    this.#home = page.url();
    this.#heldAtClosing = this.held.length;
    const session = await page.context().newCDPSession(page);
    const { frameTree } = await session.send('Page.getFrameTree');
    session.on('Fetch.requestPaused', ({ requestId, request, frameId }) => {
      const answer =
        frameId === frameTree.frame.id && this.#refuses(request.url)
          ? session.send('Fetch.fulfillRequest', { requestId, responseCode: NO_CONTENT })
          : session.send('Fetch.continueRequest', { requestId });
      answer.catch(() => {});
    });
    await session.send('Fetch.enable', { patterns: [{ resourceType: 'Document' }] });
  }
}
