// Keeps `probe` and drafted specs from writing data or leaving the app.
import type { BrowserContext, Request } from 'playwright-core';
import { isOnOrigin } from '../../spec/address.ts';
import { type InterceptedRequest, type Interceptor, interceptRequests, NO_CONTENT } from './cdp-interceptor.ts';

const READING = new Set(['GET', 'HEAD', 'OPTIONS']);
const ASSET_TYPES = new Set(['script', 'stylesheet', 'font']);

export interface HeldRequest extends InterceptedRequest {
  /** Nobody waits for a beacon's answer, so holding one back changes nothing. */
  isAwaited: boolean;
}

interface RequestGuardOptions {
  allowWrites?: boolean;
  /** Hears the status of each document and download. */
  onAnswer?: Interceptor['onAnswer'];
}

export const withoutQuery = (url: string): string => url.replace(/[?#].*/, '');
export const describeRequest = ({ method, url }: InterceptedRequest): string => `${method} ${withoutQuery(url)}`;

/** An app that is opened from disk may link to its other files. */
export const sameAppAs =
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

/** Blocks a context's writing requests (POST and the like), and its tabs' navigations to other addresses. */
export class RequestGuard {
  /** The requests that were not sent. */
  readonly held: HeldRequest[] = [];
  /** The addresses that were not opened. */
  readonly refused: string[] = [];
  readonly holdsWrites: boolean;
  /** While a control that may delete is used, a GET is held back too, unless it is for the page's code or looks. */
  holdsReads = false;
  #admits: (url: string) => boolean = () => true;
  #heldBeforeRestricting = 0;

  private constructor(holdsWrites: boolean) {
    this.holdsWrites = holdsWrites;
  }

  /** Opens the context's first page, so call it after all that must see that page open. */
  static async attach(
    context: BrowserContext,
    { allowWrites, onAnswer = () => {} }: RequestGuardOptions,
  ): Promise<RequestGuard> {
    const guard = new RequestGuard(!allowWrites);
    await context.route('**', (route) => {
      const request = route.request();
      const isTopLevel = isTabNavigation(request);
      const isAwaited = request.resourceType() !== 'ping';
      const isAsset = ASSET_TYPES.has(request.resourceType());
      const isStopped = guard.#stops({ method: request.method(), url: request.url(), isTopLevel, isAwaited }, isAsset);
      const stop = (): Promise<void> => (isTopLevel ? route.fulfill({ status: NO_CONTENT }) : route.abort('aborted'));
      // The page may have closed meanwhile.
      (isStopped ? stop() : route.fallback()).catch(() => {});
    });
    const stops = (request: InterceptedRequest): boolean => guard.#stops({ ...request, isAwaited: true });
    await interceptRequests(await context.newPage(), { stops, onAnswer });
    return guard;
  }

  get hasHeldSinceRestricting(): boolean {
    return this.held.slice(this.#heldBeforeRestricting).some(({ isAwaited }) => isAwaited);
  }

  #stops(request: HeldRequest, isAsset = false): boolean {
    if ((this.holdsWrites && !READING.has(request.method)) || (this.holdsReads && !isAsset)) {
      this.held.push(request);
      return true;
    }
    const isAway = request.isTopLevel && !this.#admits(request.url);
    if (isAway) this.refused.push(request.url);
    return isAway;
  }

  /** Forgets what an earlier control caused, on a page that is used again. */
  beginAnew(): void {
    this.holdsReads = false;
    this.refused.length = 0;
    this.#heldBeforeRestricting = this.held.length;
  }

  /** From now on, a tab opens only the addresses that are admitted. */
  restrictTo(admits: (url: string) => boolean): void {
    this.#admits = admits;
    this.#heldBeforeRestricting = this.held.length;
  }
}
