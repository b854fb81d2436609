// Installs the browsers that the Action's specs need.
import { endGroup, startGroup } from '@actions/core';
import type { BrowserName } from '@witness/shared-schema';
import { installBrowser } from '../../browser/install.ts';
import { launchBrowser } from '../../browser/launch.ts';
import { loadSpecs } from '../../spec/load-spec.ts';
import { parseBrowsers } from '../../suite/run-options.ts';
import { annotate } from './workflow-commands.ts';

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
    const isInstalled = installBrowser(browser, { onlyShell: true });
    // The system's libraries take long and need root, so they are installed only where they are missing.
    if (isInstalled) {
      await launchBrowser(browser).then(
        (started) => started.close(),
        () => installBrowser(browser, { onlyShell: true, withDeps: true }),
      );
    }
    endGroup();
    const message = `Playwright's ${browser} could not be downloaded. The runner's own is used, if it has one.`;
    if (!isInstalled) annotate({ level: 'warning', title: 'Witness', message });
  }
}
