import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { mergeRuns } from '../../src/suite/shards/merge.ts';
import { runSpecs } from '../../src/suite/run-specs.ts';
import { type Finished, runWitness } from '../support/command.ts';
import { tempFolder, writeFiles } from '../support/folder.ts';
import { html } from '../support/site.ts';

const spec = (text: string) => ({
  serve: 'app',
  steps: [{ action: 'goto' }, { action: 'expect_text', selector: 'h1', text, timeout: 0 }],
});
const NAMES = ['specs/admin/home.json', 'specs/cart.json', 'specs/home.json'];
const cwd = tempFolder({
  'app/index.html': html('<h1>Shop</h1>'),
  'specs/admin/home.json': spec('Shop'),
  'specs/cart.json': spec('Cart'),
  'specs/home.json': spec('Shop'),
});
const git = (...args: string[]) =>
  String(execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@localhost', ...args], { cwd })).trim();
const commit = () => git('commit', '--quiet', '--allow-empty', '--no-gpg-sign', '--no-verify', '-m', 'Change');
const read = (path: string) => readFileSync(join(cwd, path), 'utf8');
let shards: Finished[];

beforeAll(async () => {
  git('init', '--quiet');
  commit();
  const run = (index: number) => runWitness(['specs', '--shard', `${index}/2`, '--out', `ran/${index}`], { cwd });
  shards = await Promise.all([run(1), run(2)]);
  // As a CI moves them: the paths in the results lead nowhere.
  cpSync(join(cwd, 'ran'), join(cwd, 'shards'), { recursive: true });
  execFileSync('git', ['clean', '--quiet', '-fd', 'ran'], { cwd });
});

it('runs each spec in one shard, and shows even a lone one as part of a suite', () => {
  expect(shards.map(({ code }) => code)).toEqual([0, 1]);
  const lines = shards.flatMap(({ stdout }) => stdout.match(/(?<=^\[\w+\] )\S+/gm));
  expect(lines.sort()).toEqual(NAMES);
  expect(shards[1]!.stdout).toMatch(/FAIL 0\/1 specs passed, 1 failed in .*shard 2\/2 of 3 specs/);
});

it('merges them into one verdict, report, JUnit file and badge', async () => {
  const { code, json } = await runWitness(['merge', 'shards', '--junit', 'junit.xml', '--json'], { cwd });
  expect({ code, ...json }).toMatchObject({ code: 1, verdict: 'FAIL', passed: 2, total: 3 });
  expect(json.specs.map(({ name }) => name)).toEqual(NAMES);
  expect(JSON.parse(read('witness-out/result.json'))).toEqual(json);
  expect(read('witness-out/report.html')).toMatch(/cart\/report.html[^]*specs-admin-home\/report.html/);
  expect(read('witness-out/cart/report.html')).toContain('src="data:image/png');
  expect(existsSync(join(cwd, /\[\[ATTACHMENT\|(.+)\]\]/.exec(read('junit.xml'))![1]!))).toBe(true);

  expect((await runWitness(['badge'], { cwd })).code).toBe(0);
  expect(read('witness-out/badge.svg')).toContain(`>FAIL 2/3 · ${git('rev-parse', 'HEAD').slice(0, 7)}<`);
  expect((await runWitness(['badge', 'shards/1'], { cwd })).stderr).toContain('Merge the shards first.');
});

it('gives ERROR for a missing shard, although all the specs at hand passed', async () => {
  const { code, stdout, stderr } = await runWitness(['merge', 'shards/1', '--out', 'part-out'], { cwd });
  expect(code).toBe(2);
  expect(stderr).toContain('Shard 2/2 is missing.');
  expect(stdout).toContain('ERROR 2/2 specs passed');
});

it.for([
  [['shards', 'shards/1'], 'Shard 1/2 is doubled'],
  [['shards', 'absent'], "Can't read absent."],
  [['shards', 'specs/home.json'], 'specs/home.json is not the result of a Witness run'],
  [['app/index.html'], 'is not JSON'],
  [[], 'No folder was given.'],
] as [string[], string][])('gives ERROR for merging %j', async ([folders, error]) => {
  expect(await mergeRuns(folders, { cwd, out: 'bad-out' })).toMatchObject({
    verdict: 'ERROR',
    error: expect.stringContaining(error),
  });
});

it('leaves a shard as it is when it is named as the output', async () => {
  const before = read('shards/1/result.json');
  expect((await mergeRuns(['shards/1', 'shards/2'], { cwd, out: 'shards/1' })).error).toContain('another --out');
  expect(read('shards/1/result.json')).toBe(before);
});

it('reads a result from Windows, and no file outside its folder', async () => {
  const run = JSON.parse(read('shards/2/result.json'));
  const failed = run.specs[0].steps[1];
  const [{ path: picture }] = failed.images;
  Object.assign(run, { report: 'D:\\a\\out\\report.html', shard: undefined });
  run.specs[0].report = 'D:\\a\\out\\cart\\report.html';
  failed.images.push(...['../../private.png', 'link.png'].map((path) => ({ role: 'screenshot', path })));
  cpSync(join(cwd, 'shards/2'), join(cwd, 'windows'), { recursive: true });
  writeFiles(cwd, { 'windows/result.json': run, 'private.png': 'private' });
  symlinkSync(join(cwd, 'private.png'), join(cwd, 'windows/cart/link.png'));

  expect((await mergeRuns(['windows'], { cwd, out: 'deep/out' })).verdict).toBe('FAIL');
  const copied = [picture, 'link.png', '../../private.png'].map((path) => existsSync(join(cwd, 'deep/out/cart', path)));
  expect(copied).toEqual([true, false, false]);
});

it('lets a shard be empty, balanced by earlier times, and notices that it is from another commit', async () => {
  commit();
  const empty = await runSpecs('specs', { cwd, shard: '4/4', durations: 'shards/1', out: 'empty' });
  expect(empty).toMatchObject({ verdict: 'PASS', total: 0 });
  const { error } = await mergeRuns(['shards', 'empty'], { cwd, out: 'bad-out' });
  expect(error).toMatch(/from different commits: shards\/1, shards\/2 from \w{7}; empty from \w{7}/);
});

it.for([
  ['nothing/*.json', { shard: '2/2' }, 'No spec matches'],
  ['specs', { shard: '0/2' }, '--shard must be I/N'],
  ['specs', { shard: '1/2', durations: 'absent.json' }, "Can't read absent.json"],
  ['specs', { durations: 'shards/1' }, 'Add --shard'],
] as const)('gives ERROR, in JUnit too, for %s with %j', async ([pattern, options, message]) => {
  expect((await runSpecs(pattern, { cwd, junit: 'error.xml', ...options })).verdict).toBe('ERROR');
  expect(read('error.xml')).toMatch(new RegExp(`errors="1"[^]*<error .*${message}`));
});
