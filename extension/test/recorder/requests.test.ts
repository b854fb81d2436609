import { expect, test } from 'vitest';
import { type Case, recordingBrowser, testCase } from './recording-browser.ts';

const record = recordingBrowser();

const form = (attributes: string, script = '') =>
  `<form id="f" ${attributes}><input name="user" placeholder="User"><input type="hidden" name="csrf" id="csrf"><button>Send</button></form><p id="out"></p>
  <script>csrf.value = Math.random(); ${script}</script>`;
const send: Case['journey'] = async (page, { written }) => {
  await page.getByPlaceholder('User').click();
  await page.keyboard.type('kimi');
  await page.getByRole('button').click();
  await written('expect_request');
};

const cases: Record<string, Case> = {
  'a plain form post is checked by its fields, though its page is gone': {
    page: form('method="post" enctype="multipart/form-data" action="/api?status=303&to=/done.html"'),
    routes: { '/done.html': '<h1>Done</h1>' },
    journey: send,
    has: [{ method: 'POST', path: '/api', status: '3xx', once: true, fields: { user: 'kimi' } }],
    fault: { edit: ['name="user"', 'name="login"'], gesture: 3, names: /no field "user".*sent as "login"/ },
  },
  'a refused form post is a claim, and no known error': {
    page: form('method="post" action="/api?status=422&body=Taken"'),
    journey: async (page, tools) => (await send(page, tools), tools.written('"Taken"')),
    has: [{ method: 'POST', status: 422 }],
    lacks: /known|GET/,
  },
  'a mutation that is sent as a Request is checked by its operation and its answer': {
    page: form(
      '',
      `f.onsubmit = async (event) => { event.preventDefault();
      const body = JSON.stringify({ query: 'mutation Add($user: String) { add(user: $user) }', variables: { user: f.user.value } });
      await fetch(new Request('/graphql.js', { method: 'POST', body })); out.textContent = 'Added' }`,
    ),
    routes: { '/graphql.js': '{"data":{"add":1}}' },
    journey: send,
    has: [{ operation: 'Add', fields: { user: 'kimi' } }],
    fault: { edit: ['{"data":{"add":1}}', '{"errors":[{"message":"No room"}]}'], gesture: 3, names: /No room/ },
  },
};

test.for(Object.keys(cases))('%s', (name) => testCase(record, cases[name]!));

test('a write that fails stays red, its password is not kept, and the status that accepts it is named', async () => {
  const recorded = await record({
    page: `<input type="password" id="pw"><button onclick="const call = new XMLHttpRequest(); call.open('PUT', '/api?status=500'); call.send(new URLSearchParams({ pw: pw.value }))">Save</button>`,
    async journey(page, { written }) {
      await page.locator('input').click();
      await page.keyboard.type('tulip-91');
      await page.getByRole('button').click();
      await written('expect_request');
    },
  });
  expect(recorded.warnings).toMatch(
    'PUT /api got 500, so a replay fails until that is mended. To accept it, give its check "status": 500.',
  );
  expect(recorded.spec).toMatch('"fields": { "pw": { "env": "WITNESS_PASSWORD" } }');
  expect(recorded.spec).not.toMatch(/known|tulip/);
  const { failed } = await recorded.replay({ secrets: { WITNESS_PASSWORD: 'other-7' }, failingGesture: 3 });
  expect(failed[0]?.detail).toMatch(/Expected PUT \/api .*\(500\)/);
});
