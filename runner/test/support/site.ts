// Serves test pages on loopback.
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { lookup } from 'mrmime';

export const html = (body: string): string =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><title>Test</title><body>${body}</body></html>`;

export interface Site {
  /** Without a slash at the end. */
  url: string;
  close(): Promise<void>;
}

/** A loopback server. Keys are paths such as `/index.html`; `routes` is read at every request, so it may be changed. */
export async function startSite(routes: Record<string, string | RequestListener>): Promise<Site> {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? '/', 'http://localhost');
    const route = routes[pathname] ?? routes[`${pathname}index.html`];
    if (typeof route === 'function') return route(request, response);
    const type = `${lookup(pathname) ?? 'text/html'}; charset=utf-8`;
    response.writeHead(route === undefined ? 404 : 200, { 'content-type': type, 'cache-control': 'no-store' });
    response.end(route ?? 'Not found');
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}

/** A loopback port on which nothing listens. */
export async function freePort(): Promise<number> {
  const site = await startSite({});
  await site.close();
  return Number(new URL(site.url).port);
}
