// What recording costs on a page of 10,000 elements: the delay that it adds to an input, and how soon the checks are ready.
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { record } from '../../../runner/src/index.ts';
import { median } from '../speed/measure.ts';
import { LARGE_PAGE } from './page.ts';

const ROUNDS = 9;
/** A person's pace. */
const PAUSE_MS = 900;
const TARGETS = { addedMs: 16, readyMs: 300 };

/** By position: finding an element on this page would take Playwright longer than what is being measured. */
async function clickAt(page: Page, css: string): Promise<void> {
  const { x, y } = await page.evaluate(
    (selector) => document.querySelector(selector)!.getBoundingClientRect().toJSON() as DOMRect,
    css,
  );
  await page.mouse.move(x + 5, y + 5);
  await sleep(PAUSE_MS / 2);
  await page.evaluate('delays.length = 0');
  await page.mouse.down();
  await page.mouse.up();
}

const GESTURES: Record<string, (page: Page, round: number) => Promise<void>> = {
  'A button that changes one text': (page) => clickAt(page, '#add'),
  'A button that restyles the whole page': (page) => clickAt(page, '#theme'),
  'One of 1,666 like buttons': (page, round) => clickAt(page, `tr:nth-child(${round + 2}) button`),
  'Enter in a field': async (page) => {
    await clickAt(page, '#note');
    await sleep(PAUSE_MS);
    await page.evaluate('delays.length = 0');
    await page.keyboard.press('Enter');
  },
};

/** For each gesture and round: the longest that one of its events waited, and when the page had drawn its answer. */
async function drive(page: Page): Promise<Map<string, { delay: number; doneAt: number; text: string }[]>> {
  const samples = new Map(
    Object.keys(GESTURES).map((name) => [name, [] as { delay: number; doneAt: number; text: string }[]]),
  );
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, perform] of Object.entries(GESTURES)) {
      await perform(page, round);
      await sleep(PAUSE_MS);
      samples.get(name)!.push(await page.evaluate('({ delay: Math.max(...delays), doneAt, text: out.textContent })'));
    }
  }
  return samples;
}

const server = createServer((_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(LARGE_PAGE));
await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;

const versions: { at: number; spec: string }[] = [];
const recorder = await record(url, {
  headless: true,
  onChange: ({ spec, updatedAt }) => versions.push({ at: updatedAt, spec }),
});
const elements = await recorder.page.evaluate("document.querySelectorAll('*').length");
const recorded = await drive(recorder.page);
// The same browser, in a context that the extension is not let into.
const plainPage = await (
  await recorder.page.context().browser()!.newContext({ viewport: recorder.page.viewportSize() })
).newPage();
await plainPage.goto(url);
const plain = await drive(plainPage);
await recorder.stop();
server.close();

const rows = [...recorded].map(([name, samples]) => {
  const usual = median(plain.get(name)!.map(({ delay }) => delay));
  const added = samples.map(({ delay }) => delay - usual);
  const ready = samples.map(
    ({ doneAt, text }) => (versions.find(({ spec }) => spec.includes(`"${text}"`))?.at ?? Infinity) - doneAt,
  );
  return {
    name,
    added: median(added),
    mostAdded: Math.max(...added),
    ready: median(ready),
    mostReady: Math.max(...ready),
  };
});
console.log(
  `${String(elements)} elements, ${ROUNDS} rounds; median (worst)\n\n| Gesture | Added to the input, ms | Checks ready after, ms |\n|---|---|---|`,
);
for (const { name, added, mostAdded, ready, mostReady } of rows) {
  console.log(`| ${name} | ${added.toFixed(1)} (${mostAdded.toFixed(1)}) | ${ready} (${mostReady}) |`);
}
console.log(`| Target, at most | ${TARGETS.addedMs} | ${TARGETS.readyMs} |`);
process.exitCode = rows.every(({ added, ready }) => added <= TARGETS.addedMs && ready <= TARGETS.readyMs) ? 0 : 1;
