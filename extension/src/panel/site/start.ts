// Starts or continues a recording from the panel.
import { browser } from 'wxt/browser';
import { emptyRecording, type Recording } from '../../recording/model.ts';
import { deleteRecording, saveRecording } from '../../recording/storage.ts';
import { giveUpAfter } from '../../worker/frames.ts';
import { ask } from '../commands.ts';
import { download, fileStem } from '../files.ts';
import type { ActiveTab } from '../use-active-tab.ts';
import { cookieHosts, recordableUrl, requireAccess } from './access.ts';
import { type SiteStorage, describeSiteStorage, formatStorageState } from './sign-in.ts';
import { clearSiteState, readSiteState } from './site-state.ts';

/** A page that is still loading after this long is recorded as it is. */
const LOADING_LIMIT_MS = 10_000;

/** A tab that is ready to be recorded. With `siteStorage`, the person has a choice to make first. */
export interface Start {
  tabId: number;
  url: URL;
  siteStorage?: SiteStorage;
}

export type SiteStorageChoice = 'clear' | 'save' | 'ignore';

export const stateFileOf = ({ host }: URL): string => `${fileStem(host, 'site')}.auth.json`;

function whenLoaded(tabId: number): Promise<unknown> {
  const loaded = browser.scripting.executeScript({ target: { tabId }, func: () => true }).catch(() => {});
  return Promise.race([loaded, giveUpAfter(LOADING_LIMIT_MS)]);
}

/** In a new tab, so that whatever the person had open stays. */
async function openTab(url: URL): Promise<number> {
  const { id } = await browser.tabs.create({ url: url.href });
  if (id === undefined) throw new Error(`The browser could not open ${url.href}.`);
  await whenLoaded(id);
  return id;
}

/** Gets permission to record a site, opens it unless `tabId` shows it, and looks for what a replay would lack. */
export async function prepare(url: URL, tabId?: number): Promise<Start> {
  await requireAccess([url.hostname]);
  const id = tabId ?? (await openTab(url));
  // A page that was being replaced just then gives no answer, but the next one will.
  const state = (await readSiteState(id)) ?? (await whenLoaded(id).then(() => readSiteState(id)));
  if (!state)
    throw new Error(
      `Witness can’t read ${url.host}. Check that the app is running and its page loads, then try again.`,
    );
  return { tabId: id, url, siteStorage: describeSiteStorage(state) };
}

export async function begin({ tabId, url }: Start, choice: SiteStorageChoice = 'ignore'): Promise<void> {
  const recording = emptyRecording(crypto.randomUUID(), Date.now());
  if (choice !== 'ignore') {
    await requireAccess(cookieHosts(url.hostname));
    const state = await readSiteState(tabId);
    if (state?.origin !== url.origin) throw new Error(`The tab has left ${url.host}. Go back to it, and try again.`);
    if (choice === 'clear') await clearSiteState(tabId, state);
    else {
      recording.settings.storageState = stateFileOf(url);
      download(stateFileOf(url), formatStorageState(state));
    }
  }
  await saveRecording(recording);
  await ask({ command: 'start', tabId, recordingId: recording.id }).catch(async (error: Error) => {
    await deleteRecording(recording.id);
    throw error;
  });
}

/** Where a recording's app is, if it says. */
export function siteOf({ settings, entries }: Recording): URL | undefined {
  const first = entries[0]?.step;
  return recordableUrl(settings.base ?? (first?.action === 'goto' ? first.url : undefined));
}

/** Goes on in the active tab if it shows the recording's app, and otherwise in a new one. */
export async function continueRecording(recording: Recording, tab?: ActiveTab): Promise<void> {
  const site = siteOf(recording) ?? tab?.url;
  if (!site) throw new Error('This spec does not say where its app runs. Open the app in this tab, then continue.');
  await requireAccess([site.hostname]);
  const opened = recording.entries.findLast(({ step }) => step.action === 'goto')?.step;
  const path = opened?.action === 'goto' ? opened.path : undefined;
  const page = (path && recordableUrl(site.href.replace(/\/$/, '') + path)) || site;
  const tabId = tab?.url?.origin === site.origin ? tab.id : await openTab(page);
  await ask({ command: 'start', tabId, recordingId: recording.id });
}
