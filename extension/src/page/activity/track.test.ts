import { afterAll, beforeEach, expect, test } from 'vitest';
import { openPageWith } from '../../../test/page-with.ts';

const { page, close } = await openPageWith(import.meta.dirname, ['track.ts']);
afterAll(close);
beforeEach(async () => {
  await page.reload();
  await page.evaluate('void (window.activity = page.trackActivity())');
});

const PENDING = 'activity.pending().map(({ kind, recurring, origin }) => `${kind} ${recurring} ${origin}`)';

test('timers are pending until they fire or are cleared, and an interval recurs', async () => {
  const script = `activity.mark(3); clearTimeout(setTimeout(() => {}, 9e4)); setTimeout(() => {}, 9e4); setInterval(() => {}, 9e4);
    new Promise((done) => setTimeout(done)).then(() => ${PENDING})`;
  expect(await page.evaluate(script)).toEqual(['timer false 3', 'timer true 3']);
});

test('a timer that sets itself again is a loop from its third round', async () => {
  const script = `new Promise((done) => { const seen = []; (function again() { setTimeout(again, 210);
    seen.push(${PENDING}.at(-1)); if (seen.length === 3) done(seen) })() })`;
  expect(await page.evaluate(script)).toEqual(['timer false 0', 'timer false 0', 'timer true 0']);
});

test('work belongs to a loop only in its own task', async () => {
  const script = `new Promise((done) => { const { port1, port2 } = new MessageChannel(); let inside;
    port1.onmessage = () => done([inside, activity.isInLoop()]);
    setInterval(async () => { await 0; await 0; inside = activity.isInLoop(); port2.postMessage(0) }, 10) })`;
  expect(await page.evaluate(script)).toEqual([true, false]);
});

test('the page cannot tell, and stopping puts everything back', async () => {
  const script = `(async () => { const wrapped = setTimeout;
    const passed = await new Promise((done) => setTimeout(done, 0, 'argument'));
    activity.stop();
    return [wrapped.name, /native code/.test(wrapped), passed, setTimeout === wrapped] })()`;
  expect(await page.evaluate(script)).toEqual(['setTimeout', true, 'argument', false]);
});
