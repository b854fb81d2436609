// Serves an app from memory, as an HTTP proxy that knows one origin and forwards nothing.
// With no listener for CONNECT, Node hangs up on HTTPS, WebSockets and every other tunnel.
import { EventEmitter, once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { lookup } from 'mrmime';
import { type App, ENTRY } from '../static-app.ts';
import type { Route } from '../tasks.ts';

/** The specs' `base`. It is a secure context, and the same in every run, so no port ends up in a prompt or a record. */
export const ORIGIN = 'http://app.localhost';

/** For an app that makes no next request until it has its answer. Well under the 30 s for which a step waits. */
const MAX_HOLD_MS = 15_000;

export interface AppServer {
  port: number;
  close(): Promise<void>;
}

/** Calls `send` when the route's answer is due, unless the page has hung up. `calls` tells of each request to the API. */
function whenDue({ held, delay }: Route, calls: EventEmitter, response: ServerResponse, send: () => void): void {
  let timer: NodeJS.Timeout | undefined;
  const forget = (): void => {
    clearTimeout(timer);
    calls.off('call', release);
  };
  const release = (): void => {
    forget();
    timer = setTimeout(send, delay);
  };
  response.once('close', forget);
  calls.emit('call');
  if (!held) return release();
  timer = setTimeout(release, MAX_HOLD_MS);
  calls.once('call', release);
}

function answer(app: App, api: Route[], calls: EventEmitter, request: IncomingMessage, response: ServerResponse): void {
  const send = (status: number, type: string, body: string): void =>
    void response
      .writeHead(status, { 'content-type': `${type}; charset=utf-8`, 'cache-control': 'no-store' })
      .end(body);
  const { origin, pathname, searchParams } = new URL(request.url ?? '');
  if (origin !== ORIGIN) return send(403, 'text/plain', 'An app in the arena can reach only its own origin.');
  if (request.method !== 'GET' && request.method !== 'HEAD') return send(405, 'text/plain', 'Method not allowed');

  const route = api.find(
    ({ path, query }) =>
      path === pathname && Object.entries(query).every(([name, value]) => searchParams.get(name) === value),
  );
  if (route) {
    return whenDue(route, calls, response, () => send(route.status, 'application/json', JSON.stringify(route.body)));
  }
  const path = decodeURIComponent(pathname.endsWith('/') ? pathname + ENTRY : pathname).slice(1);
  if (Object.hasOwn(app, path)) send(200, lookup(path) ?? 'text/plain', app[path] ?? '');
  else send(404, 'text/plain', 'Not found');
}

export async function serveApp(app: App, api: Route[]): Promise<AppServer> {
  const calls = new EventEmitter();
  const server = createServer((request, response) => {
    try {
      answer(app, api, calls, request, response);
    } catch {
      response.writeHead(400).end();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    close: () => new Promise((done) => server.close(() => done()).closeAllConnections()),
  };
}
