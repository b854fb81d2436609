// Builds and gets browsers, skipping what is done. With --tests, gets those that the tests need too.
import { spawnSync } from 'node:child_process';
import { messageOf } from '../src/support/errors.ts';
import { isBuilt } from './build/stamp.ts';
import { ensureBrowser } from './setup/browsers.ts';

const forTests = process.argv.includes('--tests');

if (!isBuilt()) {
  console.error('Building');
  const { status } = spawnSync('npm run --silent build', { shell: true, stdio: 'inherit' });
  if (status !== 0) process.exit(1);
}

try {
  // The headless shell can't load the extension.
  await ensureBrowser('chromium', { full: forTests });
  if (forTests && process.env.CI) await ensureBrowser('firefox');
} catch (error) {
  console.error(messageOf(error));
  process.exit(2);
}
