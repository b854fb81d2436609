// Replays on pages that are not ready yet, that stream, that put up a wall, or that run on a phone.
import type { RequestListener } from 'node:http';
import { expect, test } from 'vitest';
import { BRIEFLY, button, type Case, click, judge, replayPage, text } from '../support/replay.ts';

/** Sends the words 1 to `count`, `gap` ms apart. */
const stream: RequestListener = (request, response) => {
  const query = new URL(request.url!, 'http://localhost').searchParams;
  response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
  let sent = 0;
  const timer = setInterval(
    () => (++sent > Number(query.get('count')) ? response.end() : response.write(`event: word\ndata: ${sent}\n\n`)),
    Number(query.get('gap')),
  );
  response.on('close', () => clearInterval(timer));
};
const settings = { version: 2 };
const routes = { '/stream': stream };
const WIRE = `() => go.onclick = () => out.textContent = 'done'`;
const unwired = (script: string) => `<button id="go">Go</button><p id="out">idle</p><script>${script}</script>`;
const works = [click('#go'), text('#out', 'done')];
const WALL = `<dialog id="wall"><button id="accept" onclick="wall.close()">Accept</button></dialog>`;
const optional = [click('#accept', { optional: true }), text('#out', 'accepted')];
const shortSteps = { hooks: { timeFor: ({ action }: { action: string }) => (action === 'goto' ? undefined : 300) } };

const cases: Record<string, Case> = {
  'a control is wired once its event stream has answered': {
    page: unwired(`new EventSource('/stream?gap=300&count=99').addEventListener('word', ${WIRE})`),
    steps: works,
  },
  'a control is wired once its service worker is active': {
    page: unwired(`navigator.serviceWorker.register('/sw.js'); navigator.serviceWorker.ready.then(${WIRE})`),
    routes: {
      '/sw.js': (_, response) =>
        response
          .writeHead(200, { 'content-type': 'text/javascript' })
          .end(`oninstall = (e) => e.waitUntil(fetch('/api?ms=300'))`),
    },
    steps: works,
  },
  'a field is wired once it has come into view': {
    page: `<p id="out" style="margin-bottom:2000px">idle</p><input id="name"><script>new IntersectionObserver(([{ isIntersecting }]) =>
      isIntersecting && fetch('/api?ms=200').then(() => oninput = () => out.textContent = 'done')).observe(document.querySelector('input'))</script>`,
    steps: [{ action: 'fill', selector: '#name', text: 'Kim' }, text('#out', 'done')],
  },
  "a streamed reply stretches a step's time while it makes progress": {
    page: button(`for await (const _ of (await fetch('/stream?gap=300&count=7')).body); out.textContent = 'done'`),
    steps: works,
    options: shortSteps,
  },
  'a wall that comes after its optional step is sent away when it gets in the way': {
    page: button(`out.textContent = 'done'`, `${WALL}<input id="name" oninput="wall.showModal()">`),
    steps: [...optional, { action: 'fill', selector: '#name', text: 'Kim' }, click('#go', BRIEFLY), works[1]!],
  },
  'an optional step that is made must hold its checks': {
    page: button('', `${WALL}<script>wall.showModal()</script>`),
    steps: [optional[0]!, text('#out', 'accepted', BRIEFLY)],
    fails: /expected exactly "accepted"/,
  },
  'a form that is sent is not refused': {
    page: `<form novalidate onsubmit="return false"><input id="mail" required><button id="go">Go</button></form>`,
    steps: [click('#go'), { action: 'expect_invalid', selector: '#mail', ...BRIEFLY }],
    fails: /did not refuse #mail/,
  },
  'a copy by a selection and execCommand is seen': {
    page: button(`code.select(); document.execCommand('copy')`, '<input id="code" value="a1 b2">'),
    steps: [click('#go'), { action: 'expect_clipboard', text: 'a1 b2' }],
  },
  'a secret code goes into boxes that pass the focus on late': {
    page: `<form id="f">${'<input maxlength="1">'.repeat(4)}</form><p id="out">idle</p><script>f.oninput = ({ target }) => {
      requestAnimationFrame(() => target.nextSibling?.focus()); out.textContent = [...f].every(({ value }) => value) ? 'done' : '-' }</script>`,
    steps: [{ action: 'type', selector: 'input', env: 'WITNESS_CODE' }, text('#out', 'done')],
    secrets: { WITNESS_CODE: '7305' },
  },
  'a device brings its screen, its touch and its user agent': {
    page: `<meta name="viewport" content="width=device-width"><button id="go" ontouchend="out.textContent = [innerWidth, /Android/.test(navigator.userAgent)]">Go</button><p id="out"></p>`,
    settings: { device: 'Pixel 7' },
    steps: [{ action: 'tap', selector: '#go' }, text('#out', '412,true')],
  },
  'a misspelt device is no verdict': {
    page: '',
    settings: { device: 'pixel7' },
    steps: works,
    errs: /Did you mean "Pixel 7"/,
  },
};

test.concurrent.for(Object.keys(cases))('%s', (name) => {
  const scene = cases[name]!;
  return judge({ ...scene, routes: { ...routes, ...scene.routes }, settings: { ...settings, ...scene.settings } });
});

test('an optional step is skipped with its checks, but not with those of the whole run', async () => {
  const steps = [...optional, { action: 'expect_console_errors', present: false }];
  const result = await replayPage({ page: button('', WALL), steps, settings });
  expect(result.steps.map(({ status }) => status)).toEqual(['passed', 'skipped', 'skipped', 'passed']);
  expect(result.verdict).toBe('PASS');
});
