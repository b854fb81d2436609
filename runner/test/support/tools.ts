// Finds the optional programs that some tests need.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { ROOT } from './command.ts';

/** With the folder into which `.ci/run` installs programs. */
export const TOOL_PATH = [join(ROOT, '.ci', 'tools', 'bin'), process.env.PATH].join(delimiter);

/** A program that some tests need. If it is missing, this says that they are skipped. */
export function findTool(program: string): string | undefined {
  const found = TOOL_PATH.split(delimiter)
    .map((folder) => join(folder, program))
    .find((path) => existsSync(path));
  if (!found) process.stderr.write(`Skipped: the tests that need ${program}. With micromamba, .ci/run installs it.\n`);
  return found;
}
