// The arena's entry. Plain JavaScript: it sets up a fresh clone, and then runs src/main.ts.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const root = new URL('..', import.meta.url);
const args = process.argv.slice(2);
// The board and the help need no build and no browser.
const isLight = args.length === 0 || args[0] === 'board' || args.includes('--help');
const setup = isLight ? 'node runner/scripts/setup/install.js' : 'npm run --silent setup';
if (spawnSync(setup, { cwd: root, shell: true, stdio: ['ignore', 2, 2] }).status !== 0) process.exit(2);

const { register } = await import('tsx/esm/api');
register({ tsconfig: fileURLToPath(new URL('tsconfig.base.json', root)) });
const { runAsCommand } = await import('./src/main.ts');
await runAsCommand(args);
