// Loads playwright-core on first use.
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { preloadCompiled } from './code-cache.ts';

/** Nearly all of playwright-core, whose version is pinned. The second file needs the first. */
const BUNDLES = ['lib/utilsBundle.js', 'lib/coreBundle.js'];

let playwright: typeof import('playwright-core') | undefined;

/** `require` loads it in about half the time of `import`, and only the commands that need a browser pay for it. */
export function loadPlaywright(): typeof import('playwright-core') {
  if (playwright) return playwright;
  const require = createRequire(import.meta.url);
  const folder = dirname(require.resolve('playwright-core'));
  for (const bundle of BUNDLES) preloadCompiled(join(folder, bundle));
  return (playwright = require('playwright-core') as typeof import('playwright-core'));
}
