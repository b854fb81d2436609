// Answers a replay's data requests from its saved network, and lets none of them reach a server.
import { setCookies } from './set-cookies.ts';
import { guardUnroutedRequests } from './unrouted-requests.ts';
import { setTimeout as delay } from 'node:timers/promises';
import { type Body, READING_METHODS } from '@witness/shared-schema/claims/traffic';
import type { Request, Route, WebSocketRoute } from 'playwright-core';
import { firstLineOf, NoVerdict } from '../../support/errors.ts';
import { NotSaved } from '../failure.ts';
import { NO_CONTENT } from '../network/cdp-interceptor.ts';
import { followHiddenBodies } from '../network/hidden-bodies.ts';
import { bodyOf } from '../network/sent-request.ts';
import { ABORTED } from '../network/traffic.ts';
import { ignoreIfPageGone } from '../page-gone.ts';
import type { Session } from '../session.ts';
import { type Comparison, describeMiss } from './compare-requests.ts';
import type { SavedNetwork } from './har.ts';
import { installShims, SHIM_NAMES } from './page-shims.ts';
import { isDevServerProtocol, isTelemetry, kindOfRequest } from './request-kinds.ts';
import { describeShape, type Shape, shapeOf } from './request-shape.ts';
import { type Answer, SavedAnswers } from './saved-answers.ts';
import { isStream, piecesOf, responseFrom } from './saved-response.ts';
import { playSocket } from './saved-socket.ts';
import { OTHER_WAYS } from './server-rendering.ts';

/** A response takes as long as it did, within these bounds. The least lets a read that is sent twice be seen as such. */
const LATENCY_MS = { least: 30, most: 300 };
/** A read that took longer was held back by the server until it had news. */
const LONG_POLL_MS = 5000;
const MOST_LISTED = 20;

export class OfflineNetwork {
  /** Analytics, and what the spec ignores. */
  readonly answeredEmpty = new Set<string>();
  readonly #session: Session;
  readonly #answers: SavedAnswers;
  readonly #file: string;
  readonly #streams: AsyncGenerator<string, void>[] = [];
  /** The requests with half a text, each until one of the saved requests with more of that text is sent. */
  readonly #halfTyped: { detail: string; completions: Answer[] }[] = [];
  #guarding: Promise<void> | undefined;

  constructor(session: Session, saved: SavedNetwork, file: string) {
    const { spec, setup, redact: mask } = session;
    const secrets = { ...Object.fromEntries(setup.loaded.variables ?? []), ...setup.loaded.secrets };
    const inputs = spec.steps.filter(({ action }) => /^(goto|fill|type|select)$/.test(action));
    const typed = inputs.flatMap((step) => ('text' in step && step.text !== undefined ? String(step.text) : []));
    this.#session = session;
    this.#file = file;
    this.#answers = new SavedAnswers(saved, { written: JSON.stringify(inputs), typed, secrets, mask });
    const [before, now] = [saved.base, setup.base].map((base) => URL.parse(base ?? '')?.origin);
    if (before?.startsWith('http') && now && before !== now) this.#answers.values.learn([[before, now]], -Infinity);
  }

  /** Call it before the agent's init script is added, which must track the page's `fetch` and sockets as replaced here. */
  async attach(): Promise<void> {
    const { context } = this.#session.setup;
    const report = (error: unknown): void => this.#session.end(new NoVerdict(firstLineOf(error)));
    followHiddenBodies(context);
    await context.exposeFunction(
      SHIM_NAMES.nextPiece,
      async (stream: number) => (await this.#streams[stream - 1]?.next())?.value ?? null,
    );
    await context.addInitScript(installShims, SHIM_NAMES);
    await context.routeWebSocket(/./, (socket) => void this.#connect(socket).catch(report));
    await context.route('**', (route, request) => this.#route(route, request).catch(ignoreIfPageGone).catch(report));
  }

  /** Call it before each step. */
  async ready(): Promise<void> {
    const { setup, tabs } = this.#session;
    if (setup.browser === 'chromium')
      await (this.#guarding ??= guardUnroutedRequests(tabs.open[0]!, this.#session, this.#answers));
  }

  /** Fails the replay if the page sent half a text and never the whole. Call it when the steps have ended. */
  finish(): void {
    const unfinished = this.#halfTyped.find(({ completions }) => completions.every(({ uses }) => uses === 0));
    if (unfinished) this.#session.end(new NotSaved(unfinished.detail));
  }

  #describeMiss(sent: Shape, nearest?: Comparison): string {
    return describeMiss(sent, nearest, this.#file, this.#session.redact);
  }

  #list(sent: Shape): void {
    if (this.answeredEmpty.size < MOST_LISTED) this.answeredEmpty.add(describeShape(sent));
  }

  async #connect(socket: WebSocketRoute): Promise<void> {
    const { setup, log } = this.#session;
    const url = socket.url();
    const kind = kindOfRequest({ method: 'GET', url, type: 'websocket' }, setup.base);
    if (kind === 'front end' || socket.protocols().some(isDevServerProtocol)) return void socket.connectToServer();
    const sent = shapeOf('GET', url, '', setup.base);
    const { answer, nearest } = this.#answers.take(sent, 'websocket');
    const onMiss = (missed: Shape, near?: Comparison): void =>
      this.#session.end(new NotSaved(this.#describeMiss(missed, near)));
    if (!answer)
      return kind === 'analytics' || log.ignores(url)
        ? this.#list(sent)
        : onMiss({ ...sent, method: 'The WebSocket' }, nearest);
    if (answer.entry.response.status <= 0) return socket.close();
    await playSocket(socket, answer.entry, { answers: this.#answers, onMiss: log.ignores(url) ? undefined : onMiss });
  }

  async #bodyOf(request: Request): Promise<Body | undefined> {
    if (READING_METHODS.has(request.method())) return '';
    if (request.postDataBuffer()) return bodyOf(request);
    if (this.#session.setup.isStockFirefox)
      return void this.#session.warn("This browser doesn't show what a request sends, so that was not compared.");
    // The browser tells of a body that Playwright leaves out on another channel.
    await delay(LATENCY_MS.least);
    return bodyOf(request);
  }

  async #route(route: Route, request: Request): Promise<void> {
    const { setup, log, spec } = this.#session;
    const [method, url, isNavigation] = [request.method(), request.url(), request.isNavigationRequest()];
    const kind = kindOfRequest({ method, url, type: request.resourceType() }, setup.base);
    const isServedFile = spec.serve !== undefined && READING_METHODS.has(method) && url.startsWith(`${setup.base}/`);
    const mayBeSaved = kind === 'data' || (isNavigation && request.headers().referer !== undefined);
    if (isServedFile || (kind === 'front end' && !mayBeSaved)) return route.fallback();

    const body = await this.#bodyOf(request);
    const sent = shapeOf(method, url, body, setup.base);
    const {
      answer,
      nearest,
      completions = [],
    } = mayBeSaved ? this.#answers.take(sent, isNavigation ? 'document' : 'fetch') : {};
    if (kind === 'front end' && !answer) return route.fallback();
    if (answer) return this.#answer(route, answer, body);
    if (kind === 'analytics' || isTelemetry({ method, url }) || log.ignores(url)) {
      this.#list(sent);
      return route.fulfill({ status: NO_CONTENT });
    }
    const detail = this.#describeMiss(sent, nearest);
    const gesture = spec.steps[(this.#session.gestures.at(-1)?.number ?? 0) - 1];
    if (completions[0] && gesture?.action === 'type') {
      this.#halfTyped.push({ detail, completions });
      return this.#answer(route, completions[0], body);
    }
    this.#session.end(new NotSaved(isNavigation && !nearest?.isSameEndpoint ? `${detail} ${OTHER_WAYS}` : detail));
    return route.abort('aborted');
  }

  /** Waits as the server did. A long poll ends when the write is made that ended it. */
  async #wait({ entry: { time }, at, uses, isWrite }: Answer): Promise<void> {
    const { timeline } = this.#answers;
    const pause = (ms: number): Promise<void> => delay(ms, undefined, { ref: false });
    const write = timeline.lastWriteBefore(at + time);
    if (!isWrite && write > at && uses === 1)
      await Promise.race([timeline.until(() => timeline.writtenAt >= write), pause(time)]);
    await pause(uses > 1 && time > LONG_POLL_MS ? time : Math.min(Math.max(time, LATENCY_MS.least), LATENCY_MS.most));
  }

  async #answer(route: Route, answer: Answer, body: Body | undefined): Promise<void> {
    const { values, timeline } = this.#answers;
    const request = route.request();
    const hops = this.#answers.hopsFrom(answer).map(({ entry }) => entry);
    const last = hops.at(-1)!;
    const { status, content, _error: error } = last.response;
    // It stays unanswered, as it did while it was saved.
    if (status <= 0 && (last._witness?.isOpen || ABORTED.test(error ?? ''))) return;
    answer.isPending = true;
    await this.#wait(answer);
    answer.isPending = false;
    if (status <= 0) return route.abort('failed');
    if (content.text === undefined && content.size > 0 && !isStream(last))
      throw new Error(
        `${this.#file} lacks the response to ${describeShape(answer.shape)}. Export it with content, or use --save-network.`,
      );
    const response = responseFrom(
      hops,
      { url: request.url(), body, isNavigation: request.isNavigationRequest() },
      values,
    );
    if (isStream(last))
      response.headers[SHIM_NAMES.stream] = String(this.#streams.push(piecesOf(last, timeline, values)));
    const [{ browser, context }, cookies] = [this.#session.setup, response.headers['set-cookie']];
    if (cookies && browser !== 'chromium') await setCookies(context, cookies, request.url());
    await route.fulfill(response);
  }
}
