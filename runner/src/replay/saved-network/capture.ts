// Collects the data requests of a browser context as HAR entries. They hold secrets, and are kept in memory only.
import { isUtf8 } from 'node:buffer';
import { READING_METHODS } from '@witness/shared-schema/claims/traffic';
import type { BrowserContext, Download, Page, Request, Response } from 'playwright-core';
import { withinTime } from '../../support/time-limit.ts';
import { isMocked } from '../handlers/mock.ts';
import { followHiddenBodies } from '../network/hidden-bodies.ts';
import { bodyOf } from '../network/sent-request.ts';
import { frameOf } from '../network/traffic.ts';
import { ignoreIfPageGone } from '../page-gone.ts';
import { captureThroughDevtools, type Chunk } from './devtools-capture.ts';
import { LARGEST_HAR_BYTES, tooLarge } from './har-file.ts';
import { type Entry, headerIn, isRedirect, startOf } from './har.ts';
import { kindOfRequest } from './request-kinds.ts';
import { ServerRendering } from './server-rendering.ts';

/** How long the end of a journey waits for responses that are on their way. A stream or a long poll never comes. */
const FINISHING_MS = 1500;
const STREAM_TYPE = /event-stream|ndjson|jsonl/;
const NEWLINE = 10;

interface Captured {
  entry: Entry;
  chunks: Chunk[];
  hasEnded: boolean;
}

function finished({ entry, chunks, hasEnded }: Captured): Entry {
  const bytes = Buffer.concat(chunks.map((chunk) => chunk.bytes));
  const { response } = entry;
  const mimeType = headerIn(response.headers, 'content-type') ?? '';
  const encoding = isUtf8(bytes) && !bytes.includes(0) ? undefined : 'base64';
  const content = { size: bytes.length, mimeType, text: bytes.toString(encoding), encoding };
  const isStream = STREAM_TYPE.test(mimeType) && !encoding;
  // A stream that the page gave up was not ended by the server.
  const isOpen = (response.status === 0 ? !hasEnded : isStream && (!hasEnded || !!response._error)) || undefined;
  const lineTimes = isStream
    ? chunks.flatMap((chunk) =>
        Array.from(
          chunk.bytes.filter((byte) => byte === NEWLINE),
          () => chunk.at - startOf(entry),
        ),
      )
    : undefined;
  return {
    ...entry,
    response: { ...response, content },
    ...((isOpen || isStream) && { _witness: { isOpen, lineTimes } }),
  };
}

export class NetworkCapture {
  readonly rendering = new ServerRendering();
  /** While it is set, a tab that opens is no part of the journey. */
  ignoresNewTabs = false;
  readonly #base: string | undefined;
  readonly #requests = new Map<Request, Captured>();
  readonly #others: Captured[] = [];
  /** The bodies that Chromium has announced and Playwright has not yet, by method and address. */
  readonly #bodies = new Map<string, Chunk[][]>();
  readonly #ignored = new WeakSet<Page>();
  readonly #pending = new Set<Promise<unknown>>();
  readonly #attached = new WeakMap<Page, Promise<unknown>>();
  #fault: unknown;
  #isFinished = false;

  constructor(context: BrowserContext, base: string | undefined) {
    this.#base = base;
    followHiddenBodies(context);
    for (const page of context.pages()) this.#watch(page);
    context.on('page', (page) => (this.ignoresNewTabs ? this.#ignored.add(page) : this.#watch(page)));
    context.on('request', (request) => this.#begin(request));
    context.on('response', (response) => void this.#track(this.#answer(response)));
    context.on('requestfinished', (request) => void this.#track(this.#end(request)));
    context.on('requestfailed', (request) => void this.#track(this.#end(request)));
  }

  /** Wait for this before the page loads anything. */
  async ready(page: Page): Promise<void> {
    await this.#attached.get(page);
  }

  /** Waits a moment for the responses that are on their way. What comes of closing the browser is not captured. */
  async finish(): Promise<void> {
    const unanswered = [...this.#requests].flatMap(([request, { hasEnded }]) => (hasEnded ? [] : request.response()));
    await withinTime(FINISHING_MS, Promise.allSettled(unanswered));
    await withinTime(FINISHING_MS, Promise.all(this.#pending));
    this.#isFinished = true;
  }

  /** In the order of their start. Throws if they are too large to save. */
  entries(): Entry[] {
    if (this.#fault) throw this.#fault;
    const all = [...[...this.#requests].flatMap(([request, one]) => (isMocked(request) ? [] : one)), ...this.#others];
    const sizes = all.map(({ chunks }) => chunks.reduce((sum, { bytes }) => sum + bytes.length, 0));
    if (sizes.reduce((sum, size) => sum + size, 0) > LARGEST_HAR_BYTES)
      throw tooLarge(new URL(all[sizes.indexOf(Math.max(...sizes))]!.entry.request.url).pathname);
    return all.map(finished).toSorted((one, other) => startOf(one) - startOf(other));
  }

  #track(work: Promise<unknown>): Promise<unknown> {
    const tracked = work
      .catch(ignoreIfPageGone)
      .catch((error: unknown) => (this.#fault ??= error))
      .finally(() => this.#pending.delete(tracked));
    this.#pending.add(tracked);
    return tracked;
  }

  #watch(page: Page): void {
    page.on('download', (download) => void this.#track(this.#download(download)));
    const attaching = captureThroughDevtools(page, {
      onBody: (method, url, chunks) =>
        this.#bodies.set(`${method} ${url}`, [...(this.#bodies.get(`${method} ${url}`) ?? []), chunks]),
      onSocket: (entry) => {
        if (kindOfRequest({ ...entry.request, type: 'websocket' }, this.#base) === 'data')
          this.#others.push({ entry, chunks: [], hasEnded: true });
      },
    });
    this.#attached.set(page, this.#track(attaching));
  }

  #isIgnored(request: Request): boolean {
    const page = frameOf(request)?.page();
    return this.#isFinished || (page !== undefined && this.#ignored.has(page));
  }

  #add(request: Request): Captured {
    const entry: Entry = {
      startedDateTime: new Date().toISOString(),
      time: 0,
      request: { method: request.method(), url: request.url(), headers: [] },
      response: { status: 0, headers: [], content: { size: 0, mimeType: '' } },
      _resourceType: request.resourceType(),
    };
    this.#requests.set(request, { entry, chunks: [], hasEnded: false });
    return this.#requests.get(request)!;
  }

  #begin(request: Request): void {
    const [method, url, type, from] = [
      request.method(),
      request.url(),
      request.resourceType(),
      request.redirectedFrom(),
    ];
    const isHopOfData = from !== null && this.#requests.has(from) && type !== 'document';
    if (this.#isIgnored(request) || !(isHopOfData || kindOfRequest({ method, url, type }, this.#base) === 'data'))
      return;
    const { entry } = this.#add(request);
    const mimeType = request.headers()['content-type'] ?? '';
    const readBody = async (): Promise<void> => {
      const body = await bodyOf(request);
      if (typeof body === 'object')
        entry.request.postData = { mimeType, params: body.map(([name, value]) => ({ name, value })) };
      else if (body) entry.request.postData = { mimeType, text: body };
    };
    // By the time of the response, the browser has told of a body that Playwright leaves out.
    if (!READING_METHODS.has(method))
      void this.#track(request.postDataBuffer() ? readBody() : request.response().then(readBody));
  }

  /** A link or a script may lead through the back end, which signs the person in and sends them on to a page. */
  async #isDataRedirect(response: Response): Promise<boolean> {
    const [request, from] = [response.request(), response.request().redirectedFrom()];
    if (!isRedirect(response.status()) || !request.headers().referer) return false;
    return (from !== null && this.#requests.has(from)) || (await response.headerValue('set-cookie')) !== null;
  }

  async #answer(response: Response): Promise<void> {
    const request = response.request();
    if (this.#isIgnored(request)) return;
    // The worker's own request to the server, if it made one, is the one to save.
    if (response.fromServiceWorker()) return void this.#requests.delete(request);
    let captured = this.#requests.get(request);
    if (request.isNavigationRequest() && !captured) {
      captured = this.#add(request);
      if (!(await this.#isDataRedirect(response))) return void this.#requests.delete(request);
    }
    if (!captured) return;
    const { entry } = captured;
    if (!isRedirect(response.status()))
      captured.chunks = this.#bodies.get(`${request.method()} ${request.url()}`)?.shift() ?? [];
    entry.time = Date.now() - startOf(entry);
    entry.response.status = response.status();
    entry.response.headers = Object.entries(response.headers()).map(([name, value]) => ({ name, value }));
    // Only these have the cookies.
    [entry.response.headers, entry.request.headers] = await Promise.all([
      response.headersArray(),
      request.headersArray(),
    ]);
  }

  async #end(request: Request): Promise<void> {
    const [captured, response] = [this.#requests.get(request), request.existingResponse()];
    if (captured && !this.#isFinished) {
      captured.hasEnded = true;
      captured.entry.response._error = request.failure()?.errorText;
    }
    if (!response || request.failure() || isRedirect(response.status()) || this.#isIgnored(request)) return;
    if (captured?.chunks.length === 0) {
      // The browser no longer has the body of a page that was left.
      const bytes = await response.body().catch(() => Buffer.of());
      captured.chunks = [{ bytes, at: Date.now() }];
    }
    await this.rendering.note(response, captured !== undefined);
  }

  async #download(download: Download): Promise<void> {
    const url = download.url();
    if (kindOfRequest({ method: 'GET', url, type: 'fetch' }, this.#base) !== 'data') return;
    const startedDateTime = new Date().toISOString();
    if (await download.failure()) return;
    const chunks = [{ bytes: Buffer.concat(await (await download.createReadStream()).toArray()), at: Date.now() }];
    const posted = [...this.#requests.values()].findLast(({ entry }) => entry.request.url === url);
    if (posted?.entry._resourceType === 'document') return void (posted.chunks = chunks);
    const disposition = `attachment; filename*=UTF-8''${encodeURIComponent(download.suggestedFilename())}`;
    const headers = [{ name: 'content-disposition', value: disposition }];
    const response = { status: 200, headers, content: { size: 0, mimeType: '' } };
    const request = { method: 'GET', url, headers: [] };
    this.#others.push({
      entry: { startedDateTime, time: 0, request, response, _resourceType: 'document' },
      chunks,
      hasEnded: true,
    });
  }
}
