// The extension's toolbar icon.
import { browser } from 'wxt/browser';
import { loadSession, SESSION_KEY, type Session } from './session.ts';

/** Tells an open panel to look at the active tab again: the click has let Witness see its address. */
export const TOOLBAR_CLICKED = 'toolbarClickedAt';

const LOOKS = {
  idle: { icon: '', badge: '', title: 'Witness' },
  recording: { icon: 'recording-', badge: 'REC', title: 'Witness is recording' },
  paused: { icon: '', badge: 'II', title: 'Witness is paused' },
};

const lookOf = (session?: Session): keyof typeof LOOKS =>
  session ? (session.paused ? 'paused' : 'recording') : 'idle';

function show(look: keyof typeof LOOKS): void {
  const { icon, badge, title } = LOOKS[look];
  void browser.action.setIcon({ path: { 16: `/icon/${icon}16.png`, 32: `/icon/${icon}32.png` } });
  void browser.action.setBadgeText({ text: badge });
  void browser.action.setTitle({ title });
}

/** The toolbar icon opens the panel, and says when a recording is running. */
export function runToolbar(): void {
  // Not `openPanelOnActionClick`, which opens the panel without granting `activeTab`.
  browser.action.onClicked.addListener(({ windowId }) => {
    void browser.sidePanel.open({ windowId });
    void browser.storage.session.set({ [TOOLBAR_CLICKED]: Date.now() });
  });
  browser.storage.session.onChanged.addListener(({ [SESSION_KEY]: change }) => {
    const [before, now] = [change?.oldValue, change?.newValue].map((session) => lookOf(session as Session));
    if (now && now !== before) show(now);
  });
  void loadSession().then((session) => show(lookOf(session)));
}
