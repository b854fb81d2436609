// Starts or continues a recording from the panel.
import { fileStem } from '@witness/shared-schema';
import { browser } from 'wxt/browser';
import { emptyRecording, type Recording } from '../../recording/model.ts';
import { endsSignedIn } from '../../recording/signed-in.ts';
import { deleteRecording, saveRecording } from '../../recording/storage.ts';
import { ask } from '../commands.ts';
import { download } from '../files.ts';
import type { ActiveTab } from '../use-active-tab.ts';
import { cookieHosts, recordableUrl, requireAccess } from './access.ts';
import { type SiteStorage, describeSiteStorage, formatStorageState, seemsSignedIn } from './sign-in.ts';
import { clearSiteState, readSiteState, type SiteState } from './site-state.ts';
import { loadInTab, openTab, whenLoaded } from './tab-loading.ts';

/** A tab that is ready to be recorded. With `siteStorage` or `isSignedOut`, the person has a choice to make first. */
export interface Start {
  tabId: number;
  url: URL;
  siteStorage?: SiteStorage;
  /** The recording that goes on. */
  recordingId?: string;
  /** Its replay is signed in by now, and the browser is not. */
  isSignedOut?: boolean;
}

export type SiteStorageChoice = 'clear' | 'save' | 'ignore';

export const stateFileOf = ({ host }: URL): string => `${fileStem(host, 'site')}.auth.json`;

async function requireSiteState(tabId: number, { host }: URL): Promise<SiteState> {
  // A page that was being replaced just then gives no answer, but the next one will.
  const state = (await readSiteState(tabId)) ?? (await whenLoaded(tabId).then(() => readSiteState(tabId)));
  if (!state)
    throw new Error(`Witness can’t read ${host}. Check that the app is running and its page loads, then try again.`);
  return state;
}

/** Gets permission to record a site, opens it unless `tabId` shows it, and looks for what a replay would lack. */
export async function prepare(url: URL, tabId?: number): Promise<Start> {
  await requireAccess([url.hostname]);
  const id = tabId ?? (await openTab(url));
  return { tabId: id, url, siteStorage: describeSiteStorage(await requireSiteState(id, url)) };
}

export async function begin({ tabId, url, recordingId }: Start, choice: SiteStorageChoice = 'ignore'): Promise<void> {
  const recording = emptyRecording(crypto.randomUUID(), Date.now());
  let address: string | undefined;
  if (choice !== 'ignore') {
    await requireAccess(cookieHosts(url.hostname));
    const state = await readSiteState(tabId);
    if (state?.origin !== url.origin) throw new Error(`The tab has left ${url.host}. Go back to it, and try again.`);
    if (choice === 'clear') {
      address = (await browser.tabs.get(tabId)).url;
      await clearSiteState(tabId, url);
    } else {
      recording.settings.storageState = stateFileOf(url);
      download(stateFileOf(url), formatStorageState(state));
    }
  }
  if (recordingId) return void (await ask({ command: 'start', tabId, recordingId, url: address }));
  await saveRecording(recording);
  await ask({ command: 'start', tabId, recordingId: recording.id, url: address }).catch(async (error: Error) => {
    await deleteRecording(recording.id);
    throw error;
  });
}

/** Where a recording's app is, if it says. */
export function siteOf({ settings, entries }: Recording): URL | undefined {
  const first = entries[0]?.step;
  return recordableUrl(settings.base ?? (first?.action === 'goto' ? first.url : undefined));
}

/**
 * Takes the active tab if it shows the recording's app, and otherwise a new one. Looks whether the browser is signed in
 * as a replay will be at that point.
 */
export async function prepareToContinue(recording: Recording, tab?: ActiveTab): Promise<Start> {
  const site = siteOf(recording) ?? tab?.url;
  if (!site) throw new Error('This spec does not say where its app runs. Open the app in this tab, then continue.');
  await requireAccess([site.hostname]);
  const opened = recording.entries.findLast(({ step }) => step.action === 'goto')?.step;
  const path = opened?.action === 'goto' ? opened.path : undefined;
  const page = (path && recordableUrl(site.href.replace(/\/$/, '') + path)) || site;
  const tabId = tab?.url?.origin === site.origin ? tab.id : await openTab(page);
  const start = { tabId, url: site, recordingId: recording.id };
  if (endsSignedIn(recording)) {
    // The page may be from before the sign-in ended.
    if (tabId === tab?.id) await loadInTab(tabId, () => browser.tabs.reload(tabId));
    // A page that can't be read is most often the sign-in page of another site.
    const state = await readSiteState(tabId);
    return { ...start, isSignedOut: !state || !seemsSignedIn(state) };
  }
  const state = await requireSiteState(tabId, site);
  return { ...start, siteStorage: seemsSignedIn(state) ? describeSiteStorage(state) : undefined };
}
