// Writes a file that is the user's from then on, such as a spec, and never over another.
import { lstatSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { prepareOutput, writeAtomically } from './write-file.ts';

export const isTaken = (file: string): boolean => lstatSync(file, { throwIfNoEntry: false }) !== undefined;

/** The path itself if nothing is there, or else with a number: `app-2.spec.json`. */
export function freePath(file: string): string {
  let free = file;
  for (let count = 2; isTaken(free); count++) {
    free = join(dirname(file), basename(file).replace(/(?<!^)(?=\.)|$/, `-${count}`));
  }
  return free;
}

const contentOf = (file: string): string | undefined =>
  statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file, 'utf8') : undefined;

/**
 * Finds out before any work is done that the file can be written, and gives the function that writes it, as often as
 * need be. If someone else has written there meanwhile, that one takes a free name. It returns the path that it used.
 */
export function reserveFile(
  name: string,
  { cwd = '.', flag, force }: { cwd?: string; flag: string; force?: boolean },
): (content: string) => string {
  let file = resolve(cwd, name);
  prepareOutput(dirname(file));
  if (statSync(file, { throwIfNoEntry: false })?.isFile() === false)
    throw new Error(`${name} is a folder or a device. Name a file with ${flag}.`);
  if (isTaken(file) && !force)
    throw new Error(`${name} exists already. Name another file with ${flag}, or replace it with --force.`);
  let expected = contentOf(file);
  return (content) => {
    const found = contentOf(file);
    if (found !== undefined && found !== expected) file = freePath(file);
    writeAtomically(file, content);
    expected = Buffer.from(content).toString();
    return file;
  };
}
