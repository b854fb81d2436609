// Writes the starter folder for `init`.
import { mkdirSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { builtPath } from '../../support/assets.ts';
import { describeFileError } from '../../support/errors.ts';
import { withSlashes } from '../../support/paths.ts';
import { starterFiles } from './starter.ts';

/** Writes a page and two specs into a folder that must not exist yet, and gives the files' names. */
export function writeStarter(dir: string, { cwd = '.', name = 'witness' } = {}): string[] {
  const folder = resolve(cwd, dir);
  try {
    // One step that both looks and creates: it fails on a folder, a file, a link and a dangling link alike.
    mkdirSync(folder);
  } catch (error) {
    const reasons: Record<string, string> = {
      EEXIST: `${dir} already exists, and nothing was changed. Name a new folder.`,
      ENOENT: `The folder ${dirname(dir)} doesn't exist. Create it first, or name another place.`,
    };
    const reason = reasons[(error as NodeJS.ErrnoException).code ?? ''];
    throw new Error(reason ?? `Can't create ${dir}. ${describeFileError(error)}`, { cause: error });
  }
  const files = starterFiles(name, withSlashes(relative(folder, builtPath('spec.schema.json'))));
  try {
    for (const [file, content] of Object.entries(files)) writeFileSync(join(folder, file), content, { flag: 'wx' });
  } catch (error) {
    for (const file of Object.keys(files)) rmSync(join(folder, file), { force: true });
    rmdirSync(folder);
    throw new Error(`Can't write into ${dir}. ${describeFileError(error)}`, { cause: error });
  }
  return Object.keys(files);
}
