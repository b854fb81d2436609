// Serves an app on loopback, and applies an edit to its responses.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import { type AddressInfo, connect, type Socket } from 'node:net';
import { extname } from 'node:path';
import { lookup } from 'mrmime';
import type { Edit, RunningApp } from './subject.ts';

export const LOOPBACK = '127.0.0.1';

export interface Reply {
  status: number;
  headers?: OutgoingHttpHeaders;
  body: Buffer | string;
}

export interface SiteOptions {
  port: number;
  edit?: Edit;
  answer(url: URL, request: IncomingMessage): Promise<Reply>;
  /** The loopback port that WebSockets are passed on to. */
  socketsTo?: number;
}

/** A file's content as a reply; without content, a 404. */
export function fileReply(path: string, body: Buffer | string | undefined): Reply {
  if (body === undefined) return { status: 404, body: 'not found' };
  return { status: 200, headers: { 'content-type': lookup(extname(path) || '.html') }, body };
}

/** Ports that are free now, all different. */
export async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, LOOPBACK));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

function proxyWebSocket({ method, url, headers }: IncomingMessage, socket: Socket, head: Buffer, port: number): void {
  const behind = connect(port, LOOPBACK);
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${String(value)}\r\n`);
  behind.write(`${method} ${url} HTTP/1.1\r\n${lines.join('')}\r\n`);
  behind.write(head);
  socket.pipe(behind).pipe(socket);
  behind.on('error', () => socket.destroy());
  socket.on('close', () => behind.destroy());
}

export async function startSite(options: SiteOptions): Promise<RunningApp> {
  const { port, edit, socketsTo } = options;
  const origin = `http://${LOOPBACK}:${port}`;
  const sockets = new Set<Socket>();
  let wasEdited = false;
  const server = createServer(async (request, response) => {
    const url = new URL(request.url ?? '/', origin);
    const reply = await options.answer(url, request).catch((error): Reply => ({ status: 500, body: String(error) }));
    if (edit?.path === url.pathname && reply.body.includes(edit.find)) {
      reply.body = reply.body.toString().replaceAll(edit.find, () => edit.replace);
      wasEdited = true;
    }
    const { 'transfer-encoding': _chunked, ...headers } = reply.headers ?? {};
    const fresh = { 'content-length': Buffer.byteLength(reply.body), 'cache-control': 'no-store' };
    response.writeHead(reply.status, { ...headers, ...fresh }).end(reply.body);
  });
  server.on('connection', (socket) => sockets.add(socket.on('error', () => socket.destroy())));
  if (socketsTo)
    server.on('upgrade', (request, socket, head) => proxyWebSocket(request, socket as Socket, head, socketsTo));
  await once(server.listen(port, LOOPBACK), 'listening');
  return {
    url: origin,
    wasEdited: () => wasEdited,
    async close() {
      const closed = once(server.close(), 'close');
      for (const socket of sockets) socket.destroy();
      await closed;
    },
  };
}
