// A recording that the extension of version 0.1.0 stored is still there after an update to this build.
import { cpSync } from 'node:fs';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { expect, it, onTestFinished } from 'vitest';
import { ROOT, runWitness } from '../support/command.ts';
import { tempFolder } from '../support/folder.ts';
import { expectKept, readJson, RELEASE } from './release.ts';

const built = (await runWitness(['extension'])).stdout.trim();
const manifest = readJson(built, 'manifest.json');

// An unpacked extension's id, and so its storage, follows from its folder unless the manifest has a key.
it('the extension keeps its id', () => {
  expectKept('extension', [`folder ${relative(ROOT, built).replaceAll('\\', '/')}`, manifest.key ? 'a key' : 'no key']);
});

it('the panel shows the title, gestures and checks of a stored recording', async () => {
  const stored = readJson(RELEASE, 'extension-storage.json');
  const [{ name, entries }] = Object.values(stored) as [{ name: string; entries: unknown[] }];
  const path = tempFolder({
    'manifest.json': { manifest_version: 3, name: 'Witness', version: '0.1.0', permissions: ['storage'] },
    'blank.html': '',
  });
  const { findBrowser } = await import(pathToFileURL(join(ROOT, 'dist/index.js')).href);
  const context = await chromium.launchPersistentContext('', {
    executablePath: findBrowser('chromium', { full: true }).executablePath,
    ignoreDefaultArgs: ['--disable-extensions'],
    args: ['--enable-unsafe-extension-debugging', '--host-resolver-rules=MAP * ~NOTFOUND'],
  });
  onTestFinished(() => context.close());
  const devtools = await context.browser()!.newBrowserCDPSession();
  async function loadAndOpen(file: string) {
    const { id } = await devtools.send('Extensions.loadUnpacked', { path });
    const page = await context.newPage();
    await page.goto(`chrome-extension://${id}/${file}`);
    return page;
  }

  // The storage is filled first, and this build then arrives as an update, as it does for a user.
  const blank = await loadAndOpen('blank.html');
  await blank.evaluate(`chrome.storage.local.set(${JSON.stringify(stored)})`);
  await blank.close();
  cpSync(built, path, { recursive: true });
  const panel = await loadAndOpen(manifest.side_panel.default_path);

  const shown = () => expect.poll(() => panel.locator('body').innerText(), { timeout: 20_000 });
  await shown().toMatch(new RegExp(`\\b${entries.length} gestures`));
  await panel.getByText(name).first().click();
  await shown().toMatch(
    /shop\.html[^]*Oat milk[^]*Add to basket[^]*Night mode[^]*background[^]*Pay now[^]*Receipt .* is ready/,
  );
});
