import type { BrowserContext, Request } from 'playwright-core';
import { isOnOrigin } from '../../spec/address.ts';
import { NO_CONTENT, type Tap, tapWire, type WireRequest } from './cdp-interceptor.ts';

const READING = new Set(['GET', 'HEAD', 'OPTIONS']);

export interface HeldRequest extends WireRequest {
  /** Nobody waits for a beacon's answer, so holding one back changes nothing. */
  isAwaited: boolean;
}

interface FenceOptions {
  allowWrites?: boolean;
  /** Hears the status of each document and download. */
  onAnswer?: Tap['onAnswer'];
}

export const withoutQuery = (url: string): string => url.replace(/[?#].*/, '');
export const describeRequest = ({ method, url }: WireRequest): string => `${method} ${withoutQuery(url)}`;

/** An app that is opened from disk may link to its other files. */
export const homeAt =
  (home: string) =>
  (url: string): boolean =>
    isOnOrigin(url, home) || (home.startsWith('file:') && url.startsWith('file:'));

function isTabNavigation(request: Request): boolean {
  try {
    return request.isNavigationRequest() && !request.frame().parentFrame();
  } catch {
    return true; // A popup's first request has no frame yet.
  }
}

/** Keeps a context's tabs where they belong, and its requests from changing anything. */
export class Fence {
  /** The requests that were not sent. */
  readonly held: HeldRequest[] = [];
  /** The addresses that were not opened. */
  readonly refused: string[] = [];
  readonly holdsWrites: boolean;
  #admits: (url: string) => boolean = () => true;
  #heldAtClosing = 0;

  private constructor(holdsWrites: boolean) {
    this.holdsWrites = holdsWrites;
  }

  /** Opens the context's first page, so call it after all that must see that page open. */
  static async around(context: BrowserContext, { allowWrites, onAnswer = () => {} }: FenceOptions): Promise<Fence> {
    const fence = new Fence(!allowWrites);
    await context.route('**', (route) => {
      const request = route.request();
      const isTabs = isTabNavigation(request);
      const isAwaited = request.resourceType() !== 'ping';
      const isStopped = fence.#stops({ method: request.method(), url: request.url(), isTabs, isAwaited });
      const stop = (): Promise<void> => (isTabs ? route.fulfill({ status: NO_CONTENT }) : route.abort('aborted'));
      // The page may have closed meanwhile.
      (isStopped ? stop() : route.fallback()).catch(() => {});
    });
    const stops = (request: WireRequest): boolean => fence.#stops({ ...request, isAwaited: true });
    await tapWire(await context.newPage(), { stops, onAnswer });
    return fence;
  }

  get hasHeldSinceClosing(): boolean {
    return this.held.slice(this.#heldAtClosing).some(({ isAwaited }) => isAwaited);
  }

  #stops(request: HeldRequest): boolean {
    if (this.holdsWrites && !READING.has(request.method)) {
      this.held.push(request);
      return true;
    }
    const isAway = request.isTabs && !this.#admits(request.url);
    if (isAway) this.refused.push(request.url);
    return isAway;
  }

  /** From now on, a tab opens only the addresses that are admitted. */
  close(admits: (url: string) => boolean): void {
    this.#admits = admits;
    this.#heldAtClosing = this.held.length;
  }
}
