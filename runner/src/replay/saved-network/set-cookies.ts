// Sets a saved response's cookies in a browser that ignores the Set-Cookie header of a response from a route.
import type { BrowserContext } from 'playwright-core';

/** `header` has a cookie a line, each with its lifetime as Max-Age. */
export async function setCookies(context: BrowserContext, header: string, url: string): Promise<void> {
  const { hostname, pathname } = new URL(url);
  for (const line of header.split('\n')) {
    const [, name = '', value = ''] = /^([^=;]*)=([^;]*)/.exec(line) ?? [];
    const attribute = (wanted: string): string | undefined =>
      new RegExp(`;\\s*${wanted}=?([^;]*)`, 'i').exec(line)?.[1];
    const path = attribute('path') ?? (pathname.replace(/\/[^/]*$/, '') || '/');
    const cookie = { name, domain: attribute('domain')?.replace(/^\.?/, '.') ?? hostname, path };
    const seconds = Number(attribute('max-age'));
    const expires = seconds ? Math.round(Date.now() / 1000) + seconds : undefined;
    const flags = { httpOnly: attribute('httponly') !== undefined, secure: attribute('secure') !== undefined };
    await (seconds <= 0 ? context.clearCookies(cookie) : context.addCookies([{ ...cookie, ...flags, value, expires }]));
  }
}
