// A user's project as version 0.1.0 left it, and the comparison with what that version answered.
import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { globSync } from 'tinyglobby';
import { afterAll, expect } from 'vitest';
import { ROOT } from '../support/command.ts';
import { tempFolder } from '../support/folder.ts';
import { startSite } from '../support/site.ts';

export const RELEASE = fileURLToPath(new URL('fixtures/0.1.0', import.meta.url));

export const read = (...path: string[]) => readFileSync(join(...path), 'utf8');
export const readJson = (...path: string[]) => JSON.parse(read(...path));
export const filesIn = (folder: string) => globSync('**', { cwd: folder });

/** By subject. A fact is one short statement about an interface, such as `.specs[].name: string`. */
export const RELEASED: Record<string, string[]> = readJson(RELEASE, 'facts.json');

/** Programs branch on the values of these keys, so the values are facts too. */
const BRANCHED_ON = /\.(ok|verdict|valid|passed|total|action|step|status|kind|isError)$/;

/** The path of every key in a JSON value, and its type. */
export function factsOf(value: unknown, path = ''): string[] {
  if (value === null || value === undefined) return [];
  if (Array.isArray(value)) return [`${path}: array`, ...value.flatMap((item) => factsOf(item, `${path}[]`))];
  if (typeof value !== 'object') {
    return [`${path}: ${typeof value}`, ...(BRANCHED_ON.test(path) ? [`${path} = ${value}`] : [])];
  }
  return Object.entries(value).flatMap(([key, item]) => [`${path}.${key}`, ...factsOf(item, `${path}.${key}`)]);
}

/** A later build may add facts, and may lose none. */
export function expectKept(subject: string, facts: string[]) {
  const lost = RELEASED[subject]!.filter((fact) => !facts.includes(fact));
  expect(lost, `lost from "${subject}"`).toEqual([]);
}

/** A later build may require nothing that the release left optional. */
export function expectNothingMoreRequired(subject: string, required: string[]) {
  const added = required.filter((name) => !RELEASED[subject]!.includes(name));
  expect(added, `added to "${subject}"`).toEqual([]);
}

/** Copies the project to a temporary folder, and installs this build in it. */
export function copyProject() {
  const cwd = tempFolder();
  cpSync(join(RELEASE, 'project'), cwd, { recursive: true });
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/witness-verify'), 'junction');
  // Baselines are kept per platform. These show plain boxes and no text, so they hold on every one.
  const baselines = join(cwd, `specs/picture.baselines/chromium-${process.platform}`);
  renameSync(join(cwd, 'specs/picture.baselines/chromium-linux'), baselines);
  return { cwd, baselines };
}

/** Serves the project's `site` folder, with the pages of `variant` in place of its own, until the test file ends. */
export async function serveSite(variant = 'site') {
  const pages = ['site', variant].flatMap((name) => {
    const folder = join(RELEASE, 'project', name);
    return filesIn(folder).map((file) => [`/${file}`, read(folder, file)]);
  });
  const site = await startSite({
    ...Object.fromEntries(pages),
    '/api': (request, response) => response.writeHead(Number(request.url!.split('status=')[1])).end(),
  });
  afterAll(site.close);
  return site.url;
}

/** Runs Node, and gives its standard output. Rejects, with both streams, unless it exits with 0. */
export const runNode = (args: string[], cwd: string) =>
  new Promise<string>((resolve, reject) =>
    execFile(process.execPath, args, { cwd }, (error, stdout) =>
      error ? reject(new Error(error.message + stdout)) : resolve(stdout.trim()),
    ),
  );
