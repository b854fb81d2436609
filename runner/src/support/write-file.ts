// Writes files and creates output folders.
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import stubbornFs from 'stubborn-fs';
import { describeFileError } from './errors.ts';

/** Windows renames nothing that is open, nor over it, and a virus scanner or an indexer opens each new file for a moment. */
const RENAME_TIME_MS = 2000;

export const renameFile = (from: string, to: string): void =>
  stubbornFs.retry.renameSync({ timeout: RENAME_TIME_MS })(from, to);

let writes = 0;
const scratchIn = (folder: string): string => join(folder, `.witness-${process.pid}-${++writes}.tmp`);

/** Makes a folder and its parents. Node's `recursive` spins for ever where a parent exists but takes no new entry. */
export function makeFolder(folder: string, mode?: number): void {
  if (existsSync(folder)) return;
  if (dirname(folder) !== folder) makeFolder(dirname(folder), mode);
  try {
    mkdirSync(folder, { mode });
  } catch (error) {
    // Another process may have made it meanwhile.
    if (!existsSync(folder)) throw error;
  }
}

function throughScratch(folder: string, content: string | Uint8Array, finish: (scratch: string) => void): void {
  makeFolder(folder);
  const scratch = scratchIn(folder);
  try {
    writeFileSync(scratch, content);
    finish(scratch);
  } finally {
    rmSync(scratch, { force: true });
  }
}

/**
 * Writes a file whole or not at all, making its folder. A link at its place is replaced, not followed.
 * write-file-atomic and atomically won't do: they follow links, and after a short write they keep the truncated file.
 */
export function writeAtomically(file: string, content: string | Uint8Array): void {
  try {
    throughScratch(dirname(file), content, (scratch) => renameFile(scratch, file));
  } catch (error) {
    throw new Error(`Can't write ${file}. ${describeFileError(error)}`, { cause: error });
  }
}

/** Finds out before any work is done that its results could be kept. */
export function prepareOutput(folder: string): void {
  try {
    throughScratch(folder, '', () => {});
  } catch (error) {
    const message = `Can't write to the output folder ${folder}. ${describeFileError(error)} Name another with --out.`;
    throw new Error(message, { cause: error });
  }
}
