import { freePort } from './support/site.ts';
import { chromium } from 'playwright-core';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { type RunOptions, runSpecs } from '../src/index.ts';
import { SECRETS, startNotes } from './support/notes-app.ts';
import { runWitness, startWitness } from './support/command.ts';
import { tempFolder } from './support/folder.ts';
import { button, click, judge, noConsoleErrors, noNetworkErrors, pool, replayPage, text } from './support/replay.ts';

const env = { WITNESS_PASSWORD: SECRETS.password };
const YEAR = new Date().getFullYear();
const specFor = (base: string, year = YEAR) => ({
  version: 2,
  base,
  variables: { note: 'milk {unique}' },
  steps: [
    { action: 'goto', path: '/' },
    { action: 'fill', selector: '#secret', env: 'WITNESS_PASSWORD' },
    click('#enter'),
    text('#who', 'Kim'),
    text('#year', String(year)),
    text('#moved', 'true,true,here'),
    text('#list', 'none'),
    text('#events', 'open;'),
    text('#socket', 'welcome;'),
    { action: 'fill', selector: '#note', text: '{$note}' },
    click('#add'),
    text('#saved', 'saved'),
    text('#list', '{$note}'),
    text('#events', 'open;added;'),
    text('#socket', 'welcome;added;'),
    text('#list', '{$note}', { kept: true }),
    click('#file'),
    { action: 'expect_download', name: 'notes.txt', text: 'milk' },
    noConsoleErrors,
    noNetworkErrors,
  ],
});

async function run(cwd: string, options: RunOptions) {
  const result = (await runSpecs('notes.json', { cwd, env, pool, ...options })).specs[0]!;
  return { ...result, said: result.error ?? result.failed.map(({ detail }) => detail).join('\n') };
}

describe('a saved network', () => {
  let [har, spec] = ['', specFor('')];
  beforeAll(async () => {
    const app = await startNotes();
    const cwd = tempFolder({ 'notes.json': (spec = specFor(app.url)) });
    const result = await run(cwd, { saveNetwork: true }).finally(app.close);
    expect(result, result.said).toMatchObject({ verdict: 'PASS', warnings: [], network: { saved: 'notes.har' } });
    har = readFileSync(join(cwd, 'notes.har'), 'utf8');
  }, 60_000);

  async function offlineApp(edit?: (page: string) => string) {
    const app = await startNotes(edit);
    onTestFinished(app.close);
    return app;
  }

  test('is a HAR of the data requests, with no secret in it', () => {
    const { version, entries } = JSON.parse(har).log;
    expect(version).toBe('1.2');
    expect(entries.filter(({ request }: { request: { url: string } }) => !request.url.includes('/api/'))).toEqual([]);
    expect(entries[0]).toMatchObject({
      cache: {},
      timings: { send: 0 },
      response: { statusText: 'OK', redirectURL: '' },
    });
    for (const secret of Object.values(SECRETS)) expect(har).not.toContain(secret);
  });

  test('answers a year later, on another address, and the live back end gets no request', async () => {
    const app = await offlineApp();
    const earlier = har
      .replaceAll(`"${YEAR}-`, `"${YEAR - 1}-`)
      .replace(`${YEAR} `, `${YEAR - 1} `)
      .replace(/(?<="time": )\d{10}[\d.]*/g, (seconds) =>
        String(new Date(Number(seconds) * 1000).setUTCFullYear(YEAR - 1) / 1000),
      );
    const cwd = tempFolder({ 'notes.json': specFor(spec.base, YEAR - 1), 'notes.har': earlier });
    const args = ['notes.json', '--offline', '--url', app.url];
    const { output } = await runWitness(args, { cwd, env: { WITNESS_PASSWORD: 'any other 1' } });
    expect(output).toContain('PASS (19/20), offline');
    expect(output).toContain('notice: Skipped offline');
    expect(output).toContain('Answered empty: POST /api/telemetry');
    expect(app.asked).toEqual([]);
    expect(readFileSync(join(cwd, 'witness-out/report.html'), 'utf8')).toContain(' · offline');
  });

  test('fails a write whose body differs, and does not send it', async () => {
    const app = await offlineApp((page) => page.replace('text: note.value', 'title: note.value'));
    const result = await run(tempFolder({ 'notes.json': spec, 'notes.har': har }), { offline: true, url: app.url });
    expect(result.verdict).toBe('FAIL');
    expect(result.said).toMatch(
      /^POST \/api\/notes is not in notes.har. The nearest entry is POST \/api\/notes, but now "text" is missing/,
    );
    expect(app.asked).toEqual([]);
  });

  test.each<[string, (saved: string) => string | undefined, RegExp]>([
    ['missing', () => undefined, /no saved network notes.har.*--save-network/],
    ['cut short', (saved) => saved.slice(0, 900), /^notes.har:\d+:\d+ {2}This is not JSON/],
    ['foreign', () => '{"name": "app"}', /^notes.har:1:1 {2}This is no HAR/],
    [
      'damaged',
      (saved) => saved.replace('"status": 200', '"status": "fine"'),
      /^notes.har:\d\d+:\d+ {2}log.entries\[0\].response.status is wrong/,
    ],
    ['newer', (saved) => saved.replace('"version": 1,', '"version": 2,'), /version is not one that this Witness knows/],
    ['too large', () => ' '.repeat(50 * 2 ** 20 + 1), /over the limit of 50 MB/],
  ])('that is %s is an error', async (_name, change, said) => {
    const changed = change(har);
    const cwd = tempFolder({ 'notes.json': spec, ...(changed && { 'notes.har': changed }) });
    expect((await run(cwd, { offline: true })).error).toMatch(said);
  });
});

test('record saves the network too, and stabilize then repeats no write', async () => {
  const [app, cwd, port] = [await startNotes(), tempFolder(), await freePort()];
  onTestFinished(app.close);
  const args = ['record', app.url, '--headless', '--cdp-port', `${port}`, '--out', 'notes.json', '--save-network'];
  const command = startWitness(args, { cwd });
  onTestFinished(() => void command.child.kill());
  await command.waitFor(/recording http/);
  const page = (await chromium.connectOverCDP(`http://127.0.0.1:${port}`)).contexts()[0]!.pages()[0]!;
  await page.getByLabel('Password').fill(SECRETS.password);
  await page.getByText('Sign in').click();
  await page.getByText('welcome').waitFor();
  await page.getByLabel('Note').pressSequentially('milk');
  await page.getByRole('button', { name: 'Add' }).click();
  await page.locator('#list', { hasText: 'milk' }).waitFor();
  command.child.kill('SIGINT');
  expect((await command.done).output).toContain('Saved the network to notes.har.');
  for (const secret of Object.values(SECRETS))
    expect(readFileSync(join(cwd, 'notes.har'), 'utf8')).not.toContain(secret);

  app.asked.length = 0;
  const { code, output } = await runWitness(['stabilize', 'notes.json', '--offline', '--runs', '2'], { cwd, env });
  expect(code, output).toBe(0);
  expect(output).toContain('Offline, no check that a write is kept');
  expect(app.asked).toEqual([]);
});

test('a search for half of what is typed is no failure, unless the whole is never sent', async () => {
  const searching = (when: string) =>
    `<input id="q" oninput="${when} && fetch('/api?body=hit&q=' + this.value).then(() => out.textContent = 'hit')"><p id="out"></p>`;
  const steps = [{ action: 'type', selector: '#q', text: 'tea' }, text('#out', 'hit')];
  const { cwd } = await replayPage({ page: searching('this.value[2]'), steps, options: { saveNetwork: true } });
  await judge({ page: searching('true'), steps }, { cwd, offline: true });
  await judge(
    { page: searching('!this.value[2]'), steps, fails: /"q" is "t" \(saved: "tea"\)/ },
    { cwd, offline: true },
  );
});

test('an export of DevTools answers, and is never replaced', async () => {
  const entry = (path: string, type: string, mimeType: string, body: string) => ({
    startedDateTime: '2026-01-02T03:04:05.678Z',
    time: 12.5,
    _resourceType: type,
    request: { method: 'GET', url: `https://app.test${path}`, headers: [{ name: ':path', value: path }] },
    response: {
      status: 200,
      headers: [{ name: 'content-encoding', value: 'br' }],
      content: { size: body.length, mimeType, text: btoa(body), encoding: 'base64' },
      _error: null,
    },
  });
  const entries = [
    entry('/index.html', 'document', 'text/html', 'stale'),
    entry('/api', 'fetch', 'text/plain', 'exported'),
  ];
  const files = {
    'spec.har': `\ufeff${JSON.stringify({ log: { version: '1.2', creator: { name: 'WebInspector' }, entries } })}`,
  };
  const scene = {
    page: button(`out.textContent = await (await fetch('/api')).text()`),
    steps: [click('#go'), text('#out', 'exported')],
    files,
  };
  await judge(scene, { offline: true });
  await judge({ ...scene, errs: /spec.har was not saved by Witness/ }, { saveNetwork: true });
});

test('an app that renders on the server is refused, with the other two ways', async () => {
  const { error, cwd } = await replayPage({
    page: '<form method="post" action="/api?body=<p id=out>Thanks"><button id="go">Go</button></form>',
    steps: [click('#go'), text('#out', 'Thanks')],
    options: { saveNetwork: true },
  });
  expect(error).toMatch(/answers the form POST \/api with a page that it renders.*--reset.*--allow-writes/);
  expect(existsSync(join(cwd, 'spec.har'))).toBe(false);
});

test('mocks answer, fail and delay requests, and their errors are no network errors', async () => {
  const mock = (more: object) => ({ action: 'mock', path: '/api', times: 1, ...more });
  const result = await replayPage({
    page: button(
      `out.textContent = 'waiting'; out.textContent = await fetch('/api?body=live').then(async (got) => got.status + await got.text(), () => 'failed')`,
    ),
    steps: [
      [
        mock({ status: 503, body: { error: 'Busy' } }),
        mock({ method: 'POST' }),
        click('#go'),
        text('#out', '503{"error":"Busy"}'),
      ],
      [mock({ fail: true }), click('#go'), text('#out', 'failed')],
      [mock({ delay: 300 }), click('#go'), text('#out', 'waiting', { transient: true }), text('#out', '200live')],
      [noNetworkErrors, noConsoleErrors],
    ].flat(),
  });
  expect(result).toMatchObject({ verdict: 'PASS', failed: [], network: { mocked: true } });
  expect(result.warnings).toMatchObject([{ message: 'No request matched the mock of step 3.' }]);
});
