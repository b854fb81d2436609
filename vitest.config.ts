// The settings of `npm test`.
import { defineConfig } from 'vitest/config';

export default defineConfig({
  oxc: { jsx: { runtime: 'automatic', importSource: 'preact' } },
  test: {
    include: ['{shared-schema,extension,report-ui,runner,arena}/**/*.test.{ts,tsx}'],
    // Installing the package takes minutes and a registry, so it has its own script: `npm run test:package`.
    exclude: ['**/node_modules/**', 'runner/test/package/**'],
    // Most tests start a real browser, which a loaded machine makes slow.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    env: { WITNESS_LOOPBACK_ONLY: '1' },
  },
});
