// Finds the built files that ship with the package.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

let root: string | undefined;

/** The package's folder, whether this code runs from source or from a bundle. */
function packageRoot(): string {
  if (root) return root;
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, 'dist', 'page'))) {
    if (folder === dirname(folder)) throw new Error('Witness is not built. Run `npm run build` in its folder.');
    folder = dirname(folder);
  }
  return (root = folder);
}

export const builtPath = (...parts: string[]): string => join(packageRoot(), 'dist', ...parts);

const bundles = new Map<string, string>();

/** A JavaScript expression that gives the exports of the agent or of one of its modules, and leaves no global. */
export function pageBundle(name: string): string {
  if (!bundles.has(name)) bundles.set(name, readFileSync(builtPath('page', `${name}.js`), 'utf8'));
  return `(() => { ${bundles.get(name)}; return bundle; })()`;
}
