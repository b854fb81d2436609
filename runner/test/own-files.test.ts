// Witness replaces only what it wrote, and runs that share an output folder keep their own verdicts.
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { createBrowserPool, measureStrength, mergeRuns, probeUrl, runSpecs } from '../src/index.ts';
import { ROOT, runWitness } from './support/command.ts';
import { tempFolder, writeFiles } from './support/folder.ts';
import { connectMcp } from './support/mcp.ts';
import { html, startSite } from './support/site.ts';

const RELEASED = join(ROOT, 'runner/test/compatibility/fixtures/0.1.0/project');
const pool = createBrowserPool();
const site = await startSite({ '/index.html': html('<h1>Hi</h1>') });
afterAll(() => Promise.all([pool.close(), site.close()]));

const shows = (text: string) => ({ action: 'expect_text', selector: 'h1', text, timeout: 200 });
const specOf = (...steps: object[]) => ({ base: site.url, steps: [{ action: 'goto' }, ...steps] });
const LOGO = specOf(shows('Hi'), { action: 'screenshot', name: 'logo' });
const read = (...path: string[]) => readFileSync(join(...path), 'utf8');
const noBrowser = { get: () => Promise.reject(new Error('It began.')), close: async () => {} };
const run = (more: object) => (cwd: string) => runSpecs('s.json', { cwd, pool: noBrowser, out: 'out', ...more });

it.for([
  ['out/report.html', run({})],
  ['out/result.json', run({})],
  ['out/logo.png', run({})],
  ['out/steps/failure-2.png', run({})],
  ['out/trace.zip', run({ trace: true })],
  ['out/s-firefox/report.html', run({ browsers: ['chromium', 'firefox'] })],
  ['a.json', run({ junit: 'a.json' })],
  ['a.json', (cwd: string) => mergeRuns([join(RELEASED, 'shards')], { cwd, junit: 'a.json' })],
  ['out/fails/report.html', (cwd: string) => mergeRuns([join(RELEASED, 'shards')], { cwd, out: 'out' })],
  ['out/findings/1.png', (cwd: string) => probeUrl(site.url, { cwd, pool: noBrowser, out: 'out' })],
  ['a.json', (cwd: string) => probeUrl(site.url, { cwd, pool: noBrowser, save: 'a.json' })],
  ['out/report.html', (cwd: string) => measureStrength('s.json', { cwd, pool: noBrowser, out: 'out' })],
] as const)("the library refuses to begin over the user's %s (%#)", async ([file, call]) => {
  const cwd = tempFolder({ 's.json': LOGO, [file]: 'Mine' });
  expect(await call(cwd)).toMatchObject({
    verdict: 'ERROR',
    error: expect.stringMatching(`${file} (is not|exists)[^\n]*$`),
  });
  expect(read(cwd, file)).toBe('Mine');
});

it.for([
  ['record', site.url, '--headless'],
  ['gen', '--url', site.url, '--base-url', site.url, '--api-key', 'none'],
  ['badge', join(RELEASED, 'result')],
])("%s keeps the user's file that --out names", async (args) => {
  const cwd = tempFolder({ mine: 'Mine' });
  const refusal = expect.stringMatching(/mine (is not|exists)/);
  expect(await runWitness([...args, '--out', 'mine'], { cwd })).toMatchObject({ code: 2, stderr: refusal });
  expect([readdirSync(cwd), read(cwd, 'mine')]).toEqual([['mine'], 'Mine']);
});

it("replaces its own files beside the user's, until the user has changed one", async () => {
  const cwd = tempFolder({ 's.json': LOGO, 'out/notes.txt': 'Mine' });
  const again = run({ pool, junit: 'junit.xml', trace: true });
  expect([(await again(cwd)).verdict, (await again(cwd)).verdict]).toEqual(['PASS', 'PASS']);
  writeFiles(cwd, { 'out/logo.png': 'Mine' });
  expect((await again(cwd)).error).toContain('logo.png is not a file that Witness wrote');
  expect(JSON.parse(read(cwd, 'out/result.json')).verdict).toBe('ERROR');
});

it("leaves no earlier run's PASS in the JUnit file while it runs", async () => {
  const cwd = tempFolder({ 's.json': LOGO });
  let meanwhile = '';
  await run({ junit: 'junit.xml', onPlan: () => (meanwhile = read(cwd, 'junit.xml')) })(cwd);
  expect(meanwhile).toContain('The run has not finished');
});

it('takes the output folders of 0.1.0 and of dsh-verify for its own', async () => {
  const cwd = tempFolder({ 'dsh-verify-out/report.html': 'Old', 'dsh-verify-out/logo.png': 'Old', 's.json': LOGO });
  cpSync(join(RELEASED, 'shards/1'), join(cwd, 'out'), { recursive: true });
  expect((await run({ pool, out: 'dsh-verify-out' })(cwd)).verdict).toBe('PASS');
  expect((await mergeRuns([join(RELEASED, 'shards')], { cwd, out: 'out' })).verdict).toBe('FAIL');
});

it('gives each of two runs in one folder its own report', async () => {
  const cwd = tempFolder({ 'a.json': specOf(shows('Nope')), 'b.json': specOf(shows('Hi')) });
  const runs = await Promise.all(['a.json', 'b.json'].map((spec) => runSpecs(spec, { cwd, pool })));
  expect(runs.map(({ report }) => /<title>(\w+)/.exec(read(report!))?.[1])).toEqual(['FAIL', 'PASS']);
  expect(runs.map(({ report }) => JSON.parse(read(dirname(report!), 'result.json')).verdict)).toEqual(['FAIL', 'PASS']);
});

it("keeps two MCP servers with one out apart, and leaves the user's files there", async () => {
  const cwd = tempFolder({ 'out/captured-baselines/a.png': 'Mine', 'mine/checks.json': 'Mine' });
  const servers = await Promise.all([connectMcp({ cwd }), connectMcp({ cwd })]);
  const verify = async (text: string, at: number, out = 'out') =>
    (await servers[at]!.call('verify_url', { url: site.url, out, checks: [shows(text)] })).json;
  try {
    const replies = await Promise.all([verify('Hi', 0), verify('Nope', 1)]);
    expect(replies.map(({ verdict }) => verdict)).toEqual(['PASS', 'FAIL']);
    expect(replies.map(({ generatedSpec }) => read(generatedSpec).includes('Nope'))).toEqual([false, true]);
    expect((await verify('Hi', 0, 'mine')).error).toMatch(/checks.json is not a file that Witness wrote.* "out"/);
    expect([read(cwd, 'out/captured-baselines/a.png'), read(cwd, 'mine/checks.json')]).toEqual(['Mine', 'Mine']);
  } finally {
    await Promise.all(servers.map(({ close }) => close()));
  }
});
