import { defineConfig } from 'vitest/config';

export default defineConfig({
  oxc: { jsx: { runtime: 'automatic', importSource: 'preact' } },
  test: {
    include: ['{shared-schema,extension,report-ui,runner,arena}/**/*.test.{ts,tsx}'],
    // Most tests start a real browser, which a loaded machine makes slow.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    env: { WITNESS_LOOPBACK_ONLY: '1' },
  },
});
