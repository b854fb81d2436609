import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { expect, it } from 'vitest';
import { tempFolder, writeFiles } from '../../test/support/folder.ts';

const contents = `import { preloadCompiled } from './code-cache.ts';
  const file = process.cwd() + '/large.cjs';
  preloadCompiled(file);
  console.log(require('node:module').createRequire(file)(file)());`;
const resolveDir = fileURLToPath(new URL('.', import.meta.url));
const program = buildSync({ stdin: { contents, resolveDir }, bundle: true, platform: 'node', write: false })
  .outputFiles[0]!.text;

function project() {
  const cwd = tempFolder({ 'main.cjs': program, 'large.cjs': 'module.exports = () => "old" // ü' });
  const env = { XDG_CACHE_HOME: cwd, LOCALAPPDATA: cwd };
  const run = () => execFileSync(process.execPath, ['main.cjs'], { cwd, env, encoding: 'utf8' }).trim();
  const cache = join(cwd, 'witness');
  return { cwd, run, cache, entry: () => join(cache, readdirSync(cache)[0]!) };
}

it('reuses an entry until the source changes, even to one of the same length', () => {
  const { cwd, run, entry } = project();
  expect(run()).toBe('old');
  const written = statSync(entry()).ino;
  expect(run()).toBe('old');
  expect(statSync(entry()).ino).toBe(written);
  writeFiles(cwd, { 'large.cjs': 'module.exports = () => "new" // ü' });
  expect(run()).toBe('new');
});

it('keeps the meaning of characters outside ASCII', () => {
  const { cwd, run } = project();
  writeFiles(cwd, { 'large.cjs': 'module.exports = () => `é ${"◯😀".replace(/[◯]/, "世")}`' });
  expect([run(), run()]).toEqual(['é 世😀', 'é 世😀']);
});

it('does not run a damaged entry', () => {
  const { run, entry } = project();
  run();
  writeFileSync(entry(), readFileSync(entry(), 'latin1').replace('old', 'bad'), 'latin1');
  expect(run()).toBe('old');
});

it.skipIf(process.platform === 'win32')('does without a folder that others could write to', () => {
  const { run, cache } = project();
  mkdirSync(cache);
  chmodSync(cache, 0o777);
  expect(run()).toBe('old');
  expect(readdirSync(cache)).toEqual([]);
});
