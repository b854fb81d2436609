// Gets from Chromium what Playwright's events lack: bodies that the page never reads or navigates away from, streams
// as they come, and WebSockets with their protocols.
import type { Page } from 'playwright-core';
import { ignoreIfPageGone } from '../page-gone.ts';
import { type Entry, eventText, type Header, headerIn, isRedirect } from './har.ts';
import { isDevServerProtocol, kindOfRequest } from './request-kinds.ts';

/** A part of a body, and when it came. */
export interface Chunk {
  bytes: Buffer;
  at: number;
}

const SWITCHING_PROTOCOLS = 101;
/** Only this tells webpack's dev server from an app's own socket at /ws. */
const WEBPACK_GREETING = /^\{"type":"(hot|liveReload)"/;

const isWhole = (headers: Header[]): boolean =>
  headerIn(headers, 'content-length') !== undefined || /[/+]json\s*(;|$)/.test(headerIn(headers, 'content-type') ?? '');

interface Listener {
  /** A response is about to reach the page. Its chunks are added as they come. */
  onBody(method: string, url: string, chunks: Chunk[]): void;
  /** Its messages are added as they come. */
  onSocket(entry: Entry): void;
}

export async function captureThroughDevtools(page: Page, { onBody, onSocket }: Listener): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const streams = new Map<string, Chunk[]>();
  const eventSources = new Set<string>();
  const chunkOf = (data: string, isBase64 = true): Chunk => ({
    bytes: Buffer.from(data, isBase64 ? 'base64' : 'utf8'),
    at: Date.now(),
  });

  session.on('Fetch.requestPaused', async (paused) => {
    const { requestId, networkId = '', request, responseStatusCode: status, responseHeaders = [] } = paused;
    const chunks: Chunk[] = [];
    // Each of these fails once the page has given the request up. Playwright is then asked for the body.
    if (status && !isRedirect(status) && kindOfRequest({ ...request, type: 'fetch' }) === 'data') {
      onBody(request.method, request.url, chunks);
      if (isWhole(responseHeaders)) {
        const whole = await session.send('Fetch.getResponseBody', { requestId }).catch(() => undefined);
        if (whole) chunks.push(chunkOf(whole.body, whole.base64Encoded));
      } else {
        streams.set(networkId, chunks);
        if (eventSources.has(networkId)) chunks.push(chunkOf(''));
        else
          session.send('Network.streamResourceContent', { requestId: networkId }).then(
            ({ bufferedData }) => chunks.unshift(chunkOf(bufferedData)),
            () => {},
          );
      }
    }
    await session.send('Fetch.continueRequest', { requestId }).catch(() => {});
  });
  session.on(
    'Network.requestWillBeSent',
    ({ requestId, type }) => type === 'EventSource' && eventSources.add(requestId),
  );
  session.on('Network.dataReceived', ({ requestId, data }) => {
    if (data && !eventSources.has(requestId)) streams.get(requestId)?.push(chunkOf(data));
  });
  session.on('Network.eventSourceMessageReceived', (event) =>
    streams.get(event.requestId)?.push(chunkOf(eventText(event), false)),
  );

  const sockets = new Map<string, Entry>();
  session.on('Network.webSocketCreated', ({ requestId, url }) =>
    sockets.set(requestId, {
      startedDateTime: new Date().toISOString(),
      time: 0,
      request: { method: 'GET', url, headers: [] },
      response: { status: 0, headers: [], content: { size: 0, mimeType: '' } },
      _resourceType: 'websocket',
      _webSocketMessages: [],
    }),
  );
  session.on('Network.webSocketHandshakeResponseReceived', ({ requestId, response }) => {
    const entry = sockets.get(requestId);
    const headers = Object.entries(response.headers).map(([name, value]) => ({ name, value }));
    if (!entry || isDevServerProtocol(headerIn(headers, 'sec-websocket-protocol'))) return;
    entry.response.status = SWITCHING_PROTOCOLS;
    onSocket(entry);
  });
  session.on('Network.webSocketFrameError', ({ requestId, errorMessage }) => {
    const entry = sockets.get(requestId);
    if (entry?.response.status !== 0) return;
    entry.response._error = errorMessage;
    onSocket(entry);
  });
  for (const [event, type] of [
    ['Network.webSocketFrameSent', 'send'],
    ['Network.webSocketFrameReceived', 'receive'],
  ] as const) {
    session.on(event, ({ requestId, response: { opcode, payloadData: data } }) => {
      if (WEBPACK_GREETING.test(data)) sockets.delete(requestId);
      sockets.get(requestId)?._webSocketMessages?.push({ type, time: Date.now() / 1000, opcode, data });
    });
  }

  const patterns = (['XHR', 'Fetch'] as const).map((resourceType) => ({
    resourceType,
    requestStage: 'Response' as const,
  }));
  await Promise.all([
    session.send('Network.enable'),
    session.send('Network.setCacheDisabled', { cacheDisabled: true }),
    session.send('Fetch.enable', { patterns }),
  ]).catch(ignoreIfPageGone);
}
