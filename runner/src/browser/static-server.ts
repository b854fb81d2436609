// The HTTP server behind a spec's `serve`.
import { createReadStream } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { isAbsolute, join, relative } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { mimeTypeOf } from '../support/mime-type.ts';

export interface StaticServer {
  url: string;
  close(): Promise<void>;
}

interface Entry {
  path: string;
  size: number;
  isFolder: boolean;
}

const LOOPBACK_HOST = /^(127\.0\.0\.1|(.+\.)?localhost)(:\d+)?$/;

/** Whether a segment of the path begins with a dot, which includes `..`. */
const hasDotPart = (path: string): boolean => path.split(/[\\/]/).some((part) => part.startsWith('.'));

/** Judged by where the path really leads, so that a link can't reach outside or to a dot-file. */
async function entryAt(root: string, pathname: string): Promise<Entry | undefined> {
  try {
    const path = await realpath(join(root, pathname));
    const inside = relative(root, path);
    if (hasDotPart(pathname) || hasDotPart(inside) || isAbsolute(inside)) return undefined;
    const stats = await stat(path);
    return stats.isFile() || stats.isDirectory()
      ? { path, size: stats.size, isFolder: stats.isDirectory() }
      : undefined;
  } catch {
    return undefined;
  }
}

/** A page that names its own encoding keeps it; any other is read as UTF-8. */
async function contentTypeOf(path: string): Promise<string> {
  const type = mimeTypeOf(path);
  if (type === 'text/html') {
    const [head = ''] = await createReadStream(path, { end: 1023, encoding: 'latin1' }).toArray();
    if (/<meta[^>]+charset/i.test(head)) return type;
  }
  return type.startsWith('text/') ? `${type}; charset=utf-8` : type;
}

async function send({ path, size }: Entry, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const [, from, to] = /^bytes=(\d+)-(\d*)$/.exec(request.headers.range ?? '') ?? [];
  const [start, end] = [Number(from ?? 0), Math.min(to ? Number(to) : Infinity, size - 1)];
  if (from && start > end) return void response.writeHead(416, { 'content-range': `bytes */${size}` }).end();
  response.writeHead(from ? 206 : 200, {
    'content-type': await contentTypeOf(path),
    'content-length': end - start + 1,
    'accept-ranges': 'bytes',
    'cache-control': 'no-cache',
    ...(from && { 'content-range': `bytes ${start}-${end}/${size}` }),
  });
  if (request.method === 'HEAD' || size === 0) response.end();
  else await pipeline(createReadStream(path, { start, end }), response);
}

async function answer(root: string, spa: boolean, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const refuse = (status: number, words: string): void =>
    void response.writeHead(status, { 'content-type': 'text/plain' }).end(words);
  // Another site could otherwise read the folder by pointing its own name at this machine.
  if (!LOOPBACK_HOST.test(request.headers.host ?? '')) return refuse(403, 'Forbidden');
  if (request.method !== 'GET' && request.method !== 'HEAD') return refuse(405, 'Method not allowed');
  const url = new URL(`http://localhost${request.url}`);
  const pathname = decodeURIComponent(url.pathname);
  let entry = await entryAt(root, pathname);
  if (entry?.isFolder && !pathname.endsWith('/')) {
    return void response.writeHead(302, { location: `${url.pathname.replace(/^\/+/, '/')}/${url.search}` }).end();
  }
  if (entry?.isFolder) entry = await entryAt(root, `${pathname}index.html`);
  // A missing script or picture must stay a 404, or the app's own fault would be hidden.
  if (!entry && spa && request.headers.accept?.includes('text/html')) entry = await entryAt(root, 'index.html');
  return entry && !entry.isFolder ? send(entry, request, response) : refuse(404, 'Not found');
}

/** Serves a folder on a free loopback port: nothing outside it, and no dot-files. */
export async function serveFolder(folder: string, { spa = false } = {}): Promise<StaticServer> {
  const root = await realpath(folder);
  if (!(await stat(root)).isDirectory()) throw new Error(`${folder} is not a folder`);
  const server = createServer((request, response) => {
    answer(root, spa, request, response).catch(() => {
      if (response.headersSent) response.destroy();
      else response.writeHead(400).end();
    });
  });
  await new Promise<void>((resolve, reject) => server.once('error', reject).listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
