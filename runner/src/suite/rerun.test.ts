import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { runWitness } from '../../test/support/command.ts';
import { tempFolder } from '../../test/support/folder.ts';
import { html, startSite } from '../../test/support/site.ts';
import { decidingFlags } from './rerun.ts';
import type { RunOptions } from './run-options.ts';

const cwd = tempFolder({ '.env': 'WITNESS_WORD=tulip' });
const flagsOf = (options: RunOptions) =>
  decidingFlags({ cwd, env: { NPM_TOKEN: 'daisy', PWD: '/app' }, ...options }, { browser: 'firefox' });

it('keeps the flags that decide a verdict', () => {
  const plain = { url: 'http://localhost:3000/app', start: 'PORT=3000 npm run dev -- --mode=ci', strict: true };
  expect(flagsOf({ ...plain, browsers: ['chromium', 'firefox'], workers: 2, updateBaselines: true })).toEqual({
    ...plain,
    browser: 'firefox',
  });
});

it.each<RunOptions>([
  { url: 'http://kim:pw@localhost:3000' },
  { url: 'localhost:3000/?t=abc' },
  { url: 'http://localhost:3000/f3a9c2d17b6e48a0b5c4d3e2' },
  { start: 'DB="a b" npm start' },
  { start: 'npm start -- --api-key abc' },
  { start: 'node app.js tulip' },
  { start: 'node app.js daisy' },
  { connect: ['ws://localhost:3000/abc'] },
])('withholds %j', (options) => expect(Object.values(flagsOf(options))).toEqual([null]));

it('gives a fix request whose command fails as the run did', async () => {
  const site = await startSite({ '/index.html': html('<p>Broken</p>') });
  onTestFinished(site.close);
  const steps = [
    { action: 'goto', timeout: 60_000 },
    { action: 'expect_text', selector: 'p', text: 'Fine' },
  ];
  const folder = tempFolder({ 'site/index.html': html('<p>Fine</p>'), 'a.json': { serve: 'site', steps } });
  const flags = `--url ${site.url} --browser chromium --timeout 300 --strict`;
  expect((await runWitness(['a.json', ...flags.split(' ')], { cwd: folder })).code).toBe(1);
  expect(readFileSync(join(folder, 'witness-out/report.html'), 'utf8')).toContain(`run --spec a.json ${flags}\n`);
});
