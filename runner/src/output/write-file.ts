import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describeFileError } from '../file-error.ts';

let writes = 0;
const scratchIn = (folder: string): string => join(folder, `.witness-${process.pid}-${++writes}.tmp`);

function throughScratch(folder: string, content: string | Uint8Array, finish: (scratch: string) => void): void {
  mkdirSync(folder, { recursive: true });
  const scratch = scratchIn(folder);
  try {
    writeFileSync(scratch, content);
    finish(scratch);
  } finally {
    rmSync(scratch, { force: true });
  }
}

/** Writes a file whole or not at all, making its folder. A link at its place is replaced, not followed. */
export function writeWhole(file: string, content: string | Uint8Array): void {
  try {
    throughScratch(dirname(file), content, (scratch) => renameSync(scratch, file));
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
