// Installs a browser with the system's package manager.
import { spawnSync } from 'node:child_process';

export type InstallableBrowser = 'chromium' | 'firefox';

interface PackageManager {
  program: string;
  installing(browser: InstallableBrowser): string[];
}

const DEBIAN = { chromium: ['chromium', 'chromium-headless-shell'], firefox: ['firefox-esr'] };
const hasAptPackage = (name: string): boolean => spawnSync('apt-cache', ['show', name]).status === 0;

const MANAGERS: PackageManager[] = [
  {
    program: 'apt-get',
    installing(browser) {
      const known = DEBIAN[browser].filter(hasAptPackage);
      return [
        'install',
        '-y',
        '--no-install-recommends',
        'fonts-liberation',
        ...(known.length > 0 ? known : [browser]),
      ];
    },
  },
  { program: 'dnf', installing: (browser) => ['install', '-y', browser] },
  { program: 'pacman', installing: (browser) => ['-S', '--needed', '--noconfirm', browser] },
  { program: 'zypper', installing: (browser) => ['--non-interactive', 'install', browser] },
  { program: 'apk', installing: (browser) => ['add', browser] },
  {
    program: 'brew',
    installing: (browser) => ['install', '--cask', browser === 'chromium' ? 'google-chrome' : browser],
  },
];

/** Says what it runs, then runs it. */
export function announced([program = '', ...args]: string[]): boolean {
  console.error(`> ${[program, ...args].join(' ')}`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  return spawnSync(program, args, { env, stdio: ['ignore', 2, 2] }).status === 0;
}

/** What to put before a command that needs root; undefined where that would take a password. */
export function asRoot(): string[] | undefined {
  if (process.getuid?.() === 0) return [];
  return spawnSync('sudo', ['-n', 'true']).status === 0 ? ['sudo', '-n'] : undefined;
}

/** Installs a browser with the system's package manager where that needs no password; otherwise prints the command. */
export function installFromSystem(browser: InstallableBrowser): void {
  const manager = MANAGERS.find(({ program }) => !spawnSync(program, ['--version']).error);
  if (!manager) return;
  const { program } = manager;
  const prefix = program === 'brew' ? [] : asRoot();
  // Before the names are chosen: a new machine's package lists are empty.
  if (prefix && program === 'apt-get') announced([...prefix, program, 'update']);
  const command = [program, ...manager.installing(browser)];
  if (prefix) announced([...prefix, ...command]);
  else console.error(`This needs root, so run it yourself: sudo ${command.join(' ')}`);
}
