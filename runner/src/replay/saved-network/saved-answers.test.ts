import { createMask } from '@witness/shared-schema/secrets';
import { describe, expect, test } from 'vitest';
import { describeMiss } from './compare-requests.ts';
import type { Entry } from './har.ts';
import { shapeOf } from './request-shape.ts';
import { SavedAnswers } from './saved-answers.ts';
import { withStandIns } from './stand-ins.ts';

const base = 'http://localhost:3000';
const START = Date.parse('2031-03-14T09:00:00Z');
const [ONE, TWO, THREE] = ['1', '2', '3'].map((digit) => `${digit}b9d6bcd-bbfd-4b2d-9b5d-ab8dfbbd4bed`);
type Sent = [request: string, body?: unknown];
const textOf = (body: unknown = '') => (typeof body === 'string' ? body : JSON.stringify(body));

function entriesOf(exchanges: [Sent, unknown?, number?][]): Entry[] {
  return exchanges.map(([[request, body], answer, at], index) => {
    const [method, path] = request.split(' ') as [string, string];
    return {
      startedDateTime: new Date(START + (at ?? index * 1000)).toISOString(),
      time: 50,
      request: { method, url: base + path, headers: [], postData: { mimeType: '', text: textOf(body) } },
      response: { status: 200, headers: [], content: { size: 0, mimeType: 'application/json', text: textOf(answer) } },
      _resourceType: 'fetch',
    };
  });
}

/** Gives the function that sends a request, and gives its answer or what is said of it. */
function serve(...exchanges: [Sent, unknown?, number?][]) {
  const saved = { base, savedAt: '2031-03-14T09:01:00Z', standIns: [], entries: entriesOf(exchanges) };
  const mask = createMask();
  const answers = new SavedAnswers(saved, { written: 'SKU12a45b', typed: [], secrets: {}, mask });
  return (...[request, body]: Sent) => {
    const [method, path] = request.split(' ') as [string, string];
    const sent = shapeOf(method, `http://localhost:4000${path}`, textOf(body), 'http://localhost:4000');
    const { answer, nearest } = answers.take(sent, 'fetch');
    return answer
      ? answers.values.carriedInto(answer.entry.response.content.text!)
      : describeMiss(sent, nearest, 'a.har', mask);
  };
}

describe('the order of answers', () => {
  const [list, write]: [Sent, Sent] = [['GET /items'], ['POST /items', { name: 'Kim' }]];

  test('a read gets what followed the writes so far, however often it is sent', () => {
    const send = serve([list, 'before'], [list, 'before'], [write, 'ok'], [list, 'after']);
    expect([list, write, list, list].map((sent) => send(...sent))).toEqual(['before', 'ok', 'after', 'after']);
    const again = serve([list, 'before'], [write, 'ok'], [list, 'after']);
    expect([list, list, list].map((sent) => again(...sent))).toEqual(['before', 'before', 'before']);
  });

  test('a poll gets its answers in order, without those that were asked for twice at once', () => {
    const send = serve([list, 'queued', 0], [list, 'queued', 2], [list, 'running'], [list, 'done']);
    expect([1, 2, 3, 4].map(() => send(...list))).toEqual(['queued', 'running', 'done', 'done']);
  });
});

const graphql = (fields: string, id: number): Sent => [
  'POST /graphql',
  { query: `query Item($id: ID) { item(id: $id) { ${fields} } }`, variables: { id } },
];

test.each<[string, Sent, Sent]>([
  ['the order of the query', ['GET /a?x=1&y=2'], ['GET /a?y=2&x=1']],
  ['a cache-buster', ['GET /a?_=1931245200000'], ['GET /a']],
  ['the time', ['POST /a', { at: '2031-03-14T09:00:01.000Z' }], ['POST /a', { at: '2031-03-14T09:01:07.123Z' }]],
  ['a short random id', ['POST /a', { clientId: 'k3j9x0q1' }], ['POST /a', { clientId: 'qwhzmbvp' }]],
  ['an id in the path', [`PUT /a/${ONE}`], [`PUT /a/${TWO}`]],
  ["a GraphQL query's fields", graphql('name', 1), graphql('name price', 1)],
])('%s does not count', (_name, saved, sent) => {
  expect(serve([saved, 'ok'])(...sent)).toBe('ok');
});

test.each<[Sent, Sent, string]>([
  [
    ['POST /a', { email: 'a@b.c' }],
    ['POST /a', { address: 'a@b.c' }],
    '"email" is missing (saved: "a@b.c"); "address" is "a@b.c" (not saved)',
  ],
  [['GET /items?page=1'], ['GET /items?page=2'], '"page" is "2" (saved: "1")'],
  [['GET /items'], ['GET /item'], 'The nearest entry is GET /items, with another path'],
  [graphql('name', 1), graphql('name', 2), 'POST /graphql (Item), but now "id" is "2"'],
  [
    ['POST /g', { query: 'mutation { pay(cents: 5) }' }],
    ['POST /g', { query: 'mutation { pay(cents: 500) }' }],
    '(cents: 500)',
  ],
  [['POST /a', { due: '2031-03-20T00:00:00Z' }], ['POST /a', { due: '2031-03-19T23:00:00Z' }], '"due" is'],
  [['POST /a', { id: 'k3j9x0q1' }], ['POST /a', { id: 'undefined' }], '"id" is "undefined"'],
  [['POST /a', { id: 'SKU12a45b' }], ['POST /a', { id: 'SKU12a45' }], '"id" is'],
])('%j is not %j', (saved, sent, said) => {
  expect(serve([saved, 'ok'])(...sent)).toContain(said);
});

test("a made-up id is carried into the answers and must then stay, as must the server's own", () => {
  const send = serve(
    [['POST /a', { id: ONE }]],
    [['GET /a'], [ONE, THREE]],
    [[`DELETE /a/${ONE}`], 'ok'],
    [[`PUT /a/${THREE}`], 'ok'],
  );
  send('POST /a', { id: TWO });
  expect(send('GET /a')).toBe(JSON.stringify([TWO, THREE]));
  expect(send(`DELETE /a/${THREE}`)).toContain('is not in a.har');
  expect(send(`DELETE /a/${TWO}`)).toBe('ok');
  expect(send(`PUT /a/${TWO}`)).toContain('is not in a.har');
});

test('a secret has one stand-in wherever it occurs, and the rest of a body stays as it was written', () => {
  const token = 'f3A9x7Qm2Lp0Zt5Vw8';
  const { entries, standIns } = withStandIns(
    entriesOf([
      [
        ['POST /login', 'user=kim&password=p%40ss+word1'],
        `{"accessToken": "${token}", "n": 12345678901234567890, "pin": 4821}`,
      ],
      [[`GET /feed?t=${token}`], `data: {"link":"/files/${token}","token":"ETH"}\n\n`],
    ]),
    (more) => createMask([['WITNESS_PASSWORD', 'p@ss word1'], ...more]),
  );
  const [standIn, pin] = standIns;
  expect(
    entries.flatMap(({ request, response }) => [request.url, request.postData?.text, response.content.text]),
  ).toEqual([
    `${base}/login`,
    'user=kim&password=[WITNESS_PASSWORD]',
    `{"accessToken": "${standIn}", "n": 12345678901234567890, "pin": "${pin}"}`,
    `${base}/feed?t=${standIn}`,
    '',
    `data: {"link":"/files/${standIn}","token":"ETH"}\n\n`,
  ]);
  expect(standIn).toBe('x0x0x0xx0xx0xx0001');
});
