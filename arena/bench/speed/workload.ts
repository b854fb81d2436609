// Writes one journey as a Witness spec, a Playwright test and a script. The last two repeat it `JOURNEYS` times.
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { StepInput } from '../../../runner/src/index.ts';

export const PAGE = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Basket</title>
<style>.night { background: #123; color: #fff }</style>
<h1>Basket</h1><input id="item"><button id="put">Put in</button><button id="mode">Night</button>
<ol id="basket"></ol><p id="sum">0 items</p>
<script>
  put.onclick = () => {
    basket.appendChild(document.createElement('li')).textContent = item.value;
    sum.textContent = basket.children.length + ' items';
  };
  mode.onclick = () => document.body.classList.toggle('night');
</script>`;

const OPEN: StepInput = { action: 'goto', path: '/' };
const BACKGROUND = { selector: 'body', prop: 'backgroundColor', var: 'day' };
const JOURNEY: StepInput[] = [
  OPEN,
  { action: 'expect_text', selector: 'h1', text: 'Basket' },
  { action: 'fill', selector: '#item', text: 'Pears' },
  { action: 'click', selector: '#put' },
  { action: 'expect_text', selector: '#basket', text: 'Pears' },
  { action: 'fill', selector: '#item', text: 'Figs' },
  { action: 'click', selector: '#put' },
  { action: 'expect_text', selector: '#sum', text: '2 items' },
  { action: 'capture_style', ...BACKGROUND },
  { action: 'click', selector: '#mode' },
  { action: 'expect_class', selector: 'body', class: 'night' },
  { action: 'expect_style_changed', ...BACKGROUND },
  { action: 'expect_console_errors', present: false },
  { action: 'expect_network_errors', present: false },
];

/** The same journey as Playwright calls, given a `page` and a way to check text, `shows`. */
const scripted = (url: string): string => `
  const errors = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message));
  page.on('response', (response) => response.status() >= 400 && errors.push(response));
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await page.goto('${url}/');
  await shows('h1', 'Basket');
  await page.fill('#item', 'Pears');
  await page.click('#put');
  await shows('#basket', 'Pears');
  await page.fill('#item', 'Figs');
  await page.click('#put');
  await shows('#sum', '2 items');
  const day = await background();
  await page.click('#mode');
  assert.equal(await page.getAttribute('body', 'class'), 'night');
  assert.notEqual(await background(), day);
  assert.deepEqual(errors, []);`;

export interface Workload {
  url: string;
  executablePath: string;
  /** How many journeys Playwright Test and the script run at once. */
  workers: number;
  /** For each of these, a folder of that many specs. */
  sizes: number[];
}

export function writeWorkload(folder: string, { url, executablePath, workers, sizes }: Workload): void {
  const write = (name: string, content: string): void => writeFileSync(join(folder, name), content);
  const spec = (steps: StepInput[]): string => JSON.stringify({ base: url, steps });
  const launchOptions = JSON.stringify({ executablePath });
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'), 'junction');
  for (const size of sizes) {
    mkdirSync(join(folder, `specs-${size}`));
    for (let index = 0; index < size; index++) write(`specs-${size}/${index}.json`, spec(JOURNEY));
  }
  for (const count of [1, 10]) {
    const wrong: StepInput = { action: 'expect_text', selector: 'h1', text: 'Not there' };
    write(`failing-${count}.json`, spec([OPEN, ...Array.from({ length: count }, () => wrong)]));
  }
  write(
    'playwright.config.mjs',
    `export default { fullyParallel: true, workers: ${workers}, reporter: [['html', { open: 'never' }]], use: { launchOptions: ${launchOptions} } };`,
  );
  write(
    'journey.spec.mjs',
    `import assert from 'node:assert';
    import { expect, test } from 'playwright/test';
    for (let index = 0; index < process.env.JOURNEYS; index++) test('journey ' + index, async ({ page }) => {
      const shows = (selector, text) => expect(page.locator(selector)).toContainText(text);
      ${scripted(url)}
    });`,
  );
  write(
    'script.mjs',
    `import assert from 'node:assert';
    import { chromium } from 'playwright-core';
    const browser = await chromium.launch(${launchOptions});
    let left = Number(process.env.JOURNEYS);
    await Promise.all(Array.from({ length: ${workers} }, async () => {
      while (left-- > 0) {
        const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
        const shows = async (selector, text) => assert((await page.textContent(selector)).includes(text));
        ${scripted(url)}
        await page.close();
      }
    }));
    await browser.close();`,
  );
}
