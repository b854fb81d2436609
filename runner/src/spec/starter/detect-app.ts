// Works out from a project's files how its app is started, and at which address.
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { formatNotice, isRecord, parseChecked } from '@witness/shared-schema';
import { decodeText, readBytes } from '../../support/read-text.ts';

export interface DetectedApp {
  start?: string;
  url: string;
  /** False where the port is only the usual one. */
  isPortKnown: boolean;
  /** Installs the dependencies in CI. */
  install: string;
  /** What package.json gives as Witness's version: a path or a git URL. */
  witnessSource: string;
}

const MANAGERS = [
  { name: 'pnpm', lock: 'pnpm-lock.yaml', install: 'corepack enable && pnpm install --frozen-lockfile' },
  { name: 'yarn', lock: 'yarn.lock', install: 'corepack enable && yarn install --frozen-lockfile' },
  { name: 'bun', lock: 'bun.lock', install: 'npm install --global bun && bun install --frozen-lockfile' },
  { name: 'npm', lock: 'package-lock.json', install: 'npm ci' },
];

/** `command` starts one that has no script. Those that are built on Vite come before it. */
const FRAMEWORKS = [
  { name: 'next', port: 3000, command: 'next dev' },
  { name: 'nuxt', port: 3000, command: 'nuxt dev' },
  { name: 'astro', port: 4321, command: 'astro dev' },
  { name: 'ng', port: 4200, command: 'ng serve' },
  { name: 'vite', port: 5173, command: 'vite' },
];
const SCRIPTS = ['dev', 'start', 'serve'];
const USUAL_PORT = 3000;

const PORT_IN_SCRIPT = /(?:--port[= ]|(?<!\S)-p ?|\bPORT=)(\d{2,5})\b/;
const PORT_IN_ENV_FILE = /^(?:export )?PORT ?= ?["']?(\d{2,5})/m;
const PORT_IN_VITE_CONFIG = /\bserver:\s*\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*?\bport:\s*(\d{2,5})\b/;
const PORT_IN_SERVER = /(?:\.listen\(\s*|\bport\W{0,3}(?:=|:|\?\?|\|\|)\s*["']?)(\d{2,5})\b/i;

function textOf(cwd: string, name: string): string {
  const file = join(cwd, name);
  return statSync(file, { throwIfNoEntry: false })?.isFile() ? decodeText(readBytes(file, name), name) : '';
}

const objectIn = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {});

function readManifest(cwd: string): Record<string, unknown> {
  const text = textOf(cwd, 'package.json') || '{}';
  const { checked, errors } = parseChecked(text, 'package.json', (value) => ({ value, issues: [] }));
  if (!checked)
    throw new Error(
      errors
        .map(formatNotice)
        .join('\n')
        .replace(/\bspec\b/g, 'JSON'),
    );
  return objectIn(checked.value);
}

/** `given` is a command that the user names, in place of a script. */
export function detectApp(cwd: string, given?: string): DetectedApp {
  const manifest = readManifest(cwd);
  const scripts = objectIn(manifest.scripts);
  const dependencies = { ...objectIn(manifest.dependencies), ...objectIn(manifest.devDependencies) };
  const manager = MANAGERS.find(
    ({ name, lock }) => existsSync(join(cwd, lock)) || String(manifest.packageManager).startsWith(`${name}@`),
  );
  const script = SCRIPTS.find((name) => typeof scripts[name] === 'string');
  const command = given ?? (script && String(scripts[script]));
  const named = FRAMEWORKS.find(({ name }) => command?.split(/[\s"']+/).includes(name));
  const entry = named ? undefined : /[\w./-]+\.[cm]?[jt]s\b/.exec(command ?? '')?.[0];
  const framework = named ?? (entry ? undefined : FRAMEWORKS.find(({ name }) => name in dependencies));
  const viteConfig = ['ts', 'js', 'mts', 'mjs'].map((ending) => textOf(cwd, `vite.config.${ending}`)).join('');
  const written =
    PORT_IN_SCRIPT.exec(command ?? '') ??
    (framework
      ? PORT_IN_VITE_CONFIG.exec(viteConfig)
      : (PORT_IN_ENV_FILE.exec(textOf(cwd, '.env')) ?? PORT_IN_SERVER.exec(entry ? textOf(cwd, entry) : '')));
  const witness = dependencies['witness-verify'];
  const port = written?.[1] ?? framework?.port;
  return {
    start: given ?? (script ? `${manager?.name ?? 'npm'} run ${script}` : framework && `npx ${framework.command}`),
    url: `http://localhost:${port ?? USUAL_PORT}`,
    isPortKnown: port !== undefined,
    install: manager?.install ?? 'npm install',
    witnessSource: typeof witness === 'string' ? witness : '',
  };
}
