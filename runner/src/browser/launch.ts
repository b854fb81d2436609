// Launches a local browser, and explains a launch that fails.
import type { BrowserName } from '@witness/shared-schema';
import type { Browser } from 'playwright-core';
import { asTyped } from '../support/as-typed.ts';
import { findBrowser } from './find.ts';
import { loopbackOptions } from './loopback.ts';
import { loadPlaywright } from './playwright.ts';

export interface BrowserOptions {
  headed?: boolean;
  browserPath?: string;
  /** More command-line arguments for Chromium. */
  args?: string[];
}

const LAUNCH_TIMEOUT_MS = 60_000;
/** Over BiDi, keys and clicks don't reach a frame that has a process of its own. */
const STOCK_FIREFOX_PREFS = { 'fission.webContentIsolationStrategy': 0 };
const stockFirefoxes = new WeakSet<Browser>();

/** Whether this is a Firefox without Playwright's patches, which can't do everything. */
export const isStockFirefox = (browser: Browser): boolean => stockFirefoxes.has(browser);

export function launchFailureReason(error: unknown, name: BrowserName = 'chromium'): string {
  const message = error instanceof Error ? error.message : String(error);
  if (/XServer|X server|\$DISPLAY|no DISPLAY/i.test(message)) return 'there is no display. Leave out --headed.';
  const library = /(\S+): cannot open shared object file/.exec(message)?.[1];
  if (library) return `the system lacks ${library}. Run: ${asTyped('witness')} install --with-deps ${name}`;
  const complaint = /\[err\] (.*(?:error|fatal).*)/i.exec(message)?.[1];
  return complaint ?? message.split('\n')[0]!.replace(/^browserType\.launch: /, '');
}

export async function launchBrowser(name: BrowserName, options: BrowserOptions = {}): Promise<Browser> {
  const { headed = false, browserPath, args = [] } = options;
  const found = findBrowser(name, { browserPath, full: headed });
  const confined = await loopbackOptions(name);
  try {
    const browser = await loadPlaywright()[name].launch({
      ...found,
      firefoxUserPrefs: { ...(found.channel && STOCK_FIREFOX_PREFS), ...confined.firefoxUserPrefs },
      args: name === 'chromium' ? [...(confined.args ?? []), ...args] : [],
      headless: !headed,
      timeout: LAUNCH_TIMEOUT_MS,
      // Whoever runs the specs decides what a signal means, so that finished results are kept.
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
    if (found.channel) stockFirefoxes.add(browser);
    return browser;
  } catch (cause) {
    throw new Error(`The browser ${found.executablePath} did not start: ${launchFailureReason(cause, name)}`, {
      cause,
    });
  }
}
