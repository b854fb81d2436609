// Follows the active tab, and whether Witness is allowed on its site.
import { useEffect, useState } from 'preact/hooks';
import { browser } from 'wxt/browser';
import { TOOLBAR_CLICKED } from '../worker/toolbar.ts';
import { isAllowed, recordableUrl } from './site/access.ts';

export interface ActiveTab {
  id: number;
  /** Chrome shows it only on an allowed site, or after a click on the toolbar icon. */
  address?: string;
  /** The address, when it is one that can be recorded. */
  url?: URL;
  isAllowed: boolean;
}

async function readActiveTab(): Promise<ActiveTab | undefined> {
  const [tab] = await browser.tabs.query({ active: true, currentWindow: true });
  if (tab?.id === undefined) return undefined;
  const url = recordableUrl(tab.url);
  return { id: tab.id, address: tab.url, url, isAllowed: url !== undefined && (await isAllowed(url)) };
}

export function useActiveTab(): ActiveTab | undefined {
  const [tab, setTab] = useState<ActiveTab>();
  useEffect(() => {
    let latest: Promise<unknown> = Promise.resolve();
    const look = (): void => void (latest = latest.then(readActiveTab).then(setTab, () => {}));
    const lookAfterClick = (changes: object): void => void (TOOLBAR_CLICKED in changes && look());
    const { tabs, permissions, storage } = browser;
    const events = [tabs.onActivated, tabs.onUpdated, permissions.onAdded, permissions.onRemoved];
    for (const event of events) event.addListener(look);
    storage.session.onChanged.addListener(lookAfterClick);
    look();
    return () => {
      for (const event of events) event.removeListener(look);
      storage.session.onChanged.removeListener(lookAfterClick);
    };
  }, []);
  return tab;
}
