import { expect, test } from 'vitest';
import {
  BRIEFLY,
  button,
  type Case,
  click,
  hidden,
  judge,
  noConsoleErrors,
  noNetworkErrors,
  replayPage,
  text,
  visible,
} from '../support/replay.ts';
import { html } from '../support/site.ts';

const settings = { settle: true };
const OPTIMISTIC = `out.textContent = 'Saved'; await fetch('/api?ms=500'); out.textContent = 'Failed'`;
const FRAME_LOOP =
  '<b id="f"></b><script>(function draw(t) { f.textContent = t; requestAnimationFrame(draw) })()</script>';
const showError = `document.body.append(Object.assign(document.createElement('b'), { className: 'error', textContent: 'Oops' }))`;
/** Nothing may be left that makes the page "not settle", which would be a warning. */
const neverQuiet = (script: string): Case => ({
  page: button(`out.textContent = 'done'`, `<b id="b"></b><script>${script}</script>`),
  settings,
  steps: [click('#go'), text('#out', 'done'), noConsoleErrors],
});
const lateError = (script: string, more = ''): Case => ({
  page: button(`${script}; ${showError}`, more),
  steps: [click('#go'), hidden('.error', { timeout: 2500 })],
  fails: /\.error is still visible/,
});

const cases: Record<string, Case> = {
  'a slow server stretches the default time': {
    page: button(`out.textContent = await (await fetch('/api?ms=2000&body=done')).text()`),
    options: { hooks: { timeFor: ({ action }) => (action === 'expect_text' ? 500 : undefined) } },
    steps: [click('#go'), text('#out', 'done')],
  },
  'a slow server also stretches the longer time that a claim was recorded with': {
    page: button(`out.textContent = await (await fetch('/api?ms=2000&body=done')).text()`),
    options: { hooks: { timeFor: ({ action }) => (action === 'expect_text' ? 500 : undefined) } },
    steps: [click('#go'), text('#out', 'done', { timeout: 600, reason: 'the app answers' })],
  },
  'an error that a render in slices shows at its end is waited for': lateError(
    `const { port1, port2 } = new MessageChannel(), until = performance.now() + 600;
    await new Promise((done) => (port1.onmessage = () => (performance.now() < until ? port2.postMessage(null) : done()))())`,
  ),
  'a slow form post is no hang': {
    page: '<form action="/api"><input name="ms" value="7000"><input name="body" value="Thanks"><button>Send</button></form>',
    steps: [click('button'), text('body', 'Thanks')],
  },
  'a spinner that covers the button until a slow answer': {
    page: button(
      `out.textContent = 'done'`,
      `<div id="veil" style="position:fixed;inset:0"></div><script>fetch('/api?ms=3000').then(() => veil.remove())</script>`,
    ),
    options: { hooks: { timeFor: ({ action }) => (action === 'click' ? 500 : undefined) } },
    steps: [click('#go'), text('#out', 'done')],
  },
  'a long poll that is open from the start': {
    ...neverQuiet(`fetch('/api?ms=99000')`),
    warns: /^The page did not settle. Still busy: GET \S+ms=99000\.$/,
  },
  'a save that is never answered': {
    page: button(`out.textContent = 'Saved'; fetch('/api?ms=99000', { method: 'POST' })`),
    settings,
    steps: [click('#go'), text('#out', 'Saved', { timeout: 500 }), click('#none', BRIEFLY)],
    fails: /POST \S+ was never answered/,
  },
  'a given time does not stretch': {
    page: button(`fetch('/api?ms=99000')`),
    steps: [click('#go'), text('#out', 'done', BRIEFLY), click('#none', BRIEFLY)],
    fails: /Still unanswered after [\d.]+ s: GET/,
  },
  'an optimistic text that is rolled back': {
    page: button(OPTIMISTIC),
    settings,
    steps: [click('#go'), text('#out', 'Saved', { timeout: 2500 })],
    fails: /shows "Failed"/,
  },
  'the same beside an endless frame loop': {
    page: button(
      `await new Promise((next) => { const c = new MessageChannel(); c.port1.onmessage = next; c.port2.postMessage(0) }); ${OPTIMISTIC}`,
      FRAME_LOOP,
    ),
    settings,
    steps: [click('#go'), text('#out', 'Saved', { timeout: 2500 })],
    fails: /shows "Failed"/,
  },
  'a transient check does not wait': {
    page: button(`out.textContent = 'Saved'; await sleep(1000); out.textContent = 'idle'`),
    settings,
    steps: [click('#go'), text('#out', 'Saved', { transient: true }), text('#out', 'idle')],
  },
  'a gesture waits for the page to be ready': {
    page: `<button id="go">Go</button><p id="out">idle</p><script>fetch('/api?ms=400').then(() => setTimeout(() => (go.onclick = () => (out.textContent = 'done')), 300))</script>`,
    settings,
    steps: [click('#go'), text('#out', 'done')],
  },
  'an error after timers and requests in a row': lateError(
    `await sleep(300); await fetch('/api?ms=200'); await sleep(300)`,
  ),
  'an error after three equal retries': lateError(
    `for (let n = 0; n < 3; n++) { await fetch('/api'); await sleep(300) }`,
  ),
  'an error after a countdown': lateError(
    `await new Promise((done) => { let n = 3; const id = setInterval(() => --n || done(clearInterval(id)), 300) })`,
  ),
  'an error after an XMLHttpRequest': lateError(
    `await new Promise((done) => { const x = new XMLHttpRequest(); x.onload = done; x.open('GET', '/api?ms=400'); x.send() })`,
  ),
  'an error after an animation': lateError(`await out.animate({ opacity: 0 }, 600).finished`),
  'an error after a slow module': {
    ...lateError(`await import('/late.js')`),
    routes: {
      '/late.js': (_, response) =>
        setTimeout(() => response.writeHead(200, { 'content-type': 'text/javascript' }).end(), 500),
    },
  },
  'an error after a body that comes slowly': {
    ...lateError(`await (await fetch('/slow')).body.pipeTo(new WritableStream())`),
    routes: { '/slow': (_, response) => response.write('a', () => setTimeout(() => response.end('b'), 500)) },
  },
  'an error after a worker has answered': lateError(
    `await new Promise((done) => { const w = new Worker(URL.createObjectURL(new Blob(['onmessage = () => setTimeout(() => postMessage(0), 200)']))); w.onmessage = done; w.postMessage(0) })`,
  ),
  'an error on the page that a slow link opens': {
    page: '<a href="/api?ms=500&body=<b class=error>Oops</b>">Next</a>',
    steps: [{ action: 'press', selector: 'a', key: 'Enter' }, hidden('.error', { timeout: 2000 })],
    fails: /still visible/,
  },
  'an exception a second after the last step': {
    page: button(`await sleep(900); null.x`),
    steps: [click('#go')],
    fails: /uncaught exception: TypeError.*index.html:1/,
  },
  'a request that fails late in a frame': {
    page: '<iframe src="OTHER_ORIGIN/f.html"></iframe>',
    routes: { '/f.html': html(`<script>setTimeout(() => fetch('/api?ms=300&status=503'), 300)</script>`) },
    steps: [noNetworkErrors],
    fails: /503/,
  },
  'a frame loop': neverQuiet(`(function draw(t) { b.textContent = t; requestAnimationFrame(draw) })()`),
  'a poll by timer and request': neverQuiet(
    `(async function poll() { b.textContent = await (await fetch('/api?ms=50&body=' + Date.now())).text(); setTimeout(poll, 250) })()`,
  ),
  'a poll at uneven times': neverQuiet(
    `(function poll() { b.textContent = Date.now(); setTimeout(poll, 100 + Math.random() * 200) })()`,
  ),
  'an interval whose requests start timers': neverQuiet(
    `setInterval(() => fetch('/api').then(() => setTimeout(() => (b.textContent = Date.now()), 300)), 100)`,
  ),
  'a long poll with a cursor': neverQuiet(
    `(async () => { for (let n = 0; ; n++) await fetch('/api?ms=300&cursor=' + n) })()`,
  ),
  'changes streamed from a worker': neverQuiet(
    `new Worker(URL.createObjectURL(new Blob(['setInterval(() => postMessage(Date.now()), 5)']))).onmessage = (e) => (b.textContent = e.data)`,
  ),
  'a stream of events': {
    ...neverQuiet(`new EventSource('/events'); fetch('/events').then((r) => r.body.getReader().read())`),
    routes: {
      '/events': (_, response) => response.writeHead(200, { 'content-type': 'text/event-stream' }).write('\n'),
    },
  },
  'a frame that is never loaded': {
    page: '<p>Hi</p><iframe loading="lazy" src="/api" style="margin-top:9000px"></iframe>',
    settings,
    steps: [visible('p'), noConsoleErrors],
  },
};

test.concurrent.for(Object.entries(cases))('%s', ([, scene]) => judge(scene));

test.concurrent('after a failure, checks hurry on a settled page but still wait for work', async () => {
  const steps = [text('#out', 'no', BRIEFLY), text('#out', 'never'), click('#go'), text('#out', 'done')];
  // With an hour for each step, only hurrying lets the test end.
  const result = await replayPage({
    page: button(`await sleep(1500); out.textContent = 'done'`),
    settings: { timeout: 3_600_000 },
    steps,
  });
  expect(result.steps.map(({ status }) => status)).toEqual(['passed', 'failed', 'failed', 'passed', 'passed']);
});
