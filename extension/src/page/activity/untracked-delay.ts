// A delay for Witness's own waits.

/** A delay that no hook counts as the page's own timer, even when this code runs in the page's world. */
export const untrackedDelay = (ms: number): Promise<void> =>
  new Promise((resolve) => AbortSignal.timeout(ms).addEventListener('abort', () => resolve()));
