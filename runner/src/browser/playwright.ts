import { createRequire } from 'node:module';

/** `require` loads it in about half the time of `import`, and only the commands that need a browser pay for it. */
export const loadPlaywright = (): typeof import('playwright-core') => createRequire(import.meta.url)('playwright-core');
