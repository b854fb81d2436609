// However a recording ends, and whatever its page does meanwhile, the gestures are kept.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, expect, test } from 'vitest';
import { record } from '../src/record/recorder.ts';
import { startWitness } from './support/command.ts';
import { tempFolder } from './support/folder.ts';
import { freePort, html, startSite } from './support/site.ts';

const site = await startSite({
  '/index.html': html(`<button onclick="out.textContent = 'Saved'">Save</button><p id="out">-</p>`),
});
afterAll(() => site.close());

test('the file follows the recording, so that a killed command has lost nothing', async () => {
  const [cwd, port] = [tempFolder({ 'app.json': 'Old' }), await freePort()];
  const args = ['record', site.url, '--out', 'app.json', '--force', '--headless', '--cdp-port', String(port)];
  const command = startWitness(args, { cwd });
  await command.waitFor(/^recording /m);
  const page = (await chromium.connectOverCDP(`http://127.0.0.1:${port}`)).contexts()[0]!.pages()[0]!;
  await page.click('button');
  const isWhole = () => readFileSync(join(cwd, 'app.json'), 'utf8').includes('"Saved"');
  await expect.poll(isWhole, { timeout: 30_000 }).toBe(true);
  command.child.kill('SIGKILL');
  expect((await command.done).stderr).not.toContain('warning');
  expect(isWhole()).toBe(true);
});

test('a page that floods the console, and then opens alerts without end, stops with its gestures', async () => {
  let hasWarned: () => void;
  const warned = new Promise<void>((resolve) => (hasWarned = resolve));
  const { page, stop } = await record(site.url, { headless: true, onChange: ({ losses }) => losses[0] && hasWarned() });
  await page.evaluate(`setInterval(() => { for (let n = 0; n < 2000; n++) console.error('Boom', n) }, 10)`);
  await page.click('button');
  page.on('dialog', (dialog) => dialog.dismiss().catch(() => {}));
  await page.evaluate(`setTimeout(() => { for (;;) alert('Again') })`);
  await warned;
  const { gestures, errors, losses } = await stop();
  expect(gestures.map(({ wording }) => wording)).toContain('Click the Save button');
  expect([gestures.length, errors]).toEqual([22, []]);
  expect(losses).toEqual([expect.stringContaining('20 dialogs in a row'), expect.stringContaining('did not answer')]);
});
