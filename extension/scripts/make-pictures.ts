/** Makes docs/images from a real recording of the demo and real runs of it: `npm run pictures`. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser, Locator } from 'playwright-core';
import { builtPath } from '../../runner/src/support/assets.ts';
import { launchBrowser } from '../../runner/src/browser/launch.ts';
import { serveFolder } from '../../runner/src/browser/static-server.ts';
import { launchWithPanel } from '../test/panel-browser.ts';

const SCALE = 1.5;
const REPORT_WIDTH = 1088;

async function recordDemo(): Promise<Record<'app' | 'steps' | 'check' | 'exported' | 'warning', Buffer>> {
  const site = await serveFolder('demo', {});
  const { context, app, panel, clickToolbar } = await launchWithPanel('localhost', [
    `--force-device-scale-factor=${SCALE}`,
  ]);
  const button = (name: string): Locator => panel.getByRole('button', { name, exact: true });
  const picture = async (colorScheme: 'light' | 'dark'): Promise<Buffer> => {
    await panel.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await panel.mouse.move(0, 0);
    return panel.screenshot();
  };
  const record = async (demo: string): Promise<void> => {
    await app.goto(`${site.url.replace('127.0.0.1', 'localhost')}/${demo}/`);
    await clickToolbar();
    await button('Record this tab').click();
    await panel.locator('.check').first().waitFor();
    await app.getByRole('button', { name: 'Add one' }).click();
    await panel.locator('.entry', { hasText: 'Click the Add one' }).locator('.check').first().waitFor();
    await app.getByRole('button', { name: 'Toggle theme' }).click();
    await panel.locator('.entry', { hasText: 'Click the Toggle theme' }).locator('.swatch, .note').first().waitFor();
  };
  try {
    await record('fixed');
    const steps = await picture('light');
    // The tab is taller than the panel, which has a title bar above it.
    const [width, height] = [await app.evaluate(() => innerWidth), await panel.evaluate(() => innerHeight)];
    const appPicture = await app.screenshot({ clip: { x: 0, y: 0, width, height } });
    await button('Add check').click();
    await panel.getByText('Click an element').waitFor();
    await app.getByRole('button', { name: 'Add one' }).click();
    await panel.getByRole('radio', { name: 'Style' }).check();
    const check = await picture('dark');
    for (const name of ['Cancel', 'Stop', 'Export']) await button(name).click();
    await button('Download').waitFor();
    const exported = await picture('light');
    for (const name of ['Back', 'All recordings']) await button(name).click();
    await record('buggy');
    return { app: appPicture, steps, check, exported, warning: await picture('light') };
  } finally {
    await context.close();
    await site.close();
  }
}

async function saveSideBySide(browser: Browser, name: string, pictures: Buffer[], gap: number): Promise<void> {
  const page = await browser.newPage({ deviceScaleFactor: SCALE });
  const images = pictures.map((png) => `<img srcset="data:image/png;base64,${png.toString('base64')} ${SCALE}x">`);
  await page.setContent(`
    <style>div { display: flex; gap: ${gap}px; align-items: start; width: max-content; padding: 2px } img { box-shadow: 0 0 0 1px #c9cad4 }</style>
    <div>${images.join('')}</div>`);
  await page.locator('div').screenshot({ path: `docs/images/${name}.png`, omitBackground: true });
}

/** Pictures the report of a failing run, down to the end of its first section. */
async function saveReport(browser: Browser, name: string, specs: string[]): Promise<void> {
  const out = mkdtempSync(join(tmpdir(), 'witness-pictures-'));
  const run = spawnSync(process.execPath, [builtPath('bin', 'witness.js'), ...specs, '--out', out], {
    encoding: 'utf8',
  });
  if (run.status !== 1) throw new Error(`The buggy demo should fail:\n${run.stdout}${run.stderr}`);
  const page = await browser.newPage({ deviceScaleFactor: SCALE, viewport: { width: REPORT_WIDTH, height: 1000 } });
  await page.goto(pathToFileURL(join(out, 'report.html')).href);
  const height = await page
    .locator('section')
    .first()
    .evaluate((section) => section.getBoundingClientRect().bottom + 16);
  await page.screenshot({ path: `docs/images/${name}.png`, clip: { x: 0, y: 0, width: REPORT_WIDTH, height } });
  rmSync(out, { recursive: true });
}

const { app, steps, check, exported, warning } = await recordDemo();
const browser = await launchBrowser('chromium');
try {
  await saveSideBySide(browser, 'recording', [app, steps], 0);
  await saveSideBySide(browser, 'panel', [warning, check, exported], 20);
  await saveReport(browser, 'report', ['demo/buggy.json']);
  await saveReport(browser, 'suite', ['demo/*.json']);
} finally {
  await browser.close();
}
