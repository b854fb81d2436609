import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { expect, test } from 'vitest';
import { serveFolder } from '../src/browser/static-server.ts';
import { record } from '../src/record/recorder.ts';
import { ROOT, runWitness, startWitness } from './support/command.ts';
import { tempFolder } from './support/folder.ts';
import { freePort, html, startSite } from './support/site.ts';

const [fixed, buggy] = await Promise.all(['fixed', 'buggy'].map((name) => serveFolder(join(ROOT, 'demo', name))));

/** Through the built command, driven over its debugging port as an agent would. */
async function recordDemo(url: string, cwd: string) {
  const port = await freePort();
  const recording = startWitness(['record', url, '--headless', '--cdp-port', String(port)], {
    cwd,
    env: { npm_command: 'exec' },
  });
  await recording.waitFor(/^recording /m);
  const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port}`);
  const page = browser.contexts()[0]!.pages()[0]!;
  await page.getByRole('button', { name: 'Toggle theme' }).click();
  recording.child.kill('SIGINT');
  return recording.done;
}

test('a recording of the fixed demo passes on it, and fails on the buggy one because of the colour', async () => {
  const cwd = tempFolder({ 'witness.spec.json': 'mine' });
  const { code, stderr } = await recordDemo(fixed!.url, cwd);
  expect(stderr).toContain('Replay it with: npx --no -- witness run --spec witness-2.spec.json');
  expect(code).toBe(0);
  expect(readFileSync(join(cwd, 'witness.spec.json'), 'utf8')).toBe('mine');
  expect((await runWitness(['witness-2.spec.json', '--strict'], { cwd })).code).toBe(0);
  const { json } = await runWitness(['witness-2.spec.json', '--url', buggy!.url, '--timeout', '1000', '--json'], {
    cwd,
  });
  expect(json.verdict).toBe('FAIL');
  expect(json.specs[0]!.failed).toMatchObject([
    { action: 'expect_style', detail: expect.stringMatching(/background-color is rgb\(255, 255, 255\)[^]*\.dark/) },
    { action: 'expect_view' },
  ]);
});

test('recording the buggy demo says that the class changed nothing', async () => {
  const { stderr } = await recordDemo(buggy!.url, tempFolder({}));
  expect(stderr).toContain('warning: The class "dark" was toggled on body and nothing changed');
});

test('the recorded spec beside the demo passes on the fixed one', async () => {
  const out = tempFolder({});
  expect((await runWitness(['demo/recorded.json', '--strict', '--out', out])).code).toBe(0);
});

test("a recording from a dark, narrow, German browser replays with the runner's defaults", async () => {
  const site = await startSite({
    '/index.html':
      html(`<style>button{display:none}@media (max-width:500px){button{display:block}}@media (prefers-color-scheme:dark){.on{color:#fc0}}</style><p id="out">-</p>
      <button onclick="out.className = 'on'; out.textContent = (1234.5).toLocaleString() + ' ' + new Date(0).getHours() + ' Uhr'">Menü</button>`),
  });
  const recorder = await record(site.url, {
    headless: true,
    viewport: { width: 390, height: 700 },
    colorScheme: 'dark',
    locale: 'de-DE',
    timezone: 'Asia/Tokyo',
  });
  await recorder.page.getByText('Menü').click();
  const { spec } = await recorder.stop();
  const cwd = tempFolder({});
  writeFileSync(join(cwd, 'spec.json'), spec);
  expect(spec).toMatch(/1\.234,5 9 Uhr[^]*rgb\(255, 204, 0\)/);
  expect((await runWitness(['spec.json'], { cwd })).code).toBe(0);
  await site.close();
});

test('closing the window keeps what was recorded', async () => {
  let hasClick: () => void;
  const clicked = new Promise<void>((resolve) => (hasClick = resolve));
  const recorder = await record(fixed!.url, {
    headless: true,
    onChange: ({ spec }) => spec.includes('"text": "1"') && hasClick(),
  });
  await recorder.page.getByText('Add one').click();
  await clicked;
  await recorder.page.context().close();
  await recorder.ended;
  expect((await recorder.stop()).spec).toContain('"text": "1"');
});

test.for([
  [['record', 'ftp://example'], /not an http or https address/],
  [['record', 'localhost:1', '--viewport', 'wide'], /--viewport takes a width and a height/],
  [['record', 'localhost:1', '--out', '.'], /is a folder/],
  [['record', 'NOBODY', '--headless'], /Can't reach .*ERR_CONNECTION_REFUSED/],
])('%j is refused', async ([args, message]) => {
  const cwd = tempFolder({});
  const nobody = `127.0.0.1:${await freePort()}`;
  const { code, stderr } = await runWitness(
    args.map((arg) => arg.replace('NOBODY', nobody)),
    { cwd },
  );
  expect(stderr).toMatch(message);
  expect(code).toBe(2);
  expect(existsSync(join(cwd, 'witness.spec.json'))).toBe(false);
});

test('extension prints a folder that asks for no site and no debugger', async () => {
  const { stdout, stderr } = await runWitness(['extension']);
  const manifest = JSON.parse(readFileSync(join(stdout.trim(), 'manifest.json'), 'utf8'));
  expect(stderr).toContain('Load unpacked');
  expect(manifest.permissions).toEqual([
    'activeTab',
    'cookies',
    'scripting',
    'sidePanel',
    'storage',
    'unlimitedStorage',
    'webRequest',
  ]);
  expect([manifest.host_permissions, manifest.content_scripts, manifest.web_accessible_resources]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});
