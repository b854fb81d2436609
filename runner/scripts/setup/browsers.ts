// Installs the browsers that the tests need.
import { findBrowser } from '../../src/browser/find.ts';
import { installBrowser, playwrightCommand } from '../../src/browser/install.ts';
import { launchBrowser } from '../../src/browser/launch.ts';
import { announced, asRoot, type InstallableBrowser, installFromSystem } from './system-packages.ts';

function isFound(browser: InstallableBrowser, full: boolean): boolean {
  try {
    return !!findBrowser(browser, { full });
  } catch (error) {
    // A wrong path of the user's own is theirs to correct; an install wouldn't help.
    if (process.env.WITNESS_BROWSER_PATH && String(error).includes('WITNESS_BROWSER_PATH')) throw error;
    return false;
  }
}

/** Playwright's download lacks the system libraries that a bare Linux doesn't have either. */
async function addLibraries(browser: InstallableBrowser): Promise<void> {
  try {
    await (await launchBrowser(browser)).close();
  } catch {
    const command = playwrightCommand('install-deps', browser);
    const prefix = asRoot();
    if (prefix && announced([...prefix, ...command])) return;
    throw new Error(`${browser} is downloaded but doesn't start. Install its libraries: sudo ${command.join(' ')}`);
  }
}

/** Finds the browser, or installs it: Playwright's download first, then the system's package. */
export async function ensureBrowser(browser: InstallableBrowser, { full = false } = {}): Promise<void> {
  if (isFound(browser, full)) return;
  console.error(`No ${browser} was found. Downloading Playwright's.`);
  if (installBrowser(browser)) return addLibraries(browser);
  console.error(`The download failed. Trying the system's package manager.`);
  installFromSystem(browser);
  findBrowser(browser, { full });
}
