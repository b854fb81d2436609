// What a browser needs to be let in at an address: HTTP credentials, and leave to accept its certificate.
import { unescape } from 'node:querystring';
import type { BrowserContextOptions } from 'playwright-core';

export const HTTP_PASSWORD = 'WITNESS_HTTP_PASSWORD';
export const HTTP_USER = 'WITNESS_HTTP_USER';
export const LOOPBACK = /^((.+\.)?localhost|127(\.\d+){3}|\[::1\])$/;

export type Access = Pick<BrowserContextOptions, 'httpCredentials' | 'ignoreHTTPSErrors'>;

/**
 * `addresses` begin with the app's own. Credentials come from one of them, or else from the `WITNESS_*` variables, and
 * go to that origin alone. A dev server on this machine usually signs its own certificate, so that is accepted.
 */
export function accessTo(addresses: string[], variables: [string, string][], ignoreHttpsErrors = false): Access {
  const urls = addresses.flatMap((address) => URL.parse(address) ?? []);
  const [own] = urls;
  const valueOf = (wanted: string): string | undefined => variables.find(([name]) => name === wanted)?.[1];
  const written = urls.find(({ username, password }) => username || password);
  const [username, password] = written
    ? [unescape(written.username), unescape(written.password)]
    : [valueOf(HTTP_USER), valueOf(HTTP_PASSWORD)];
  const origin = (written ?? own)?.origin;
  return {
    httpCredentials:
      origin && (username || password) ? { username: username ?? '', password: password ?? '', origin } : undefined,
    ignoreHTTPSErrors: ignoreHttpsErrors || (own?.protocol === 'https:' && LOOPBACK.test(own.hostname)),
  };
}
