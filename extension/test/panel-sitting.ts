// The browser, site and panel that the tests of one file share.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator, Page } from 'playwright-core';
import { afterAll, beforeAll, expect } from 'vitest';
import { tempFolder } from '../../runner/test/support/folder.ts';
import { type Site, startSite } from '../../runner/test/support/site.ts';
import { launchWithPanel, type PanelBrowser } from './panel-browser.ts';

export const folder = tempFolder();
export let site: Site;
export let browser: PanelBrowser;
export let app: Page;
export let panel: Page;
const panelErrors: Error[] = [];

/** Opens one site and one browser with its panel, for all the tests of a file. */
export function sitDown(routes: Parameters<typeof startSite>[0]): void {
  beforeAll(async () => {
    site = await startSite(routes);
    browser = await launchWithPanel('127.0.0.1');
    ({ app, panel } = browser);
    browser.context.setDefaultTimeout(20_000);
    panel.on('pageerror', (error) => panelErrors.push(error));
    await panel.emulateMedia({ reducedMotion: 'reduce' });
  });

  afterAll(async () => {
    await browser?.context.close();
    await site?.close();
    expect(panelErrors).toEqual([]);
  });
}

export const soon = <Value>(read: () => Promise<Value>) => expect.poll(read, { timeout: 20_000 });
export const button = (name: string | RegExp, within: Page | Locator = panel) =>
  within.getByRole('button', { name, exact: true });
export const hasOverlay = () => app.evaluate(() => document.querySelector('witness-overlay') !== null);

export async function saveDownload(from: Locator) {
  const [download] = await Promise.all([panel.waitForEvent('download'), from.click()]);
  await download.saveAs(join(folder, download.suggestedFilename()));
  return readFileSync(join(folder, download.suggestedFilename()), 'utf8');
}

export async function whenRecording() {
  await panel.getByText('Now use your app').waitFor();
  await app.waitForLoadState();
}

export async function pick(target: Locator, opener = button('Add check')) {
  await opener.click();
  await panel.getByText('Click an element in the page').waitFor();
  await target.hover();
  await app.mouse.down();
  await app.mouse.up();
  await panel.getByRole('form', { name: 'New check' }).waitFor();
}
