import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { expect, onTestFinished, test } from 'vitest';
import { createBrowserPool } from '../../src/browser/pool.ts';
import { BRIEFLY, button, click, judge, noConsoleErrors, replayPage, text } from '../support/replay.ts';
import { freePort } from '../support/site.ts';

// The hung pages wait in a synchronous request, which blocks them as an endless loop does but leaves the CPU free.
const HANG = `const x = new XMLHttpRequest(); x.open('GET', '/api?ms=99000', false); x.send()`;

test.concurrent('a page that hangs in a click fails that click', () =>
  judge({ page: button(HANG), steps: [click('#go', BRIEFLY), text('#out', 'idle')], fails: /^The page hung[^\n]*$/ }));

test.concurrent('a page that hangs after the last step fails', () =>
  judge({ page: button(`await sleep(800); ${HANG}`), steps: [click('#go')], fails: /The page hung/ }));

test.concurrent('a page that hangs as it loads is not blamed on its server', () =>
  judge({ page: `<script>${HANG}</script>`, steps: [], settings: { timeout: 3000 }, fails: /A script may have hung/ }));

test.concurrent('a page that never finishes loading fails, and says what it waits for', () =>
  judge({
    page: '<img src="/api?ms=99000">',
    steps: [],
    settings: { timeout: 3000 },
    fails: /did not finish loading.*Still unanswered: GET/,
  }));

test.concurrent('a page that crashes fails', () =>
  judge({
    page: button(''),
    steps: [text('#out', 'never')],
    options: {
      hooks: {
        async afterStep({ context, page }) {
          void (await context.newCDPSession(page()!)).send('Page.crash').catch(() => {});
        },
      },
    },
    fails: /The page crashed/,
  }));

test.concurrent('a flood in the console is thinned out, and a new error still gets through', async () => {
  const flood = `for (let n = 0; n < 200000; n++) { console.log({ n }); console.error('noise ' + n) } console.error('the real one'); out.textContent = 'done'`;
  const result = await replayPage({
    page: button(flood),
    settings: { ignore: ['noise'] },
    steps: [click('#go'), text('#out', 'done'), noConsoleErrors],
  });
  expect(result.failed.map(({ detail }) => detail)).toEqual([
    expect.stringMatching(/^There was 1 console error: the real one/),
  ]);
  const events = result.steps.flatMap((step) => step.events ?? []);
  expect(events.length).toBeLessThan(100);
  expect(events[0]).toMatchObject({ message: 'noise 0', ignored: true });
});

test.concurrent('an app that is not running gives no verdict', async () =>
  judge({
    page: '',
    steps: [],
    settings: { base: `http://127.0.0.1:${await freePort()}` },
    errs: /can't be reached.*REFUSED/,
  }));

test.concurrent('an interruption ends the replay and keeps the finished steps', async () => {
  const interruption = new AbortController();
  const result = await replayPage({
    page: button(''),
    steps: [click('#go'), { action: 'wait', ms: 3_600_000 }],
    options: {
      signal: interruption.signal,
      onStep: ({ action }) => action === 'click' && setImmediate(() => interruption.abort()),
    },
  });
  expect(result).toMatchObject({ verdict: 'ERROR', error: 'Interrupted.', passed: 2, total: 3 });
});

test('a killed browser costs one verdict, and is replaced', async () => {
  const pool = createBrowserPool();
  onTestFinished(() => pool.close());
  const devtools = await (await pool.get('chromium')).newBrowserCDPSession();
  const { processInfo } = await devtools.send('SystemInfo.getProcessInfo');
  const kill = () => void process.kill(processInfo.find(({ type }) => type === 'browser')!.id, 'SIGKILL');
  const scene = { page: button(''), steps: [click('#go'), text('#out', 'idle')] };
  await judge(
    { ...scene, errs: /browser closed or was killed/ },
    { pool, onStep: ({ number }) => number === 1 && kill() },
  );
  await judge(scene, { pool });
});

test('a secret is in no result, picture or trace', async () => {
  const secret = 'tu"lip & Orbit/91';
  const leak = `out.textContent = 'x'.repeat(290) + t.value; console.error(JSON.stringify(t.value)); fetch('/api?status=401&' + new URLSearchParams({ p: t.value })); throw new Error(btoa(t.value))`;
  const seen: unknown[] = [];
  const result = await replayPage({
    page: button(leak, '<input id="t" style="position:fixed;left:0;top:400px;width:200px;height:40px">'),
    secrets: { WITNESS_PASSWORD: secret },
    steps: [
      { action: 'type', selector: '#t', env: 'WITNESS_PASSWORD' },
      { action: 'expect_value', selector: '#t', env: 'WITNESS_PASSWORD' },
      click('#go'),
      text('#out', 'Hi', BRIEFLY),
      noConsoleErrors,
    ],
    options: { trace: true, onStep: (step) => seen.push(step) },
  });
  const said = JSON.stringify([result, seen]);
  expect(result.passed).toBe(4);
  expect(said).toContain('p=[WITNESS_PASSWORD]');
  expect(said).not.toMatch(new RegExp(`lip|Orbit|${btoa(secret).slice(0, 8)}`));
  expect(result.warnings[0]?.message).toMatch(/No trace was kept/);
  expect(readdirSync(result.outDir)).toEqual(['steps']);
  const picture = PNG.sync.read(readFileSync(join(result.outDir, 'steps/failure-5.png')));
  const at = (420 * picture.width + 100) * 4;
  expect([...picture.data.subarray(at, at + 3)]).toEqual([255, 0, 255]);
});

test('a trace, a film and the outlined first failure', async () => {
  const result = await replayPage({
    page: button('', '<p id="far" style="margin-top:3000px;height:40px;background:red">Far</p>'),
    steps: [click('#go'), text('#far', 'Near', BRIEFLY), text('#out', 'no')],
    options: { trace: true, film: true },
  });
  expect(result.steps.map(({ images }) => images?.map(({ role }) => role))).toEqual([
    ['film'],
    ['film'],
    ['failure'],
    undefined,
  ]);
  expect(existsSync(join(result.outDir, 'trace.zip'))).toBe(true);
  const { path, box } = result.steps[2]!.images![0]!;
  const picture = PNG.sync.read(readFileSync(join(result.outDir, path)));
  const at = (Math.round(box!.y + 30) * picture.width + Math.round(box!.x + 200)) * 4;
  expect([...picture.data.subarray(at, at + 3)]).toEqual([255, 0, 0]);
});

test('hooks see each step, and can stop at the first failure', async () => {
  const calls: string[] = [];
  const result = await replayPage({
    page: button(`await sleep(200); out.textContent = window.planted`),
    steps: [click('#go'), text('#out', 'no', BRIEFLY), click('#go')],
    options: {
      hooks: {
        onContext: (context) => context.addInitScript(`window.planted = 'planted'`),
        async afterStep({ step, target, settle }, { status }) {
          await settle();
          calls.push(`${step.action} ${status} ${await (await target())?.textContent()}`);
        },
        onEnd: () => calls.push('end'),
        stopAtFirstFailure: true,
        screenshots: false,
      },
    },
  });
  expect(calls).toEqual(['goto passed undefined', 'click passed Go', 'expect_text failed planted', 'end']);
  expect(result.steps[3]?.status).toBe('skipped');
  expect(existsSync(result.outDir)).toBe(false);
});
