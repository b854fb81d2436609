import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { join } from 'node:path';
import { runResultSchema } from '@witness/shared-schema';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { createBrowserPool, runSpecs } from '../src/index.ts';
import { ROOT, runWitness, startWitness } from './support/command.ts';
import { tempFolder, writeFiles } from './support/folder.ts';
import { html, startSite } from './support/site.ts';

const specOf = (text: string, target: object = { serve: 'site' }) => ({
  ...target,
  steps: [{ action: 'goto' }, { action: 'expect_text', selector: 'h1', text }],
});
const SITE = { 'site/index.html': html('<h1>Hello</h1>') };
const pool = createBrowserPool();
afterAll(() => pool.close());

it('the fixed demo passes, and the buggy one fails on the background colour', async () => {
  const out = tempFolder();
  const { code, json } = await runWitness([
    '--spec',
    'demo/fixed.json',
    'demo/buggy.json',
    '--out',
    out,
    '--json',
    '--timeout',
    '1500',
  ]);
  expect({ code, ...json }).toMatchObject({ code: 1, verdict: 'FAIL', passed: 1, total: 2 });
  const failed = [
    { action: 'expect_style_changed', selector: '#page', detail: expect.stringContaining('background-color') },
  ];
  expect(json.specs).toMatchObject([
    {
      name: 'demo/fixed.json',
      verdict: 'PASS',
      passed: 11,
      total: 11,
      failed: [],
      report: join(out, 'fixed/report.html'),
    },
    { name: 'demo/buggy.json', verdict: 'FAIL', passed: 10, total: 11, failed },
  ]);
  expect(runResultSchema.parse(JSON.parse(readFileSync(join(out, 'result.json'), 'utf8')))).toEqual(json);
  expect(readFileSync(json.specs[1]!.report!, 'utf8')).toContain('data:image/png;base64,');
});

it('the demos differ by one CSS rule', () => {
  const read = (path: string) => readFileSync(join(ROOT, 'demo', path), 'utf8');
  for (const file of ['index.html', 'app.js']) expect(read(`buggy/${file}`)).toBe(read(`fixed/${file}`));
  expect(read('fixed/style.css').replace(/\s\.dark \{[^}]*\}\s/, '')).toBe(read('buggy/style.css'));
});

it('one spec prints its verdict and writes its report at the top, with the commit in its receipt', async () => {
  const parent = tempFolder();
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@localhost', ...args], {
      cwd: parent,
      encoding: 'utf8',
    });
  git('init', '-q');
  git('commit', '-q', '--allow-empty', '-m', 'Start');
  await runWitness(['init'], { cwd: parent });
  const cwd = join(parent, 'witness-starter');
  const { code, stdout } = await runWitness(['--spec', 'witness.spec.json'], { cwd, env: { CI: 'true' } });
  expect(code).toBe(0);
  expect(stdout).toMatch(/^PASS \(5\/5\)\nReport: witness-out\/report.html$/m);
  expect(existsSync(join(cwd, 'witness-out/after-click.png'))).toBe(true);
  const { specs } = JSON.parse(readFileSync(join(cwd, 'witness-out/result.json'), 'utf8'));
  expect(specs[0].receipt.commit).toBe(git('rev-parse', 'HEAD').trim());
});

it('an earlier PASS does not stand for a spec that no longer loads, and is kept', async () => {
  const cwd = tempFolder({ ...SITE, 'spec.json': specOf('Hello') });
  const stored = (name: string) => JSON.parse(readFileSync(join(cwd, 'witness-out', name), 'utf8')).verdict;
  await runSpecs('spec.json', { cwd, pool });
  writeFiles(cwd, { 'spec.json': '{' });
  await runSpecs('spec.json', { cwd, pool });
  await runSpecs('missing.json', { cwd, pool });
  expect([stored('result.json'), stored('result.json.old')]).toEqual(['ERROR', 'PASS']);
});

it('a spec that opens no page gets no verdict', async () => {
  const cwd = tempFolder({
    ...SITE,
    'spec.json': { serve: 'site', steps: [{ action: 'expect_hidden', selector: 'h1' }] },
  });
  const { specs } = await runSpecs('spec.json', { cwd, pool });
  expect(specs).toMatchObject([{ verdict: 'ERROR', error: expect.stringContaining('Begin it with a goto') }]);
});

it("a suite runs its valid specs, gives each a report, and keeps a page's text out of the terminal's controls", async () => {
  const cwd = tempFolder({
    'site/index.html': html('<h1>Hello &#27;[2J</h1>'),
    'a/home.json': specOf('Hello'),
    'b/home.json': { ...specOf('Goodbye'), timeout: 500 },
    'b/首页 2.json': '{ "steps": [] }',
    'dsh-verify-out/notes.txt': 'mine',
  });
  const { code, stdout } = await runWitness(['a', '--spec', 'b/*.json'], { cwd, bin: 'dsh-verify' });
  expect(code).toBe(2);
  expect(stdout.match(/^\[.*/gm)?.sort()).toEqual([
    '[ERROR] b/首页 2.json (0/0)',
    '[FAIL] b/home.json (1/2)',
    '[PASS] a/home.json (2/2)',
  ]);
  expect(stdout).toContain('FAIL b/home.json:7  step 2, expect_text h1');
  expect(stdout).toContain('1/3 specs passed, 1 failed, 1 without a verdict');
  expect(stdout).not.toContain('\u001b');
  const index = readFileSync(join(cwd, 'dsh-verify-out/report.html'), 'utf8');
  for (const folder of ['a-home', 'b-home', '首页 2']) {
    expect(existsSync(join(cwd, 'dsh-verify-out', folder, 'report.html'))).toBe(true);
    expect(index).toContain(`${encodeURI(folder)}/report.html`);
  }
  expect(readFileSync(join(cwd, 'dsh-verify-out/notes.txt'), 'utf8')).toBe('mine');
});

it("workers run at once on the caller's pool, report progress, and leave results in the order given", async () => {
  // Neither page is answered until both are asked for.
  const waiting: ServerResponse[] = [];
  const site = await startSite({
    '/index.html': (_request, response) => {
      if (waiting.push(response) === 2) for (const one of waiting.reverse()) one.end(html('<h1>Hello</h1>'));
    },
  });
  onTestFinished(site.close);
  const cwd = tempFolder({ 'z.json': specOf('Hello'), 'a.json': specOf('Hello') });
  const steps: string[] = [];
  const run = await runSpecs(['z.json', 'a.json'], {
    cwd,
    pool,
    url: site.url,
    workers: 2,
    onStep: (step, job) => steps.push(`${job.name} ${step.number}`),
  });
  expect(run.specs.map(({ name, verdict }) => `${name} ${verdict}`)).toEqual(['z.json PASS', 'a.json PASS']);
  expect(steps.sort()).toEqual(['a.json 1', 'a.json 2', 'z.json 1', 'z.json 2']);
  expect((await pool.get('chromium')).contexts()).toEqual([]);
});

it('repeat names the step that fails only sometimes', async () => {
  let visits = 0;
  const site = await startSite({
    '/index.html': (_request, response) => response.end(html(`<h1>${++visits === 2 ? 'Oops' : 'Hello'}</h1>`)),
  });
  onTestFinished(site.close);
  const cwd = tempFolder({ 's.json': specOf('Hello', { base: site.url }) });
  const { verdict, specs } = await runSpecs('s.json', { cwd, pool, repeat: 3, timeout: 1000 });
  expect(verdict).toBe('FAIL');
  expect(specs[0]?.repeat).toEqual({ runs: 3, passed: 2, flaky: [{ step: 2, failures: 1 }] });
});

it('each browser gets its own result and folder, and a missing one spares the others', async () => {
  const cwd = tempFolder({ ...SITE, 's.json': specOf('Hello') });
  const chromiumOnly = createBrowserPool({
    launch: (name) => (name === 'chromium' ? pool.get(name) : Promise.reject(new Error(`No ${name} here.`))),
  });
  const { specs } = await runSpecs('s.json', { cwd, pool: chromiumOnly, browsers: ['chromium', 'webkit'] });
  expect(specs).toMatchObject([
    { browser: 'chromium', verdict: 'PASS', report: join(cwd, 'witness-out/s-chromium/report.html') },
    { browser: 'webkit', verdict: 'ERROR', report: join(cwd, 'witness-out/s-webkit/report.html') },
  ]);
});

it('--watch reruns when a spec changes or appears, and when the served folder is rebuilt', async () => {
  const cwd = tempFolder({ ...SITE, 'specs/a.json': '{ broken' });
  const watching = startWitness(['specs/*.json', '--watch', '--timeout', '1000'], { cwd });
  onTestFinished(() => void watching.child.kill());
  await watching.waitFor(/ERROR specs\/a.json:1:3[^]*Watching/);
  writeFiles(cwd, { 'specs/a.json': specOf('Goodbye') });
  await watching.waitFor(/FAIL \(1\/2\)[^]*Watching/);
  rmSync(join(cwd, 'site'), { recursive: true });
  await watching.waitFor(/There is no folder site[^]*Watching/);
  writeFiles(cwd, { 'site/index.html': html('<h1>Goodbye</h1>') });
  await watching.waitFor(/PASS \(2\/2\)[^]*Watching/);
  writeFiles(cwd, { 'specs/b.json': specOf('Goodbye') });
  await watching.waitFor(/2\/2 specs passed[^]*Watching/);
  watching.child.kill('SIGINT');
  expect((await watching.done).code).toBe(0);
});
