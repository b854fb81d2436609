// Installs the browsers that the Action's specs need.
import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { endGroup, startGroup } from '@actions/core';
import type { BrowserName } from '@witness/shared-schema';
import { launchBrowser } from '../../browser/launch.ts';
import { loadSpecs } from '../../spec/load-spec.ts';
import { parseBrowsers } from '../../suite/run-options.ts';
import { annotate } from './workflow-commands.ts';

function playwright(...args: string[]): boolean {
  const cli = join(dirname(createRequire(import.meta.url).resolve('playwright-core')), 'cli.js');
  return spawnSync(process.execPath, [cli, ...args], { stdio: ['ignore', 'inherit', 'inherit'] }).status === 0;
}

/** Those that are asked for, or else those that the specs name. */
export async function browsersFor(patterns: string[], asked: string | undefined, url?: string): Promise<BrowserName[]> {
  if (asked) return parseBrowsers([asked]);
  const specs = (await loadSpecs(patterns, { url })).flatMap(({ loaded }) => loaded?.spec ?? []);
  return [...new Set(specs.map(({ browser = 'chromium' }) => browser))];
}

/** Playwright's builds, which don't change from day to day as a runner's own browsers do. */
export async function installBrowsers(browsers: BrowserName[]): Promise<void> {
  for (const browser of browsers) {
    startGroup(`Install ${browser}`);
    const isInstalled = playwright('install', '--only-shell', browser);
    // The system's libraries take long and need root, so they are installed only where they are missing.
    if (isInstalled) {
      await launchBrowser(browser).then(
        (started) => started.close(),
        () => playwright('install-deps', browser),
      );
    }
    endGroup();
    const message = `Playwright's ${browser} could not be downloaded. The runner's own is used, if it has one.`;
    if (!isInstalled) annotate({ level: 'warning', title: 'Witness', message });
  }
}
