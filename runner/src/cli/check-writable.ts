import { lstatSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { prepareOutput } from '../support/write-file.ts';

/** Finds out before any work is done that a file could be written. One that exists must have been named with `flag`. */
export function checkWritable(
  path: string,
  { cwd, flag, isNamed }: { cwd: string; flag: string; isNamed: boolean },
): void {
  const file = resolve(cwd, path);
  prepareOutput(dirname(file));
  const there = lstatSync(file, { throwIfNoEntry: false });
  if (there?.isDirectory()) throw new Error(`${path} is a folder. Name a file with ${flag}.`);
  if (there && !isNamed)
    throw new Error(`${path} exists already. Name it with ${flag} to replace it, or name another.`);
}
