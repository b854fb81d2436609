// Keeps the history of edits until the browser closes. It may hold a value since marked as secret, so it is never on disk.
import { browser } from 'wxt/browser';
import type { Change } from '../recording/history.ts';

export const HISTORY_KEY = 'history';
/** Session storage holds 10 MB whatever the permissions, and a character may take three bytes. */
const MOST_CHARACTERS = 2_000_000;

export const parseHistory = (stored: unknown): Change[] =>
  JSON.parse((stored as string | undefined) ?? '[]') as Change[];

export const loadHistory = async (): Promise<Change[]> =>
  parseHistory((await browser.storage.session.get(HISTORY_KEY))[HISTORY_KEY]);

/** The oldest changes make room. */
export function saveHistory(history: Change[]): Promise<void> {
  let size = 0;
  const tooOld = history.findLastIndex((change) => (size += JSON.stringify(change).length) > MOST_CHARACTERS);
  return browser.storage.session.set({ [HISTORY_KEY]: JSON.stringify(history.slice(tooOld + 1)) });
}
