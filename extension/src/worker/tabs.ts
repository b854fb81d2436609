// Follows the recorded tabs as they open, load and close.
import { browser } from 'wxt/browser';
import { addWarning, dropLastChecks } from '../recording/reduce.ts';
import { addBrowserSteps, lastGestureOf } from './navigations.ts';
import { stop } from './control.ts';
import { giveUpAfter } from './frames.ts';
import { registerScripts } from './scripts.ts';
import { newTab } from './session.ts';
import { type Live, withLive } from './state.ts';

/** A tab that opens or closes this soon after a gesture does so because of it. */
const CAUSED_WITHIN_MS = 2000;

/** A page that shows a dialog runs no script, and the queue must not wait for it. A refusal comes at once. */
const REFUSAL_LIMIT_MS = 1000;

const isCaused = ({ recording }: Live): boolean => Date.now() - lastGestureOf(recording) < CAUSED_WITHIN_MS;

const canRunScript = (tabId: number): Promise<boolean> =>
  browser.scripting.executeScript({ target: { tabId }, func: () => true }).then(
    () => true,
    ({ message }: Error) =>
      !/permission|cannot access|cannot be scripted/i.test(message) || message.includes('about:blank'),
  );

const isAllowed = async (tabId: number): Promise<boolean> =>
  (await Promise.race([canRunScript(tabId), giveUpAfter(REFUSAL_LIMIT_MS)])) ?? true;

/** Follows the recorded tabs as they open, load and close. Call it as the worker starts, so that events wake it. */
export function followTabs(): void {
  browser.tabs.onCreated.addListener(({ id, openerTabId, pendingUrl }) => {
    void withLive((live) => {
      const { tabs, spawned } = live.session;
      const isByPage =
        isCaused(live) && tabs.some((tab) => tab.id === openerTabId) && !pendingUrl?.startsWith('chrome');
      if (id !== undefined && isByPage) spawned.push(id);
    });
  });

  browser.tabs.onUpdated.addListener((id, { status }) => {
    if (status !== 'complete') return;
    void withLive(async (live) => {
      const { tabs, spawned, paused } = live.session;
      const isKnown = tabs.some((tab) => tab.id === id);
      if (paused || !(isKnown || spawned.includes(id)) || (await isAllowed(id))) return;
      // Numbered all the same, as a replay will.
      if (!isKnown) tabs.push(newTab(id));
      const message =
        'A tab went to a site on which Witness is not allowed, so nothing there is recorded. Allow that site, and record again.';
      live.recording = addWarning(live.recording, { kind: 'unreplayable', message });
    });
  });

  browser.tabs.onRemoved.addListener(async (id) => {
    const isOver = await withLive((live) => {
      const { tabs, paused } = live.session;
      const tab = tabs.find((recorded) => recorded.id === id);
      if (!tab) return false;
      tab.isClosed = true;
      if (tabs.every(({ isClosed, isHeard }) => isClosed || !isHeard)) return true;
      if (tab.leavingAt && tab.isHeard) live.recording = dropLastChecks(live.recording, `${tabs.indexOf(tab)}/`);
      else if (!paused && tab.isHeard) addBrowserSteps(live, tab, [{ action: 'close_tab' }]);
      return false;
    });
    if (isOver) await stop();
  });

  browser.permissions.onAdded.addListener(() => void withLive(registerScripts));
}
