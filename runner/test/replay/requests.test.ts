import { expect, test } from 'vitest';
import { BRIEFLY, button, click, judge, noConsoleErrors, noNetworkErrors, replayPage } from '../support/replay.ts';

const POST = `const post = (url, body) => fetch(url, { method: 'POST', body: body instanceof FormData ? body : JSON.stringify(body) }).then((answer) => answer.text());`;
const request = (more) => ({ action: 'expect_request', method: 'POST', path: '/api', ...BRIEFLY, ...more });

test('a write is checked by its path, count, fields and answer, and each failure says which', async () => {
  const cases: [object, RegExp?][] = [
    [
      {
        once: true,
        status: '2xx',
        fields: { 'order.items[].name': 'Mug', count: '2', password: { env: 'WITNESS_PASSWORD' } },
      },
    ],
    [{ fields: { title: { contains: 'Tea' }, file: 'a.txt' }, once: true }],
    [{ path: '/moved', status: 201, once: true }],
    [{ path: '/ap' }, /^Expected POST \/ap answered with/],
    [{ path: '/pay', once: true }, /^POST \/pay was sent twice; expected once/],
    [{ path: '/pay', fields: { total: 5 } }, /no field "total" with "5" \(that is sent as "amount"\)/],
    [{ path: '/pay', fields: { amount: 6 } }, /its field "amount" is "5", not "6"/],
    [{ path: '/pay', fields: { note: 'Hi' } }, /no field "note" with "Hi" \(it has amount\)/],
    [{ path: '/pay', fields: { amount: { env: 'WITNESS_PASSWORD' } } }, /is another value, not the secret/],
    [{ path: '/graphql', operation: 'Add' }, /\(Add\) was answered with 200, but with the error "Taken"/],
    [{ path: '/graphql', operation: 'Add', errors: true, once: true }],
    [{ path: '/graphql', operation: 'Remove' }, /there was POST \S+ (Add|Me)/],
  ];
  const { steps, warnings } = await replayPage({
    page: button(`${POST} const form = new FormData(); form.set('title', 'Green Tea'); form.set('file', new File(['x'], 'a.txt'));
      post('/api', { order: { items: [{ name: 'Cup' }, { name: 'Mug' }] }, count: 2, password: 'tulip-91', added: 1 }); post('/api', form);
      post('/pay', { amount: 5 }); setTimeout(() => post('/pay', { amount: 5 }), 300); post('/moved', {});
      post('/graphql', { query: 'mutation Add { add }' }); post('/graphql', { query: 'query Me { me }' })`),
    routes: {
      '/pay': '{}',
      '/graphql': '{"errors":[{"message":"Taken"}]}',
      '/moved': (_, response) => response.writeHead(308, { location: '/api?status=201' }).end(),
    },
    secrets: { WITNESS_PASSWORD: 'tulip-91' },
    steps: [
      click('#go'),
      noNetworkErrors,
      ...cases.map(([step, fails]) => request({ ...step, timeout: fails ? 100 : 5000 })),
    ],
    options: { hooks: { screenshots: false, explain: false } },
  });
  expect(warnings).toEqual([]);
  expect(steps.slice(3).map(({ status, detail }) => (status === 'passed' ? status : detail))).toEqual(
    cases.map(([, fails]) => (fails ? expect.stringMatching(fails) : 'passed')),
  );
});

test('a known error, or a refusal that a check asks for, excuses only itself', () =>
  judge({
    page: button(
      `fetch('/api?status=403', { method: 'POST' }); fetch('/api?status=500'); fetch('/me/5'); fetch('/me', { method: 'PUT' }); console.error('Old API, and more'); throw new Error('Old API')`,
      `<script src="other.js"></script><script>fetch('/me'); console.error('Old API'); console.error('Renamed'); throw new TypeError('widget 71 broke')</script>`,
    ),
    routes: { '/other.js': `console.error('Old API')` },
    settings: {
      version: 2,
      known: [
        { kind: 'request', method: 'GET', path: '/me', status: 404 },
        { kind: 'console', message: 'Old API', source: '/index.html' },
        { kind: 'console', message: 'Renamed', source: '/src/main.ts' },
        { kind: 'exception', message: 'TypeError: widget {number} broke', source: '/index.html' },
      ],
    },
    steps: [click('#go'), request({ status: 403, timeout: 5000 }), noNetworkErrors, noConsoleErrors],
    fails: [
      /were 3 network errors: (?!.*403)/,
      /were 4 console errors: Old API \(\S+other.js/,
      /an uncaught exception: Error: Old API/,
    ],
  }));
