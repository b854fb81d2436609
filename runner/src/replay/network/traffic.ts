// Tracks a replay's requests and downloads.
import type { Busy } from '@witness/extension/page';
import type { BrowserContext, Download, Frame, Page, Request, Response, WebSocket } from 'playwright-core';
import { isFavicon, type PageLog } from '../page-log.ts';
import { onEveryPage } from '../tabs.ts';

/** Request types tracked here. Page code tracks fetch and XHR itself, since only it can recognise polling. */
const AWAITED_TYPES = new Set(['document', 'script', 'stylesheet', 'font', 'image']);
const ASSET_TYPES = new Set(['stylesheet', 'script']);
export const ABORTED = /ERR_ABORTED|NS_BINDING_ABORTED|NS_ERROR_ABORT|cancel|interrupted/i;
/** The page closed the socket itself, which is like a request that it aborts. */
const SOCKET_GIVEN_UP = /closed before the connection is established/;
/** Offline, a request and its redirects get one response. This header of it has the first redirect's status. */
export const FIRST_STATUS_HEADER = 'x-witness-first-status';
/** Bounds memory on a page that polls. */
const EXCHANGES_KEPT = 5000;
const SOURCES_KEPT = 2000;
/** Chromium never tells that a shared worker's script has come, nor which kind of worker a script is for. */
const WORKER_SCRIPT_MS = 2000;

/** It is reported before the browser has added its own headers. Under a route it has a few more. */
const isForWorker = (request: Request): boolean =>
  request.resourceType() === 'script' && 'accept' in request.headers() && !('user-agent' in request.headers());

export interface Exchange {
  method: string;
  url: string;
  status?: number;
  failure?: string;
}

export function frameOf(request: Request): Frame | undefined {
  try {
    return request.frame();
  } catch {
    return undefined; // A service worker's, or a popup's first.
  }
}

/** The requests and downloads of one spec's pages. */
export class Traffic {
  /** Since the last gesture began. */
  exchanges = new Map<Request, Exchange>();
  downloads: Download[] = [];
  /** The latest answer for each document, stylesheet and script, in which a rule or a handler is looked up. */
  readonly sources = new Map<string, Response>();
  /** The stylesheets and scripts that failed to load, which explain much that goes wrong later. */
  readonly brokenAssets = new Map<string, string>();
  readonly #loading = new Map<Request, { afterInput: boolean; since: number }>();
  readonly #reported = new WeakSet<Request>();
  readonly #log: PageLog;
  #afterInput = false;

  constructor(context: BrowserContext, log: PageLog) {
    this.#log = log;
    context.on('request', (request) => this.#begin(request));
    context.on('response', (response) => this.#answer(response));
    context.on('requestfinished', (request) => this.#loading.delete(request));
    context.on('requestfailed', (request) => this.#fail(request));
    onEveryPage(context, (page) => page.on('websocket', (socket) => this.#watchSocket(socket)));
    onEveryPage(context, (page) => page.on('download', (download) => this.downloads.push(download)));
  }

  beginGesture({ isInput }: { isInput: boolean }): void {
    this.exchanges = new Map();
    this.downloads = [];
    this.#afterInput = isInput;
  }

  busy(): Busy[] {
    return [...this.#loading].flatMap(([request, { afterInput, since }]) => {
      if (performance.now() - since > WORKER_SCRIPT_MS && isForWorker(request)) return [];
      const frame = frameOf(request);
      if (frame && (frame.isDetached() || frame.page().isClosed())) return [];
      const label = `${request.method()} ${request.url()}`;
      const isOwnScript =
        request.resourceType() === 'script' &&
        URL.parse(request.url())?.origin === URL.parse(frame?.url() ?? '')?.origin;
      return { kind: 'request', label, signature: label.replace(/[?#].*/, ''), afterInput, isOwnScript };
    });
  }

  /** The navigations that tabs are waiting for. Meanwhile the browser may hold back every call to such a tab. */
  get navigations(): { page: Page; url: string }[] {
    return [...this.#loading.keys()].flatMap((request) => {
      const frame = request.isNavigationRequest() && !request.existingResponse() ? frameOf(request) : undefined;
      return frame && !frame.parentFrame() && !frame.page().isClosed()
        ? { page: frame.page(), url: request.url() }
        : [];
    });
  }

  #begin(request: Request): void {
    if (/^(script|document)$/.test(request.resourceType())) this.#log.known.noteScript(request.url());
    if (this.exchanges.size < EXCHANGES_KEPT)
      this.exchanges.set(request, { method: request.method(), url: request.url() });
    if (AWAITED_TYPES.has(request.resourceType()))
      this.#loading.set(request, { afterInput: this.#afterInput, since: performance.now() });
  }

  #answer(response: Response): void {
    const request = response.request();
    const type = request.resourceType();
    const exchange = this.exchanges.get(request);
    if (exchange) exchange.status = Number(response.headers()[FIRST_STATUS_HEADER] ?? response.status());
    // A picture may be a stream, and the requests of a document that is left are never heard of again.
    if (type === 'image') this.#loading.delete(request);
    if (type === 'document') {
      const frame = frameOf(request);
      for (const old of this.#loading.keys()) if (old !== request && frameOf(old) === frame) this.#loading.delete(old);
    }
    const isSource = type === 'document' || ASSET_TYPES.has(type);
    if (isSource) this.#keepSource(response);
    if (response.status() >= 400) this.#report(request, `was answered with ${response.status()}`, response.status());
    else if (response.ok() && ASSET_TYPES.has(type)) {
      // What a server that answers every path with its home page does to a mistyped one.
      const isPage = response.headers()['content-type']?.startsWith('text/html');
      if (isPage) this.#noteBroken(request, 'was answered with an HTML page');
    }
  }

  /** An answer can be read only while its tab is open, so a later tab's, such as a fresh load's, doesn't replace it. */
  #keepSource(response: Response): void {
    const [earlier, tab] = [this.sources.get(response.url()), response].map(
      (each) => each && frameOf(each.request())?.page(),
    );
    const isHeld = earlier && earlier !== tab && !earlier.isClosed();
    if (!isHeld && this.sources.size < SOURCES_KEPT) this.sources.set(response.url(), response);
  }

  #fail(request: Request): void {
    this.#loading.delete(request);
    const reason = request.failure()?.errorText ?? 'unknown';
    const exchange = this.exchanges.get(request);
    if (exchange) exchange.failure = reason;
    if (!ABORTED.test(reason)) this.#report(request, `failed with ${reason}`);
  }

  #watchSocket(socket: WebSocket): void {
    socket.once('socketerror', (reason) => {
      if (SOCKET_GIVEN_UP.test(reason)) return;
      const url = socket.url();
      const isExpected = this.#log.ignores(url) || this.#log.expects({ url: url.replace(/^ws/, 'http') });
      this.#log.add({ kind: 'network', message: `The WebSocket ${url} failed: ${reason}`, url }, isExpected);
    });
  }

  #noteBroken(request: Request, outcome: string): void {
    const url = request.url();
    if (this.brokenAssets.size >= SOURCES_KEPT || this.#log.ignores(url)) return;
    this.brokenAssets.set(url, `The ${request.resourceType()} ${url} did not load: it ${outcome}.`);
  }

  #report(request: Request, outcome: string, status?: number): void {
    const url = request.url();
    if (isFavicon(url) || this.#reported.has(request)) return;
    this.#reported.add(request);
    const isExpected = this.#log.expects({ method: request.method(), url, status });
    if (!isExpected && ASSET_TYPES.has(request.resourceType())) this.#noteBroken(request, outcome);
    this.#log.add({ kind: 'network', message: `${request.method()} ${url} ${outcome}`, url }, isExpected);
  }
}
