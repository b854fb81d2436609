// Runs the tests of the packed tarball, apart from the others.
import { defineConfig } from 'vitest/config';

const INSTALL_MS = 600_000;

export default defineConfig({
  test: { include: ['runner/test/package/*.test.ts'], testTimeout: INSTALL_MS, hookTimeout: INSTALL_MS },
});
