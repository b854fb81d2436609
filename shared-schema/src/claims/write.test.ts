import { expect, test } from 'vitest';
import { checkSteps } from '../parse/check-spec.ts';
import { createMask } from '../secrets/mask.ts';
import { claimRequests } from './write.ts';

const base = 'https://app.shop.test';
const circumstances = { now: new Date(2030, 0, 1), locale: 'en-US', host: 'app.shop.test', typed: [] };
const type = (text, selector = '#name') => ({ action: 'type', selector, text });
const click = (selector = '#save') => ({ action: 'click', selector });
const JOURNEY = [{ action: 'goto' }, type('Website redesign'), click()];
const post = (url, body, more = {}) => ({
  method: 'POST',
  url: new URL(url, base).href,
  status: 200,
  gesture: 2,
  body: typeof body === 'string' || Array.isArray(body) ? body : JSON.stringify(body),
  ...more,
});
const NAME = { name: 'Website redesign' };

function claim(requests, steps = JOURNEY) {
  const journey = steps.map(({ secret, ...step }, id) => ({ id, step, secret }));
  const claims = claimRequests(journey, requests, {
    base,
    circumstances,
    mask: createMask({ WITNESS_PASSWORD: 'tulip-91' }, '*'),
  });
  const written = JSON.parse(JSON.stringify(claims.checks.map(({ step }) => step)));
  if (written.length > 0) expect(checkSteps(written).issues).toEqual([]);
  return { ...claims, steps: written };
}

test('a write is claimed once, by its path, with what was typed and nothing else', () => {
  const body = { ...NAME, csrf: 'a8Fk2', at: 1893456000 };
  expect(claim([post('/api/teams/41/projects?nonce=77', body, { status: 201 })]).steps).toEqual([
    {
      action: 'expect_request',
      method: 'POST',
      path: '/api/teams/{id}/projects',
      status: '2xx',
      once: true,
      fields: NAME,
      reason: 'what was entered is sent once',
    },
  ]);
});

test.each([
  ['nested JSON', { list: [{ name: 'Other' }, NAME] }, { 'list[].name': NAME.name }],
  ['a form', 'token=x&issue%5Bname%5D=Website+redesign&_method=put', { _method: 'put', 'issue[name]': NAME.name }],
  ['a server action', JSON.stringify([NAME]), { '[].name': NAME.name }],
  [
    "a server action's form",
    [
      ['1_$ACTION_ID_9f', ''],
      ['1_name', NAME.name],
      ['0', '["$K1"]'],
    ],
    NAME,
  ],
  ["an editor's markup", { html: '<p>Website redesign</p>' }, { html: { contains: NAME.name } }],
  ['a changed case', { slug: 'website redesign' }, { slug: 'website redesign' }],
])('the typed value is found in %s', (_name, body, fields) => {
  expect(claim([post('/save', body)]).steps[0].fields).toEqual(fields);
});

test.each([
  ['a named mutation', { query: 'mutation Add($name: String) { add(name: $name) { id } }', variables: NAME }, 'Add'],
  [
    'one without a name',
    { query: 'mutation($name: String) { made: add(name: $name) { id } }', variables: NAME },
    'add',
  ],
  ['a persisted one', { operationName: 'CreateProject', variables: NAME }, 'CreateProject'],
  ['a batch', JSON.stringify([{ query: '{ me { id } }' }, { query: 'mutation Add { add }', variables: NAME }]), 'Add'],
  ['JSON-RPC', { jsonrpc: '2.0', method: 'project.add', params: NAME }, 'project.add'],
])('%s is claimed by its operation', (_name, body, operation) => {
  expect(claim([post('/graphql', body)]).steps).toMatchObject([{ operation, fields: NAME }]);
});

test.each([
  ['a GraphQL query', post('/graphql', { query: 'query Find($name: String) { find { id } }', variables: NAME })],
  ['a persisted query', post('/graphql', { operationName: 'GetProjects', variables: NAME })],
  ['a search', post('/api/projects/_search', NAME)],
  ['a read by RPC', post('/rpc/shop.Projects/ListProjects', NAME)],
  ['a validation', post('/api/projects/validate', NAME)],
  ["the app's own analytics", post('/api/events', { click: 'save' })],
  ["a dev server's error overlay", post('/__nextjs_original-stack-frames', NAME)],
  ['a heartbeat', post('/api/heartbeat', {})],
  ['a poll', post('/api/sync', {}, { isRecurring: true })],
  ['a third party', post('https://ads.other.test/x', {})],
  ['analytics that take the typed value', post('https://api.segment.test/v1/i', NAME)],
  ['a beacon', post('/e', {}, { isBeacon: true })],
  ['a write at load', post('/api/visit-log/new', {}, { gesture: 0 })],
  ['a preflight', post('/api/projects', '', { method: 'OPTIONS' })],
  ['an autosave of half the text', post('/api/draft', { name: 'Websi' }, { gesture: 1 })],
])('%s is no claim', (_name, request) => {
  expect(claim([request]).steps).toEqual([]);
});

test.each([
  ['an API on a subdomain', post('https://api.shop.test/v1/pay', {}), '/v1/pay'],
  ['a hosted back end that gets the typed value', post('https://x.db.test/rest/projects', NAME), '/rest/projects'],
  ["a calendar's events", post('/api/events', NAME), '/api/events'],
  ['a record with a prefixed id', post('/api/projects/p_8f3a1c2e', NAME), '/api/projects/{id}'],
  ['a checkout', post('/checkout', {}), '/checkout'],
])('%s is claimed, without its origin', (_name, request, path) => {
  expect(claim([request]).steps).toMatchObject([{ path, once: true }]);
});

test('an autosave is claimed with its whole text and no count, and so is a save to the same address', () => {
  const saves = [{ name: 'Web' }, NAME].map((body) => post('/draft', body, { gesture: 1, waited: 3000 }));
  const { checks } = claim([...saves, post('/draft', NAME)]);
  expect(checks).toMatchObject([
    { gesture: 1, step: { fields: NAME, once: undefined, timeout: 8000 } },
    { gesture: 2, step: { fields: NAME, once: undefined } },
  ]);
});

test('a value counts neither before it was typed nor after it was delivered', () => {
  const steps = [{ action: 'goto' }, click(), type('kimi'), click(), click()];
  const requests = [1, 3, 4].map((gesture) => post(`/write-${'abcde'[gesture]}`, { user: 'kimi' }, { gesture }));
  expect(claim(requests, steps).steps.map(({ fields }) => fields)).toEqual([undefined, { user: 'kimi' }, undefined]);
});

test('a short value is tied to its own field, a picked option counts, and a secret is only named', () => {
  const secret = { action: 'type', selector: '#pw', env: 'WITNESS_PASSWORD', secret: 'tulip-91' };
  const steps = [type('1', '#quantity'), click('role=option[name="Paused"]'), secret, click()];
  const body = { quantity: 1, page: 1, status: 'paused', password: 'tulip-91', note: 'is tulip-91' };
  const claims = claim([post('/login/tulip-91', body, { gesture: 3 })], steps);
  expect(claims.steps[0].fields).toEqual({ quantity: '1', status: 'paused', password: { env: 'WITNESS_PASSWORD' } });
  expect(JSON.stringify(claims)).not.toContain('tulip');
});

test('a retry after a refreshed token is one write, and its 401 is known', () => {
  const requests = [post('/api/pay', {}, { status: 401 }), post('/auth/refresh', {}), post('/api/pay', {})];
  expect(claim(requests)).toMatchObject({
    steps: [{ path: '/api/pay', status: '2xx', once: true }],
    known: [{ method: 'POST', path: '/api/pay', status: 401 }],
  });
});

test('a refusal is a claim, a failed write is left to the person, and other failures are known', () => {
  const get = (url, status, more) => post(url, '', { method: 'GET', status, ...more });
  const mutation = { query: 'mutation Add { add }' };
  expect(
    claim([
      get('/api/me', 401, { gesture: undefined }),
      get('/admin', 403, { gesture: 0, isDocument: true }),
      get('https://cdn.other.test/a.js?v=1', 0),
      post('/api/projects', NAME, { status: 422 }),
      post('/graphql', mutation, { answer: '{"errors":[{"message":"Taken"}]}' }),
      post('/api/pay', {}, { status: 500 }),
      post('/api/metrics', {}, { status: 500 }),
    ]),
  ).toMatchObject({
    checks: [
      { gesture: 0, step: { path: '/admin', status: 403 } },
      { step: { path: '/api/projects', status: 422, reason: 'the server refuses it' } },
      { step: { operation: 'Add', errors: true } },
      { step: { path: '/api/pay', status: undefined } },
    ],
    known: [{ path: '/api/me', status: 401 }, { path: 'https://cdn.other.test/a.js' }, { path: '/api/metrics' }],
    failedWrites: [{ gesture: 2, request: { path: '/api/pay', status: 500 } }],
  });
});

test('at an address that serves many purposes, the field that names the purpose counts as part of the path', () => {
  const { steps } = claim([
    post('/index.php?route=/table/replace', NAME),
    post('/index.php?route=/navigation', ''),
    post('/ajax.php', 'call=qsearch&q=Website+redesign'),
    post('/admin-ajax.php', 'action=heartbeat'),
  ]);
  expect(steps.map(({ fields, once }) => [fields, once])).toEqual([
    [{ route: '/table/replace', ...NAME }, true],
    [{ route: '/navigation' }, true],
  ]);
});
