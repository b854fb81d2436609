// Huge pictures, pages in a loop and apps that detach themselves each come to a quick end.
import { PNG } from 'pngjs';
import { afterAll, expect, it } from 'vitest';
import { createBrowserPool, runSpecs } from '../src/index.ts';
import { tempFolder } from './support/folder.ts';
import { CAN_LIST_PROCESSES, processesMarked } from './support/processes.ts';
import { freePort, html, startSite } from './support/site.ts';

const pool = createBrowserPool();
const page = (more: string) => html(`<h1>Hi</h1>${more}`);
const site = await startSite({
  '/index.html': page('<a href="/">Again</a>'),
  '/tall.html': page('<main style="height: 200000px"></main>'),
  '/reload.html': page('<script>onload = () => setTimeout(() => location.reload(), 50)</script>'),
  '/a.html': page('<meta http-equiv="refresh" content="0; url=/b.html">'),
  '/b.html': page('<script>location = "/a.html?" + Date.now()</script>'),
  '/tabs.html': page('<script>setInterval(() => open(), 50)</script>'),
  '/twice.html': page('<script>if ((sessionStorage.n += "x").length < 12) location.reload()</script>'),
});
afterAll(() => Promise.all([pool.close(), site.close()]));

const HI = { action: 'expect_text', selector: 'h1', text: 'Hi' };
async function replay(path: string, step: object, files = {}) {
  const cwd = tempFolder({ ...files, 's.json': { base: site.url, steps: [{ action: 'goto', path }, step, HI] } });
  const [spec] = (await runSpecs('s.json', { cwd, pool, baselineDir: cwd })).specs;
  return `${spec!.verdict} ${spec!.error ?? spec!.failed[0]?.detail ?? ''}`;
}

/** Only its header is true, so decoding it would give another error. */
function pngOf(width: number, height: number) {
  const png = PNG.sync.write(new PNG({ width: 1, height: 1 }));
  png.writeUInt32BE(width, 16);
  png.writeUInt32BE(height, 20);
  return png;
}

it('refuses a picture past the limit before it is drawn or decoded', async () => {
  const compare = { action: 'expect_screenshot', name: 'a', timeout: 1 };
  expect(await replay('/tall.html', { action: 'screenshot' })).toMatch(/^ERROR .*The page is 1280 × 200\d{3} pixels/);
  expect(await replay('/tall.html', { action: 'capture_baseline', selector: 'main' })).toMatch(/^ERROR .*64 million/);
  expect(await replay('/', compare, { 'a.png': pngOf(30_000, 30_000) })).toMatch(/^ERROR .*a.png is 30000 × 30000/);
  expect(await replay('/', compare, { 'a.png': pngOf(1e6, 1) })).toMatch(/^FAIL .*its baseline 1000000 × 1/);
});

it.for([
  ['/reload.html', HI, /^FAIL The page redirects in a loop.*reload.html → .*reload.html/],
  ['/a.html', HI, /^FAIL The page redirects in a loop.*a.html → .*b.html → .*a.html/],
  ['/tabs.html', HI, /^FAIL The page opens tabs in a loop/],
  ['/twice.html', HI, /^PASS/],
  ['/', { action: 'click', selector: 'a', count: 9 }, /^PASS/],
] as const)('tells a loop from what ends: %s', async ([path, step, outcome]) => {
  expect(await replay(path, step)).toMatch(outcome);
});

it.runIf(CAN_LIST_PROCESSES)('stops what the start and reset commands have detached', async () => {
  const port = await freePort();
  const cwd = tempFolder({
    'app.cjs': `require('http').createServer((_, out) => out.end('<h1>Hi</h1>')).listen(${port}, '127.0.0.1')`,
    'start.cjs': `require('child_process').spawn(process.execPath, [__dirname + '/app.cjs'], { detached: true, stdio: 'ignore' }).unref()`,
    's.json': {
      base: `http://127.0.0.1:${port}`,
      steps: [{ action: 'goto' }, { action: 'expect_visible', selector: 'body' }],
    },
  });
  expect(
    (
      await runSpecs('s.json', {
        cwd,
        pool,
        start: `"${process.execPath}" start.cjs`,
        reset: `"${process.execPath}" -e "setInterval(() => {}, 1000)" "${cwd}" &`,
      })
    ).verdict,
  ).toBe('PASS');
  expect(processesMarked(cwd)).toEqual([]);
});
