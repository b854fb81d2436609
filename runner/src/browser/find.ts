// Finds a browser executable on this machine.
import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import type { BrowserName } from '@witness/shared-schema';
import { asTyped } from '../support/as-typed.ts';
import { loadPlaywright } from './playwright.ts';

export interface FindOptions {
  /** From the command line. Default: `WITNESS_BROWSER_PATH`. */
  browserPath?: string;
  /** A browser that can show a window and load extensions: not the headless shell. */
  full?: boolean;
}

export interface FoundBrowser {
  executablePath: string;
  /** Set for a stock Firefox, which Playwright drives over WebDriver BiDi. */
  channel?: 'moz-firefox';
}

const COMMANDS: Record<BrowserName, string[]> = {
  chromium: ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser', 'microsoft-edge'],
  firefox: ['firefox', 'firefox-esr'],
  webkit: [],
};
const MAC_APPS: Record<BrowserName, string[]> = {
  chromium: ['Google Chrome', 'Chromium', 'Microsoft Edge'].map((app) => `${app}.app/Contents/MacOS/${app}`),
  firefox: ['Firefox.app/Contents/MacOS/firefox'],
  webkit: [],
};
const WINDOWS_PROGRAMS: Record<BrowserName, string[]> = {
  chromium: [
    'Google/Chrome/Application/chrome.exe',
    'Chromium/Application/chrome.exe',
    'Microsoft/Edge/Application/msedge.exe',
  ],
  firefox: ['Mozilla Firefox/firefox.exe'],
  webkit: [],
};
const SHELL_BUILDS = ['linux64', 'linux-arm64', 'mac-arm64', 'mac-x64', 'win64'];

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

const within = (folders: (string | undefined)[], names: string[]): string[] =>
  names.flatMap((name) => folders.flatMap((folder) => (folder ? join(folder, name) : [])));

/** Where the system keeps a browser, the most wanted first. */
export function systemPlaces(
  name: BrowserName,
  full: boolean,
  platform = process.platform,
  env = process.env,
): string[] {
  if (platform === 'darwin') return within(['/Applications', join(homedir(), 'Applications')], MAC_APPS[name]);
  if (platform === 'win32') {
    return within([env.LOCALAPPDATA, env.PROGRAMFILES, env['PROGRAMFILES(X86)']], WINDOWS_PROGRAMS[name]);
  }
  const shell = name === 'chromium' && !full ? ['chromium-headless-shell'] : [];
  return within(env.PATH?.split(delimiter) ?? [], [...shell, ...COMMANDS[name]]);
}

/** Playwright tells only where its full Chromium is; its headless shell lies beside that. */
function playwrightPlaces(name: BrowserName, full: boolean): string[] {
  const own = loadPlaywright()[name].executablePath();
  const [, cache, revision] = /^(.*[\\/])chromium-(\d+)[\\/]/.exec(own) ?? [];
  if (full || !cache) return [own];
  const program = `chrome-headless-shell${process.platform === 'win32' ? '.exe' : ''}`;
  const shells = SHELL_BUILDS.map((build) => join(`chrome-headless-shell-${build}`, program));
  return [...within([`${cache}chromium_headless_shell-${revision}`], [...shells, 'chrome-linux/headless_shell']), own];
}

/** One path is given for a run that may use several browsers, so it serves the one that its name suggests. */
function familyOf(path: string): BrowserName {
  if (/firefox/i.test(basename(path))) return 'firefox';
  return /webkit|pw_run|^playwright\.exe$/i.test(basename(path)) ? 'webkit' : 'chromium';
}

function found(name: BrowserName, executablePath: string): FoundBrowser {
  const isPatched = ['playwright.cfg', '../Resources/playwright.cfg'].some((mark) =>
    existsSync(join(dirname(executablePath), mark)),
  );
  return name === 'firefox' && !isPatched ? { executablePath, channel: 'moz-firefox' } : { executablePath };
}

/** The given path, else Playwright's own browser, else the system's. Throws with the way to get one. */
export function findBrowser(name: BrowserName, { browserPath, full = false }: FindOptions = {}): FoundBrowser {
  const given = browserPath || process.env.WITNESS_BROWSER_PATH;
  if (given && !isProgram(given)) {
    const source = browserPath ? 'The browser path' : 'WITNESS_BROWSER_PATH';
    throw new Error(`${source} names ${given}, which is not a program. Correct it, or leave it out.`);
  }
  if (given && familyOf(given) === name && !(full && /headless.shell/.test(basename(given)))) {
    return found(name, resolve(given));
  }
  const path = [...playwrightPlaces(name, full), ...systemPlaces(name, full)].find(isProgram);
  if (!path) throw new Error(`No ${name} browser was found. Install one with: ${asTyped('witness')} install ${name}`);
  return found(name, path);
}
