// Playwright Test's settings for peers.spec.ts.
import { join } from 'node:path';
import { defineConfig } from 'playwright/test';
import { currentJob } from './job.ts';

const { folder, executablePath } = currentJob();
const LOOPBACK_ONLY = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost';

export default defineConfig({
  testMatch: 'peers.spec.ts',
  timeout: 0,
  quiet: true,
  reporter: 'dot',
  updateSnapshots: 'missing',
  outputDir: join(folder, 'differences'),
  snapshotPathTemplate: join(folder, 'snapshots', '{arg}{ext}'),
  use: { launchOptions: { executablePath, args: [LOOPBACK_ONLY] } },
});
