// Expands the files, folders and globs of a command line into spec files.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, relative, resolve } from 'node:path';
import { CONFIG_FILE, didYouMean, nearMiss } from '@witness/shared-schema';
import { displayPath, isInside, withSlashes } from '../support/paths.ts';

/** A file, or a pattern that matched none and why. */
export type FoundSpec = { name: string; file: string } | { name: string; error: string };

/** JSON that lies beside specs in most projects. Left out when a whole folder is given. */
const NOT_SPECS = ['**/package.json', '**/package-lock.json', '**/{ts,js}config*.json', '**/*.schema.json'];
/** What earlier runs wrote, in whichever output folder. */
const RESULTS = ['**/*-out/**/result.json'];

const isGlob = (pattern: string): boolean => /[*?[\]{}]/.test(pattern);

/** The folder or file under which a pattern finds its specs. */
export function rootOf(pattern: string, cwd: string): string {
  let root = resolve(cwd, withSlashes(pattern));
  while (isGlob(relative(cwd, root)) && !existsSync(root)) root = dirname(root);
  return root;
}

function missing(pattern: string, file: string): string {
  if (/^(https?:\/\/|localhost:\d)/.test(pattern))
    return `${pattern} is an address, not a spec. Give it as --url, or to the command record or probe.`;
  if (isGlob(pattern)) return `No spec matches ${pattern}. Check the pattern and the working folder.`;
  let meant: string | undefined;
  try {
    const siblings = readdirSync(dirname(file));
    meant = nearMiss(basename(file), siblings) ?? nearMiss(`${basename(file)}.json`, siblings);
  } catch {
    // No folder to look into, so nothing to suggest.
  }
  return `There is no file ${pattern}.${didYouMean(meant) || ' Check the path and the working folder.'}`;
}

async function filesOf(pattern: string, cwd: string, out: string | undefined): Promise<string[]> {
  const literal = [resolve(cwd, pattern), resolve(cwd, withSlashes(pattern))].find((path) => existsSync(path));
  if (literal && !statSync(literal).isDirectory()) return [literal];
  if (!literal && !isGlob(pattern)) return [];
  const { glob } = await import('tinyglobby');
  const ignore = ['**/node_modules/**', `**/${CONFIG_FILE}`, '**/*.auth.json', ...RESULTS];
  // The folders before the wildcard are no pattern: they may be on another drive, or be `Program Files (x86)`.
  let root = rootOf(pattern, cwd);
  while (!existsSync(root) && root !== dirname(root)) root = dirname(root);
  const rest = withSlashes(relative(root, resolve(cwd, withSlashes(pattern))));
  const files = literal
    ? await glob('**/*.{json,jsonc}', { cwd: literal, absolute: true, ignore: [...ignore, ...NOT_SPECS] })
    : await glob(rest, { cwd: root, absolute: true, ignore, expandDirectories: false });
  const isResult = (file: string): boolean =>
    basename(file) === 'result.json' && ((!!out && isInside(out, file)) || existsSync(resolve(file, '../report.html')));
  // By code unit, not by locale: every machine of a sharded run must see the same order.
  return files
    .map((file) => resolve(file))
    .filter((file) => !isResult(file))
    .sort();
}

/** Turns files, folders and globs into files, each once, in the order given. */
export async function findSpecs(patterns: string[], options: { cwd: string; out?: string }): Promise<FoundSpec[]> {
  const { cwd, out } = options;
  const found = new Map<string, FoundSpec>();
  for (const pattern of patterns) {
    const files = await filesOf(pattern, cwd, out);
    for (const file of files) found.set(file, { name: displayPath(file, cwd), file });
    if (files.length > 0) continue;
    const path = resolve(cwd, withSlashes(pattern));
    const error = existsSync(path)
      ? `The folder ${pattern} holds no .json spec. Record one with \`witness record\`.`
      : missing(pattern, path);
    found.set(path, { name: pattern, error });
  }
  return [...found.values()];
}
