// An error in Witness itself while it records is a warning, and a dialog while the page loads stops nothing.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, type Page } from 'playwright-core';
import { afterAll, expect, test } from 'vitest';
import { record } from '../../../runner/src/record/recorder.ts';
import { runWitness, startWitness } from '../../../runner/test/support/command.ts';
import { tempFolder } from '../../../runner/test/support/folder.ts';
import { freePort, html, startSite } from '../../../runner/test/support/site.ts';
import { launchWithPanel } from '../panel-browser.ts';

const SAVE = `<button onclick="out.textContent = 'Saved'">Save</button><p id="out">-</p>`;
const site = await startSite({
  '/index.html': html(SAVE),
  '/breaks-watcher.html': html(
    `${SAVE}<script>onclick = () => Object.defineProperty(document, 'title', { get() { throw new Error('no title') } })</script>`,
  ),
  '/alert.html': html(`<script>alert('Welcome back'); onload = () => confirm('Take the tour?')</script>${SAVE}`),
});
afterAll(() => site.close());

/** Stands for a bug: makes a built-in function throw in the world of the recorder's content script. */
async function breakInRecorder(page: Page, method: string) {
  const devtools = await page.context().newCDPSession(page);
  const worlds: number[] = [];
  devtools.on('Runtime.executionContextCreated', ({ context }) => {
    if (context.origin.startsWith('chrome-extension:')) worlds.push(context.id);
  });
  await devtools.send('Runtime.enable');
  expect(worlds).toHaveLength(1);
  await devtools.send('Runtime.evaluate', { contextId: worlds[0], expression: `${method} = undefined` });
}

async function startRecording(path: string) {
  const [cwd, port] = [tempFolder({}), await freePort()];
  const command = startWitness(['record', site.url + path, '--headless', '--cdp-port', String(port)], { cwd });
  await command.waitFor(/^recording /m);
  const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port}`);
  const stop = () => (command.child.kill('SIGINT'), command.done);
  return { cwd, command, stop, page: browser.contexts()[0]!.pages()[0]! };
}

test('a page that opens dialogs while it loads is recorded, and replays', async () => {
  const { cwd, page, stop } = await startRecording('/alert.html');
  await page.click('button');
  expect((await stop()).code).toBe(0);
  const { steps } = JSON.parse(readFileSync(join(cwd, 'witness.spec.json'), 'utf8'));
  expect(steps.slice(1, 3)).toMatchObject([{ message: 'Welcome back' }, { message: 'Take the tour?', accept: false }]);
  expect(steps).toContainEqual(expect.objectContaining({ text: 'Saved' }));
  expect((await runWitness(['witness.spec.json', '--strict'], { cwd })).code).toBe(0);
});

test('errors of the hooks, the watcher and a listener are each shown once in the terminal', async () => {
  const { command, page, stop } = await startRecording('/index.html');
  await page.evaluate(`console.error(Object.defineProperty(new Error(), 'message', { get() { throw 'unreadable' } }))`);
  await command.waitFor(/may be missing \(unreadable\)/);
  await breakInRecorder(page, 'window.getComputedStyle');
  await page.evaluate(`out.textContent = 'Changed'`);
  await command.waitFor(/may be missing.*getComputedStyle/);
  await breakInRecorder(page, 'Event.prototype.composedPath');
  await page.click('button', { clickCount: 2 });
  const { code, stderr } = await stop();
  expect(stderr.match(/^warning: .*may be missing.*composedPath/gm), stderr).toHaveLength(1);
  expect(stderr).toContain('The spec may be incomplete, because of 3 errors in Witness');
  expect(code).toBe(0);
});

test("the watcher's error ends `enrich` and `probe` with no verdict, and the spec stays as it was", async () => {
  const url = `${site.url}/breaks-watcher.html`;
  const spec = JSON.stringify({
    steps: [
      { action: 'goto', url },
      { action: 'click', selector: 'button' },
    ],
  });
  const cwd = tempFolder({ 'spec.json': spec });
  for (const args of [
    ['enrich', 'spec.json'],
    ['probe', url],
  ]) {
    const { code, stdout, stderr } = await runWitness(args, { cwd });
    expect(stdout + stderr).toMatch(/Witness had an error while watching .*no title/);
    expect(code).toBe(2);
  }
  expect(readFileSync(join(cwd, 'spec.json'), 'utf8')).toBe(spec);
});

/** As on a full disk. */
const FILL_STORAGE = `void (chrome.storage.local.set = () => Promise.reject(new Error('No space left')))`;

test('a full storage is a warning of `record`, which still has every gesture', async () => {
  const recorder = await record(site.url, { headless: true });
  await recorder.page.context().serviceWorkers()[0]!.evaluate(FILL_STORAGE);
  await recorder.page.click('button');
  const { errors, spec } = await recorder.stop();
  expect(errors).toEqual([expect.stringMatching(/gestures may be missing.*No space/)]);
  expect(spec).toContain('Saved');
});

test('a full storage is a warning in the panel, which is stored once there is room', async () => {
  const { context, app, panel, clickToolbar } = await launchWithPanel('127.0.0.1');
  try {
    await app.goto(site.url);
    await clickToolbar();
    await panel.getByRole('button', { name: /^Record/ }).click();
    await panel.locator('.check').first().waitFor();
    const worker = context.serviceWorkers()[0]!;
    await worker.evaluate(`globalThis.set = chrome.storage.local.set; ${FILL_STORAGE}`);
    await app.click('button');
    await panel.getByText(/gestures may be missing.*No space/).waitFor();
    await worker.evaluate('void (chrome.storage.local.set = set)');
    await app.click('button');
    await expect
      .poll(() => panel.evaluate('chrome.storage.local.get().then(JSON.stringify)'), { timeout: 20_000 })
      .toMatch(/may be missing/);
  } finally {
    await context.close();
  }
});
