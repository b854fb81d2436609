// The state of the recording in progress: its tabs and their frames.
import type { Departure } from '@witness/shared-schema/claims';
import { browser } from 'wxt/browser';
import type { TabHistory } from '../recording/navigation.ts';

export const SESSION_KEY = 'session';

export interface RecordedTab {
  id: number;
  history: TabHistory;
  /** When its page last began to navigate or close by itself, or the tab was opened by a page. */
  leavingAt?: number;
  /** What its last page said as it left. */
  departure?: Departure;
  /** Digests of the words on its page before it was reloaded. A page that is reloaded too soon to be read tells none. */
  beforeReload?: string[];
  /** Whether the page that it is loading has said hello. One that doesn't is on a site that isn't allowed. */
  isHeard: boolean;
  isClosed?: boolean;
  /** By document: its frame's id, and the selectors that lead to it. */
  frames: Record<string, { frameId: number; selectors: string[] }>;
}

/** The recording in progress. It is kept in session storage, because the worker may be stopped at any moment. */
export interface Session {
  recordingId: string;
  paused: boolean;
  /** A program drives the page, and some of its input is not trusted input. */
  driven: boolean;
  /** The browser was opened for this recording, so whatever is done in it is meant to be recorded. */
  ownsBrowser?: boolean;
  /** The next page is opened by its address, whatever brought it: recording has just begun, or begun again. */
  isStarting: boolean;
  /** A step's `tab` is the index here. */
  tabs: RecordedTab[];
  /** Tabs that a gesture opened, which are numbered once they have a page. */
  spawned: number[];
}

export const newTab = (id: number): RecordedTab => ({
  id,
  history: { keys: [], at: -1 },
  isHeard: false,
  frames: {},
});

export async function loadSession(): Promise<Session | undefined> {
  return (await browser.storage.session.get(SESSION_KEY))[SESSION_KEY] as Session | undefined;
}

export const saveSession = (session: Session | undefined): Promise<void> =>
  session ? browser.storage.session.set({ [SESSION_KEY]: session }) : browser.storage.session.remove(SESSION_KEY);
