// Gives an app a Chromium of its own, which can reach only that app and its API.
import { type BrowserPool, createBrowserPool } from 'witness-verify';
import type { App } from '../static-app.ts';
import type { Route } from '../tasks.ts';
import { serveApp } from './app-server.ts';

const PROXY_NAME = 'proxy.localhost';

/** These act in the browser's network service, so they hold for workers, popups and prefetches as for the page. */
const isolationArgs = (port: number): string[] => [
  `--proxy-server=http://${PROXY_NAME}:${port}`,
  // Loopback is otherwise exempt from a proxy.
  '--proxy-bypass-list=<-loopback>',
  // Whatever goes round the proxy finds no host, even by number, and no name is ever looked up.
  `--host-resolver-rules=MAP ${PROXY_NAME} 127.0.0.1, MAP * ~NOTFOUND`,
  // WebRTC sends UDP by itself. The headless shell reads the first flag, and a full Chromium the second.
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
];

export async function withIsolatedApp<Result>(
  app: App,
  api: Route[],
  use: (pool: BrowserPool) => Promise<Result>,
): Promise<Result> {
  const server = await serveApp(app, api);
  const pool = createBrowserPool({ args: isolationArgs(server.port) });
  try {
    return await use(pool);
  } finally {
    await pool.close();
    await server.close();
  }
}
