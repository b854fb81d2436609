// Reads and clears a site's cookies and storage.
import { type Browser, browser } from 'wxt/browser';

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
}

/** Runs in the page, so it can use nothing from outside itself. */
async function readPage(): Promise<Omit<SiteState, 'cookies'>> {
  const itemsOf = (storage: Storage): Item[] =>
    Object.keys(storage).map((name) => ({ name, value: storage.getItem(name) ?? '' }));
  const controls = [...document.querySelectorAll('a, button, [role=menuitem]')];
  return {
    origin: location.origin,
    localStorage: itemsOf(localStorage),
    sessionStorage: itemsOf(sessionStorage),
    databases: (await indexedDB.databases()).flatMap(({ name }) => name ?? []),
    hasSignOut: controls.some(
      (control) => control.checkVisibility() && /^\s*(sign|log)[ -]?(out|off)\s*$/i.test(control.textContent),
    ),
  };
}

/** Runs in the page. An open database is deleted when the page reloads. */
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

export async function clearSiteState(tabId: number, { cookies }: SiteState): Promise<void> {
  await browser.scripting.executeScript({ target: { tabId }, func: clearPage });
  for (const cookie of cookies) {
    const { name, secure, path, storeId, partitionKey } = cookie;
    await browser.cookies.remove({
      name,
      storeId,
      partitionKey,
      url: `${secure ? 'https' : 'http'}://${bareDomain(cookie)}${path}`,
    });
  }
}
