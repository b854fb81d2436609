// Launches Chromium with the recorder extension.
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DEFAULT_VIEWPORT, type SettingsInput } from '@witness/shared-schema';
import type { BrowserContext } from 'playwright-core';
import { deviceOptions } from '../browser/device.ts';
import { findBrowser } from '../browser/find.ts';
import { launchFailureReason } from '../browser/launch.ts';
import { loopbackOptions } from '../browser/loopback.ts';
import { loadPlaywright } from '../browser/playwright.ts';
import type { Access } from '../spec/access.ts';
import { builtPath } from '../support/assets.ts';

export interface RecorderOptions extends Pick<
  SettingsInput,
  'device' | 'viewport' | 'colorScheme' | 'locale' | 'timezone'
> {
  headless?: boolean;
  /** Lets another program drive the page, over loopback. */
  cdpPort?: number;
  browserPath?: string;
}

export function extensionFolder(): string {
  const folder = builtPath('extension');
  if (!existsSync(join(folder, 'manifest.json'))) throw new Error('The extension is not built. Run `npm run build`.');
  return folder;
}

/** Nobody is there to answer a request for permission, and the profile is a fresh one. */
function copyAllowedEverywhere(): string {
  const copy = mkdtempSync(join(tmpdir(), 'witness-extension-'));
  cpSync(extensionFolder(), copy, { recursive: true });
  const file = join(copy, 'manifest.json');
  const { optional_host_permissions: sites, ...manifest } = JSON.parse(readFileSync(file, 'utf8')) as Record<
    string,
    unknown
  >;
  writeFileSync(file, JSON.stringify({ ...manifest, host_permissions: sites }));
  return copy;
}

/** Chromium would start all the same, and the other program would reach whoever has the port. */
const requireFreePort = (port: number): Promise<void> =>
  new Promise((resolve, reject) => {
    const server = createServer();
    server.once('error', () => reject(new Error(`Port ${port} is in use. Name another with --cdp-port.`)));
    server.listen(port, '127.0.0.1', () => server.close(() => resolve()));
  });

/** Chromium in a fresh profile, with the real extension allowed on every site. */
export async function launchRecorder(
  options: RecorderOptions,
  access?: Access,
): Promise<{ context: BrowserContext; extensionId: string }> {
  const { headless = false, cdpPort, browserPath, viewport, colorScheme, locale, timezone } = options;
  const { executablePath } = findBrowser('chromium', { browserPath, full: true });
  const device = deviceOptions(options);
  if (cdpPort) await requireFreePort(cdpPort);
  const { args = [] } = await loopbackOptions('chromium');
  const path = copyAllowedEverywhere();
  const removeCopy = (): void => {
    process.off('exit', removeCopy);
    // On Windows, a browser that is ending may still have a file open.
    rmSync(path, { recursive: true, force: true, maxRetries: 5 });
  };
  process.on('exit', removeCopy);
  let context: BrowserContext | undefined;
  try {
    context = await loadPlaywright().chromium.launchPersistentContext('', {
      ...access,
      executablePath,
      headless,
      viewport: viewport ?? (headless ? DEFAULT_VIEWPORT : null),
      ...device,
      colorScheme: colorScheme ?? null,
      locale,
      timezoneId: timezone,
      ignoreDefaultArgs: ['--disable-extensions'],
      // Branded Chrome ignores --load-extension.
      args: [
        ...args,
        '--enable-unsafe-extension-debugging',
        ...(cdpPort ? [`--remote-debugging-port=${cdpPort}`] : []),
      ],
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
    context.on('close', removeCopy);
    // Without a listener, Playwright would dismiss each dialog before the person could answer it.
    context.on('dialog', () => {});
    const { id } = await (await context.browser()!.newBrowserCDPSession()).send('Extensions.loadUnpacked', { path });
    return { context, extensionId: id };
  } catch (cause) {
    await context?.close();
    removeCopy();
    const reason = launchFailureReason(cause).replace('Leave out --headed', 'Add --headless');
    throw new Error(`The browser ${executablePath} did not start with the extension: ${reason}`, { cause });
  }
}
