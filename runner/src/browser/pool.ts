// Shares one running browser of each kind among replays.
import type { BrowserName } from '@witness/shared-schema';
import type { Browser, BrowserContext, BrowserContextOptions } from 'playwright-core';
import { type BrowserOptions, launchBrowser } from './launch.ts';

export interface PoolOptions extends BrowserOptions {
  /** Gets a browser some other way, such as from another machine. */
  launch?(name: BrowserName): Promise<Browser>;
}

export interface BrowserPool {
  /** The one browser of that name: started on first use, and again if it has died. */
  get(name: BrowserName): Promise<Browser>;
  /** In place of `browser.newContext`, for a replay without hooks. The context is unused, but may have a blank page. */
  newContext?(browser: Browser, options: BrowserContextOptions): Promise<BrowserContext>;
  /** A result need not wait until its replay's context has closed. */
  closesLater?: boolean;
  /** Closes every browser. The pool can be used again afterwards. */
  close(): Promise<void>;
}

export function createBrowserPool(options: PoolOptions = {}): BrowserPool {
  const launch = options.launch ?? ((name: BrowserName): Promise<Browser> => launchBrowser(name, options));
  const browsers = new Map<BrowserName, Promise<Browser>>();

  function start(name: BrowserName): Promise<Browser> {
    const starting = launch(name);
    const forget = (): void => {
      if (browsers.get(name) === starting) browsers.delete(name);
    };
    browsers.set(name, starting);
    starting.then((browser) => browser.once('disconnected', forget), forget);
    return starting;
  }

  return {
    get: (name) => browsers.get(name) ?? start(name),
    async close() {
      const open = [...browsers.values()];
      browsers.clear();
      await Promise.allSettled(open.map(async (browser) => (await browser).close()));
    },
  };
}
