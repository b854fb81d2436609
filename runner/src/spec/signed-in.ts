// What a browser holds of a sign-in. A set-up's is kept in memory only, and never written to a file.
import type { BrowserContext } from 'playwright-core';

export interface SignedIn {
  /** Cookies, local storage and IndexedDB, in Playwright's format. */
  storageState: Awaited<ReturnType<BrowserContext['storageState']>>;
  /** That of the first open tab, which Playwright leaves out. */
  sessionStorage?: { origin: string; items: { name: string; value: string }[] };
  /** The origin of the `serve` folder, which has another port in each replay. */
  servedAt?: string;
}
