// Installs the browser builds that the pinned Playwright was made for.
import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { BrowserName } from '@witness/shared-schema';

export interface InstallOptions {
  /** Leave out the full Chromium, which only `record` and `--headed` need. */
  onlyShell?: boolean;
  /** Also install the system's libraries, which takes root on Linux. */
  withDeps?: boolean;
  dryRun?: boolean;
}

/** The command line of the Playwright that Witness uses, which need not be the one that `npx` would find. */
export const playwrightCommand = (...args: string[]): string[] => [
  process.execPath,
  join(dirname(createRequire(import.meta.url).resolve('playwright-core')), 'cli.js'),
  ...args,
];

/** Whether it worked. Playwright prints its progress, and why it failed, on standard error. */
export function installBrowser(name: BrowserName, { onlyShell, withDeps, dryRun }: InstallOptions = {}): boolean {
  // Without --no-remove, Playwright deletes the builds of other versions that it thinks unused.
  const flags = { '--no-remove': true, '--only-shell': onlyShell, '--with-deps': withDeps, '--dry-run': dryRun };
  const given = Object.entries(flags).flatMap(([flag, isOn]) => (isOn ? flag : []));
  const [node, ...args] = playwrightCommand('install', ...given, name);
  return spawnSync(node!, args, { stdio: ['inherit', 2, 2] }).status === 0;
}
