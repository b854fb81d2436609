// Opens a real browser page that has some of the page code loaded.
import { buildSync } from 'esbuild';
import type { Page } from 'playwright-core';
import { launchBrowser } from '../../runner/src/browser/launch.ts';

/** A blank page in a real browser, in which the exports of these modules are the global `page`. */
export async function openPageWith(folder: string, modules: string[]): Promise<{ page: Page; close(): Promise<void> }> {
  const contents = modules.map((module) => `export * from './${module}';`).join('');
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir: folder },
    bundle: true,
    globalName: 'page',
    write: false,
  });
  const browser = await launchBrowser('chromium');
  const page = await browser.newPage();
  await page.addInitScript(`${outputFiles[0]!.text}; window.page = page;`);
  await page.reload();
  return { page, close: () => browser.close() };
}
