// Loads playwright-core on first use, with Witness's own selector engines.
import { MEANING_ENGINES } from '@witness/shared-schema/evidence';
import { pageBundle } from '../support/assets.ts';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { preloadCompiled } from './code-cache.ts';
import { FAST_LABELS_ENGINE } from './fast-labels.ts';

/** Nearly all of playwright-core, whose version is pinned. The second file needs the first. */
const BUNDLES = ['lib/utilsBundle.js', 'lib/coreBundle.js'];

let playwright: typeof import('playwright-core') | undefined;

/** `require` loads it in about half the time of `import`, and only the commands that need a browser pay for it. */
export function loadPlaywright(): typeof import('playwright-core') {
  if (playwright) return playwright;
  const require = createRequire(import.meta.url);
  const folder = dirname(require.resolve('playwright-core'));
  for (const bundle of BUNDLES) preloadCompiled(join(folder, bundle));
  playwright = require('playwright-core') as typeof import('playwright-core');
  void playwright.selectors.register('witness-labels', FAST_LABELS_ENGINE, { contentScript: true });
  for (const name of MEANING_ENGINES) {
    // Before a browser is started, this only notes the engine, and does so at once.
    void playwright.selectors.register(name, `${pageBundle('engines')}.forPlaywright('${name}')`, {
      contentScript: true,
    });
  }
  return playwright;
}
