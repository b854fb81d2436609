// Launch options that keep a browser off every network but loopback.
import { type AddressInfo, createServer } from 'node:net';
import type { BrowserName } from '@witness/shared-schema';
import type { LaunchOptions } from 'playwright-core';

let refusingPort: Promise<number> | undefined;

/** Firefox contacts Mozilla as it starts and has no resolver rules, so it gets a proxy that drops connections. */
const openRefusingPort = (): Promise<number> =>
  new Promise((resolve) => {
    const server = createServer((socket) => socket.destroy()).unref();
    server.listen(0, '127.0.0.1', () => resolve((server.address() as AddressInfo).port));
  });

/** With `WITNESS_LOOPBACK_ONLY` set, as in Witness's own tests, Chromium and Firefox reach no other machine. */
export async function loopbackOptions(name: BrowserName): Promise<Pick<LaunchOptions, 'args' | 'firefoxUserPrefs'>> {
  if (!process.env.WITNESS_LOOPBACK_ONLY || name === 'webkit') return {};
  if (name === 'chromium') {
    return { args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost'] };
  }
  const port = await (refusingPort ??= openRefusingPort());
  return {
    firefoxUserPrefs: {
      'network.proxy.type': 1,
      'network.proxy.http': '127.0.0.1',
      'network.proxy.http_port': port,
      'network.proxy.ssl': '127.0.0.1',
      'network.proxy.ssl_port': port,
      'network.proxy.failover_direct': false,
      'network.proxy.allow_bypass': false,
      'network.dns.disabled': true,
      'network.trr.mode': 5,
    },
  };
}

/** The same limit, for a request that the runner sends by itself. */
export const isBlockedAsRemote = (url: string): boolean =>
  Boolean(process.env.WITNESS_LOOPBACK_ONLY) && !['127.0.0.1', 'localhost'].includes(new URL(url).hostname);
