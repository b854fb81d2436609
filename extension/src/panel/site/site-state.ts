// Reads and clears a site's cookies and storage.
import { type Browser, browser } from 'wxt/browser';
import { loadInTab } from './tab-loading.ts';

type Item = { name: string; value: string };

/** What the browser holds for a site, which a replay will start without. */
export interface SiteState {
  origin: string;
  cookies: Browser.cookies.Cookie[];
  localStorage: Item[];
  sessionStorage: Item[];
  databases: string[];
  /** The page offers to sign out. */
  hasSignOut: boolean;
  /** The page asks for a password, or offers to sign in. */
  hasSignIn: boolean;
}

/** Runs in the page, so it can use nothing from outside itself. */
async function readPage(): Promise<Omit<SiteState, 'cookies'>> {
  const itemsOf = (storage: Storage): Item[] =>
    Object.keys(storage).map((name) => ({ name, value: storage.getItem(name) ?? '' }));
  const controls = [...document.querySelectorAll('a, button, [role=menuitem]')];
  const offers = (words: RegExp): boolean =>
    controls.some((control) => control.checkVisibility() && words.test(control.textContent));
  return {
    origin: location.origin,
    localStorage: itemsOf(localStorage),
    sessionStorage: itemsOf(sessionStorage),
    databases: (await indexedDB.databases()).flatMap(({ name }) => name ?? []),
    hasSignOut: offers(/^\s*(sign|log)[ -]?(out|off)\s*$/i),
    hasSignIn:
      offers(/^\s*(sign|log)[ -]?(in|on)\s*$/i) ||
      [...document.querySelectorAll('[type=password]')].some((field) => field.checkVisibility()),
  };
}

/** Runs in the page. Goes to an empty page of the same origin, so that the app has written whatever it writes as it leaves. */
function leaveApp(): void {
  location.replace(URL.createObjectURL(new Blob(['<title>Starting clean</title>'], { type: 'text/html' })));
}

/** Runs in that empty page. */
async function clearPage(): Promise<void> {
  localStorage.clear();
  sessionStorage.clear();
  for (const { name } of await indexedDB.databases()) if (name) indexedDB.deleteDatabase(name);
}

const bareDomain = ({ domain }: Browser.cookies.Cookie): string => domain.replace(/^\./, '');

/** On every path, partitioned ones too. */
async function cookiesOf({ hostname }: URL): Promise<Browser.cookies.Cookie[]> {
  const all = await browser.cookies.getAll({ partitionKey: {} });
  return all.filter(
    (cookie) => hostname === bareDomain(cookie) || (!cookie.hostOnly && hostname.endsWith(`.${bareDomain(cookie)}`)),
  );
}

/** Undefined when the page can't be read, as when it failed to load. */
export async function readSiteState(tabId: number): Promise<SiteState | undefined> {
  const [frame] = await browser.scripting
    .executeScript({ target: { tabId }, func: readPage, injectImmediately: true })
    .catch(() => []);
  const page = frame?.result;
  return page ? { ...page, cookies: await cookiesOf(new URL(page.origin)) } : undefined;
}

/** Leaves the tab on an empty page. */
export async function clearSiteState(tabId: number, url: URL): Promise<void> {
  await loadInTab(tabId, () => browser.scripting.executeScript({ target: { tabId }, func: leaveApp }));
  const [frame] = await browser.scripting.executeScript({ target: { tabId }, func: () => location.protocol });
  if (frame?.result !== 'blob:')
    throw new Error('The page would not be left, so nothing was deleted. Try again, and choose Leave.');
  await browser.scripting.executeScript({ target: { tabId }, func: clearPage });
  for (const cookie of await cookiesOf(url)) {
    const { name, secure, path, storeId, partitionKey } = cookie;
    await browser.cookies.remove({
      name,
      storeId,
      partitionKey,
      url: `${secure ? 'https' : 'http'}://${bareDomain(cookie)}${path}`,
    });
  }
}
