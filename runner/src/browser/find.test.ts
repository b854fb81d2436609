import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { tempFolder } from '../../test/support/folder.ts';
import { findBrowser, systemPlaces } from './find.ts';
import { createBrowserPool } from './pool.ts';

const PROGRAMS = ['chromium', 'chromium-headless-shell', 'firefox-esr', 'my-chrome'];
const bin = tempFolder(Object.fromEntries(PROGRAMS.map((name) => [name, '#!/bin/sh\nexit 1'])));
for (const name of PROGRAMS) chmodSync(join(bin, name), 0o755);
// Read once, as Playwright loads.
process.env.PLAYWRIGHT_BROWSERS_PATH = bin;
afterEach(() => void vi.unstubAllEnvs());

test('takes the headless shell where it may, and drives a stock Firefox over BiDi', () => {
  vi.stubEnv('PATH', bin).stubEnv('WITNESS_BROWSER_PATH', '');
  expect(findBrowser('chromium')).toEqual({ executablePath: join(bin, 'chromium-headless-shell') });
  expect(findBrowser('chromium', { full: true })).toEqual({ executablePath: join(bin, 'chromium') });
  expect(findBrowser('firefox')).toEqual({ executablePath: join(bin, 'firefox-esr'), channel: 'moz-firefox' });
  expect(() => findBrowser('webkit')).toThrow('witness install webkit');
});

test('a given path serves its own kind of browser, and a wrong one is named', () => {
  vi.stubEnv('PATH', bin).stubEnv('WITNESS_BROWSER_PATH', join(bin, 'my-chrome'));
  expect(findBrowser('chromium').executablePath).toBe(join(bin, 'my-chrome'));
  expect(findBrowser('firefox').executablePath).toBe(join(bin, 'firefox-esr'));
  expect(() => findBrowser('chromium', { browserPath: bin })).toThrow(/is not a program/);
});

test('knows where macOS and Windows keep browsers', () => {
  expect(systemPlaces('chromium', true, 'darwin')[0]).toBe(
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  );
  expect(systemPlaces('chromium', true, 'win32', { 'PROGRAMFILES(X86)': 'C:' }).at(-1)).toMatch(/^C:.*msedge\.exe$/);
});

test('a browser that does not start gets one line', async () => {
  const starting = createBrowserPool({ browserPath: join(bin, 'my-chrome') }).get('chromium');
  await expect(starting).rejects.toThrow(/^The browser \S+my-chrome did not start: [^\n]+$/);
});
