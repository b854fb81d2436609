// Waiting for late results, the page's clock, and failures that an earlier run's data explains.
import type { RequestListener } from 'node:http';
import { checkSteps } from '@witness/shared-schema';
import { expect, test } from 'vitest';
import { BRIEFLY, button, type Case, click, judge, replayPage, text } from '../support/replay.ts';
import { html } from '../support/site.ts';

/** Gives each answer once, and then the last one for good. */
const inTurn =
  (...answers: [status: number, body: string][]): RequestListener =>
  (_request, response) => {
    const [status, body] = answers.length > 1 ? answers.shift()! : answers[0]!;
    response.writeHead(status, { 'content-type': 'text/html' }).end(body);
  };
const fill = { action: 'fill', selector: 'input', text: 'Apollo' };
const json = (more: object) => ({ action: 'expect_json', url: '/job', field: 'jobs[].state', ...more });
const TIME = '2031-03-14T09:00:00Z';

test('a check reloads another tab until it holds, more often than a redirect loop may, and says how often', async () => {
  const empty = Array.from({ length: 9 }, (): [number, string] => [200, html('<p>No mail</p>')]);
  const { verdict, steps } = await replayPage({
    page: '<a href="OTHER_ORIGIN/inbox" target="_blank">Inbox</a>',
    routes: { '/inbox': inTurn(...empty, [200, html('<p>Welcome</p>')]) },
    steps: [click('a'), text('p', 'Welcome', { tab: 1, reload: true, timeout: 60_000 })],
  });
  expect([verdict, steps[2]!.detail]).toEqual(['PASS', '"Welcome" (after 9 reloads)']);
});

test.each<[string, Case]>(
  Object.entries({
    'what never comes fails': {
      page: '<p>No mail</p>',
      steps: [text('p', 'Welcome', { reload: true, ...BRIEFLY })],
      fails: /shows "No mail".* after \d+ reloads? in/,
    },
    'a form is not sent again': {
      page: '<form method="post" action="/api?body=<p>Sent"><button>Send</button></form>',
      steps: [click('button'), text('p', 'Done', { reload: true })],
      fails: /would send again/,
    },
    'a JSON address is asked with the cookies until its field fits': {
      page: '<script>document.cookie = "user=kim3"</script>',
      routes: {
        '/job': inTurn([404, ''], [200, '{"jobs":[{"state":"queued"},{"state":"done in 3 s"}]}']),
        '/me': (request, response) => response.end(JSON.stringify([request.headers.cookie])),
      },
      settings: { version: 2 },
      steps: [
        json({ pattern: 'in {number} s', var: 'took' }),
        json({ url: '/me', field: '[0]', value: 'user=kim{$took}' }),
      ],
    },
    'a field that never fits is quoted': {
      page: '',
      routes: { '/job': '{"jobs":[{"state":"not done"}]}' },
      steps: [json({ value: 'done', timeout: 0 }), json({ url: '/index.html', value: 'done', timeout: 0 })],
      fails: [/has "not done" at jobs\[\].state; expected "done"/, /did not give JSON/],
    },
    'the clock starts, jumps and stands, also after a reload, and relative dates follow it': {
      page: button(
        `out.textContent = new Date().toISOString().slice(0, 15); setTimeout(() => out.textContent = 'Signed out', 1800000)`,
      ),
      settings: { version: 2, timezone: 'UTC', clock: { time: TIME } },
      steps: [
        click('#go'),
        text('#out', '{today:yyyy-MM-dd}T09:0'),
        text('#out', '2031-03-14T09:0'),
        { action: 'clock', forward: 1_800_000 },
        text('#out', 'Signed out'),
        { action: 'clock', time: '2032-01-01T00:09:59.999Z', fixed: true },
        { action: 'reload' },
        click('#go'),
        text('#out', '2032-01-01T00:0'),
      ],
    },
    'under a clock, timers are still waited for, and their exceptions still fail': {
      page: button(`out.textContent = 'Saved'; setTimeout(() => { out.textContent = 'Lost'; missing() }, 300)`),
      settings: { version: 2, clock: { time: TIME, fixed: true } },
      steps: [click('#go'), text('#out', 'Saved', { timeout: 1000 })],
      fails: [/shows "Lost"/, /uncaught exception: ReferenceError/],
    },
  } satisfies Record<string, Case>),
)('%s', (_name, scene) => judge(scene));

const post = (status: number, body = '') => `await fetch('/api?status=${status}&body=${body}', { method: 'POST' });`;
const add = `list.insertAdjacentHTML('beforeend', '<li>Apollo</li>');`;

test.each<[string, string, string, RegExp | undefined]>([
  ['a conflict', post(409), '', /refused as a conflict, so data left by an earlier run.*--reset.*--allow-writes/],
  ['a response that says so', post(422, 'Name has already been taken'), '', /says "already been taken"/],
  ['a page that says so', `out.textContent = 'Apollo already exists'`, '', /page says "Apollo already exists"/],
  ['a row that was there', add, '<li>Apollo</li>', /showed "Apollo" before this run typed it/],
  ['a row that a bug doubles', add + add, '<li>Already registered? Sign in</li>', undefined],
  ['a write that a bug sends twice', `await fetch('/new', { method: 'POST' });`.repeat(2), '', undefined],
])('leftover data: %s', async (_name, script, rows, cause) => {
  const { failed } = await replayPage({
    page: button(script, `<input><ul id="list"><li>Zeus</li>${rows}</ul>`),
    routes: { '/new': inTurn([201, ''], [409, 'already exists']) },
    settings: { version: 2 },
    steps: [fill, click('#go'), { action: 'expect_list', selector: 'ul', items: ['Zeus', 'Apollo'], ...BRIEFLY }],
    options: { hooks: { screenshots: false } },
  });
  expect(failed[0]!.detail).toMatch(cause ?? /^(?!.*earlier run)/);
});

test.each([
  [click('a', { reload: true }), /"reload" is for a check/],
  [{ action: 'clock', time: '2031-03-14' }, /a date, a time and a zone/],
  [{ action: 'clock', forward: 5, fixed: true }, /"fixed" needs "time"/],
  [json({ url: 'file:///job.json', value: 1 }), /must begin with/],
])('%j is refused', (step, message) => {
  expect(checkSteps([step]).issues[0]?.message).toMatch(message);
});
