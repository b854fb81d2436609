// Installs and serves a third-party app from npm: `/` is hosts/NAME.html, and other paths are in its node_modules.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type BackEnd, startBackEnd } from './back-end.ts';
import { fileReply, type Reply, startSite } from './site.ts';
import type { Subject } from './subject.ts';

const INSTALL = 'install --ignore-scripts --legacy-peer-deps --no-audit --no-fund --loglevel=error'.split(' ');
const OUTSIDE_STYLE_SHEET = /<link[^>]+href="https?:[^>]+>/g;

export interface RealApp extends Pick<Subject, 'name' | 'secret' | 'faults' | 'journey'> {
  /** Exact versions, since the faults quote their files. */
  packages: Record<string, string>;
  /** The first page's path, for a package that is an app by itself. */
  entry?: string;
  /** For a package that serves its own pages. */
  backEnd?: BackEnd;
  harmless?: Subject['harmless'];
}

/** Installs on first use, into a temporary folder that later runs find again. Returns its node_modules. */
function install({ name, packages }: RealApp): string {
  const manifest = JSON.stringify({ private: true, dependencies: packages });
  const digest = createHash('sha256').update(manifest).digest('hex').slice(0, 8);
  const home = join(tmpdir(), `witness-bench-${name}-${digest}`);
  const modules = join(home, 'node_modules');
  if (existsSync(join(modules, '.package-lock.json'))) return modules;
  console.error(`Installing ${name} in ${home}`);
  mkdirSync(home, { recursive: true });
  writeFileSync(join(home, 'package.json'), manifest);
  execFileSync('npm', INSTALL, { cwd: home, stdio: ['ignore', 'ignore', 2], shell: process.platform === 'win32' });
  return modules;
}

async function answer(name: string, modules: string, { pathname }: URL): Promise<Reply> {
  const file = pathname === '/' ? new URL(`hosts/${name}.html`, import.meta.url) : join(modules, pathname);
  const body = await readFile(file).catch(() => undefined);
  return fileReply(pathname, pathname.endsWith('.html') ? body?.toString().replace(OUTSIDE_STYLE_SHEET, '') : body);
}

export function subjectOfApp(app: RealApp): Subject {
  return {
    harmless: [],
    ...app,
    async start(port, edit) {
      const modules = install(app);
      if (app.backEnd) return startBackEnd(app.backEnd, { modules, port, edit });
      const site = await startSite({ port, edit, answer: (url) => answer(app.name, modules, url) });
      return { ...site, url: site.url + (app.entry ?? '') };
    },
  };
}
