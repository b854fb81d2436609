// Opens pages in tabs, and waits for them to load.
import { browser } from 'wxt/browser';
import { giveUpAfter } from '../../worker/frames.ts';

/** A page that is still loading after this long is taken as it is. */
const LOADING_LIMIT_MS = 10_000;

export function whenLoaded(tabId: number): Promise<unknown> {
  const loaded = browser.scripting.executeScript({ target: { tabId }, func: () => true }).catch(() => {});
  return Promise.race([loaded, giveUpAfter(LOADING_LIMIT_MS)]);
}

/** In a new tab, so that whatever the person had open stays. */
export async function openTab(url: URL): Promise<number> {
  const { id } = await browser.tabs.create({ url: url.href });
  if (id === undefined) throw new Error(`The browser could not open ${url.href}.`);
  await whenLoaded(id);
  return id;
}

/** Waits for the page that `navigate` brings into the tab. */
export async function loadInTab(tabId: number, navigate: () => Promise<unknown>): Promise<void> {
  let isLoading = false;
  let follow!: (id: number, change: { status?: string }) => void;
  const loaded = new Promise<void>((resolve) => {
    follow = (id, { status }) => {
      if (id === tabId && status === 'loading') isLoading = true;
      if (id === tabId && status === 'complete' && isLoading) resolve();
    };
  });
  browser.tabs.onUpdated.addListener(follow);
  try {
    await navigate();
    await Promise.race([loaded, giveUpAfter(LOADING_LIMIT_MS)]);
  } finally {
    browser.tabs.onUpdated.removeListener(follow);
  }
}
