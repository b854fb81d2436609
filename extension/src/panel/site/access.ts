// Which addresses can be recorded, and the host permissions that recording them takes.
import { browser } from 'wxt/browser';

/** Browsers let no extension into their stores. */
const STORES =
  /^https:\/\/(chromewebstore\.google\.com\/|chrome\.google\.com\/webstore|microsoftedge\.microsoft\.com\/addons)/;
const IP_ADDRESS = /^[\d.]+$|^\[/;

export function recordableUrl(address = ''): URL | undefined {
  return /^https?:/.test(address) && URL.canParse(address) && !STORES.test(address) ? new URL(address) : undefined;
}

/** An address as a person types it. With no scheme, a port or a local name means http. */
export function typedUrl(typed: string): URL | undefined {
  const address = typed.trim();
  if (/\s/.test(address)) return undefined;
  if (/^[a-z-]+:(?!\d)/i.test(address)) return recordableUrl(address);
  const isLocal = /^([^/]*:\d+|([^/]*\.)?localhost|[\d.]+)(\/|$)/i.test(address);
  return recordableUrl(`${isLocal ? 'http' : 'https'}://${address}`);
}

export function whyNotRecordable(address: string | undefined): string {
  if (address === undefined) {
    return 'Witness can’t see this tab. If it shows your app, click the Witness icon in the toolbar. The browser’s own pages can’t be recorded.';
  }
  if (STORES.test(address)) return 'The browser lets no extension into its store, so this page can’t be recorded.';
  if (address.startsWith('file:'))
    return 'A file on disk can’t be recorded. Serve its folder over HTTP, and open it from there.';
  return 'This is one of the browser’s own pages, which no extension may record.';
}

/** Both schemes and any port: that is how Chrome decides whose cookies an extension may see. */
const patternsOf = (host: string): string[] => [`http://${host}/*`, `https://${host}/*`];

/** A host and the domains above it, on which its cookies may be set. */
export function cookieHosts(host: string): string[] {
  if (IP_ADDRESS.test(host)) return [host];
  const labels = host.split('.');
  return [host, ...labels.slice(1, -1).map((_, index) => labels.slice(index + 1).join('.'))];
}

export const isAllowed = ({ protocol, hostname }: URL): Promise<boolean> =>
  browser.permissions.contains({ origins: [`${protocol}//${hostname}/*`] });

/** Chrome asks the person, once for a site. Call it straight from a click. */
export async function requireAccess(hosts: string[]): Promise<void> {
  if (await browser.permissions.request({ origins: hosts.flatMap(patternsOf) })) return;
  throw new Error(
    `Witness was not allowed on ${hosts.join(' and ')}, so it can’t see the page. Try again and choose Allow. What it records stays in this browser.`,
  );
}
