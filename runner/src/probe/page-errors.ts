// Collects exceptions and failed requests while the probe uses a page.
import type { FailedRequest, KnownErrors } from '../replay/known-errors.ts';
import type { BrowserContext, Request } from 'playwright-core';
import type { InterceptedRequest } from '../replay/network/cdp-interceptor.ts';
import { ABORTED } from '../replay/network/traffic.ts';
import { describeEvent, isFavicon, PageLog } from '../replay/page-log.ts';
import { clipped } from '../support/printable.ts';

/** Something that went wrong in a page. Two with the same `key` are one fault. */
export interface PageError {
  kind: 'exception' | 'failed-request' | 'dead-link' | 'dead-image';
  key: string;
  message: string;
  url?: string;
}

/** Statuses that are no fault at load: they are how an app learns that nobody is signed in. */
const NOT_SIGNED_IN = [401, 403];
/** Statuses that are a valid response to input that the probe made up, such as a search for "Sample". */
const BAD_INPUT = [400, 404, 409, 422];
/** Browser errors that come from automation (no user gesture) or from a layout that takes two frames. */
const HARMLESS = /^(NotAllowedError|AbortError)|ResizeObserver loop/;
const MOST_REQUESTS = 50;

const isCall = (request: Request): boolean => /^(fetch|xhr)$/.test(request.resourceType());

/** Collects a context's exceptions and failed requests. */
export class PageErrors {
  /** Set once made-up input has been typed. */
  hasInput = false;
  /** How many requests the page's scripts have made. */
  calls = 0;
  readonly #log: PageLog;
  readonly #requests: PageError[] = [];

  constructor(context: BrowserContext, ignore: string[], known: KnownErrors) {
    const log = (this.#log = new PageLog(ignore, (text) => text, known));
    context.on('weberror', (error) => log.addException(error.error()));
    context.on('console', (message) => log.addConsole(message));
    context.on('request', (request) => (this.calls += Number(isCall(request))));
    context.on('response', (response) => {
      const [request, status] = [response.request(), response.status()];
      const isFair = NOT_SIGNED_IN.includes(status) || (this.hasInput && isCall(request) && BAD_INPUT.includes(status));
      if (status >= 400 && !isFair) this.#add(request, `was answered with ${status}`);
    });
    context.on('requestfailed', (request) => {
      const reason = request.failure()?.errorText ?? 'unknown';
      if (!ABORTED.test(reason) && !request.existingResponse()) this.#add(request, `failed with ${reason}`);
    });
  }

  #add(request: Request, outcome: string): void {
    const isPage = request.isNavigationRequest() && request.method() === 'GET';
    const kind = request.resourceType() === 'image' ? 'dead-image' : isPage ? 'dead-link' : 'failed-request';
    this.#note(
      kind,
      { method: request.method(), url: request.url(), status: request.existingResponse()?.status() },
      outcome,
    );
  }

  #note(kind: PageError['kind'], request: FailedRequest, outcome: string): void {
    const { method, url } = request;
    if (isFavicon(url) || this.#log.expects(request) || this.#requests.length >= MOST_REQUESTS) return;
    const message = `${method} ${clipped(url)} ${outcome}.`;
    if (this.#requests.some((known) => known.message === message)) return;
    this.#requests.push({ kind, key: url.replace(/\?.*/, ''), message, url });
  }

  /** For a download, of which Playwright gives no response. */
  addAnswer({ method, url, isTopLevel }: InterceptedRequest, status: number): void {
    if (!isTopLevel || method !== 'GET' || status < 400 || NOT_SIGNED_IN.includes(status)) return;
    this.#note('dead-link', { method, url, status }, `was answered with ${status}`);
  }

  get all(): PageError[] {
    const exceptions = this.#log.of('pageerror').filter(({ message }) => !HARMLESS.test(message));
    return [
      ...this.#requests,
      ...exceptions.map((event): PageError => ({
        kind: 'exception',
        key: event.message,
        message: `The page threw ${describeEvent(event)}.`,
      })),
    ];
  }

  /** Errors that the page has caught and logged. They are no findings, but may explain one. */
  get logged(): string[] {
    return this.#log.of('console').map(describeEvent);
  }
}
