// Tells whether dist/ was built from the present sources.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';

/** Holds the hash of the sources from which the last full build was made. */
export const STAMP_FILE = 'dist/.stamp';

export function sourceHash(): string {
  const files = globSync(['{shared-schema,extension,report-ui,runner}/**', 'package*.json', 'tsconfig*.json'], {
    ignore: ['**/node_modules', '**/test', '**/*.test.*'],
  });
  const hash = createHash('sha256');
  for (const file of files.sort()) hash.update(`${file}\0`).update(readFileSync(file));
  return hash.digest('hex');
}

export const isBuilt = (): boolean => existsSync(STAMP_FILE) && readFileSync(STAMP_FILE, 'utf8') === sourceHash();
