// Waits until a page has its responses and has stopped changing: the waits that a careful user would write into a test.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page, Request } from 'playwright/test';

/** For a page that never stops. */
const SETTLE_LIMIT_MS = 3000;
const POLL_MS = 20;

/** Runs in the page. */
function msSinceChange(): number {
  const state = window as { changedAt?: number };
  if (state.changedAt === undefined) {
    const note = (): number => (state.changedAt = performance.now());
    new MutationObserver(note).observe(document, {
      subtree: true,
      childList: true,
      attributes: true,
      characterData: true,
    });
    note();
  }
  return document.readyState === 'complete' ? performance.now() - state.changedAt! : 0;
}

/** Call it before the page loads. The function that it returns waits for `quiet` ms without a request or a change. */
export function settlerOf(page: Page, quiet: number): () => Promise<void> {
  const pending = new Set<Request>();
  page.on('request', (request) => pending.add(request));
  page.on('requestfailed', (request) => pending.delete(request));
  // Not `requestfinished`, which never comes for a stream of events.
  page.on('response', (response) => pending.delete(response.request()));
  // The call fails while a navigation replaces the document.
  const isQuiet = async (): Promise<boolean> =>
    (await page.evaluate(msSinceChange).catch(() => 0)) >= quiet && pending.size === 0;
  return async () => {
    const deadline = Date.now() + SETTLE_LIMIT_MS;
    await sleep(quiet);
    while (!(await isQuiet()) && Date.now() < deadline) await sleep(POLL_MS);
    // A request that a navigation abandoned may get no event.
    pending.clear();
  };
}
