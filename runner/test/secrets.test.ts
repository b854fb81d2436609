// Secrets stay out of all that the commands write, and masking changes no verdict.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { afterAll, expect, test } from 'vitest';
import { draftSpec, exportSpec, importFlow, probeUrl, runSpecs } from '../src/index.ts';
import { specOfChecks, withoutSecrets } from '../src/mcp/checks-spec.ts';
import { tempFolder } from './support/folder.ts';
import { BRIEFLY, noNetworkErrors, pool, text } from './support/replay.ts';
import { html, startSite } from './support/site.ts';

const HASH = '9fceb02d0ae598e95dc970b74767f19372d61af8';
const asked: string[] = [];
const site = await startSite({
  '/': html(`<h1 style="position:fixed;margin:0;top:300px;left:0">LEAK-in env</h1><p>admin likes dark at ${HASH}</p>
    <script>fetch('/gone/' + document.cookie.replaceAll(' ', '') + '/' + JSON.parse(localStorage.auth ?? '{}').user?.accessToken)</script>`),
  '/keys':
    html(`<h1>Keys</h1><label>API key <input value="LEAKplain"></label><input aria-label="Pay" value="4242424242424242">
    <p id="long">${'x'.repeat(70)} sk_live_LEAKabcdefghij</p><button>Dead</button>`),
  '/link': (request, response) => {
    asked.push(request.url!);
    response.writeHead(200, { 'content-type': 'text/html' }).end(html('<h1>In</h1>'));
  },
});
afterAll(site.close);

const allIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => statSync(join(folder, name)).isFile() && !name.endsWith('.png'))
    .map((name) => readFileSync(join(folder, name), 'utf8'))
    .join();

test('a run masks the saved sign-in, the address and .env, and leaves common values and hashes', async () => {
  const cookie = { domain: '127.0.0.1', path: '/', expires: -1, httpOnly: false, secure: false, sameSite: 'Lax' };
  const cwd = tempFolder({
    '.env': 'WITNESS_UNNAMED="LEAK-in env"\nWITNESS_USER=admin',
    'state.json': {
      cookies: [
        { ...cookie, name: 'sid', value: 'LEAK123cookie' },
        { ...cookie, name: 'theme', value: 'dark' },
      ],
      origins: [
        { origin: site.url, localStorage: [{ name: 'auth', value: '{"user":{"accessToken":"LEAK-stored"}}' }] },
      ],
    },
    's.json': {
      storageState: 'state.json',
      steps: [{ action: 'goto', path: '/' }, text('h1', 'LEAK-in env'), text('p', 'No', BRIEFLY), noNetworkErrors],
    },
  });
  const url = `${site.url.replace('//', '//kim:LEAK%20word@')}/?preview=LEAK0123456789abcdef`;
  const run = await runSpecs('s.json', { cwd, pool, url, env: {}, trace: true, junit: 'witness-out/junit.xml' });
  expect(run.specs[0]!.steps.map(({ status }) => status).slice(0, 3)).toEqual(['passed', 'passed', 'failed']);
  expect(run.specs[0]!.failed[0]!.detail).toContain(`admin likes dark at ${HASH}`);
  expect(JSON.stringify(run) + allIn(join(cwd, 'witness-out'))).not.toContain('LEAK');
  const { data, width } = PNG.sync.read(readFileSync(join(cwd, 'witness-out/steps/failure-3.png')));
  expect([...data.subarray((310 * width + 10) * 4).subarray(0, 3)]).toEqual([255, 0, 255]);

  const again = await runSpecs('s.json', { cwd, pool, url: site.url, env: {} });
  expect(again.specs[0]!.failed[1]!.detail).toMatch(/sid=\[secret\].*theme=dark\/\[secret\]/);
});

test('a model and a probe are told no secret, and their specs hold none', async () => {
  const [cwd, url] = [tempFolder({}), `${site.url}/keys?token=LEAKaddress`];
  let prompt = '';
  const reply = JSON.stringify({ steps: [text('h1', 'Keys')] });
  const complete = async ({ messages }) => {
    prompt = JSON.stringify(messages);
    return { text: reply, usage: { input: 0, output: 0 } };
  };
  const { spec } = await draftSpec(url, { pool, cwd, client: { model: 'm', host: 'h', complete } as never });
  expect(spec.steps[0]).toEqual({ action: 'goto', path: '/keys?token=[WITNESS_TOKEN]' });
  expect(prompt).toContain('API key');
  const probed = await probeUrl(url, { pool, cwd, maxControls: 1 });
  expect(probed.report).not.toBeNull();
  expect(prompt + JSON.stringify(probed) + allIn(cwd)).not.toMatch(/LEAK|sk_live_|42424242/);
});

test("an imported flow names each account's password, and its address is opened with the variable's value", async () => {
  const change = (value: string, ...selectors: string[]) => ({
    type: 'change',
    value,
    selectors: selectors.map((each) => [each]),
  });
  const steps = [
    { type: 'navigate', url: `${site.url}/link?token=LEAK&page=2` },
    ...[
      ['kim', 'LEAK one'],
      ['lee', 'LEAK two'],
      ['kim', 'LEAK one'],
    ].flatMap(([user, password]) => [change(user!, '#username'), change(password!, 'aria/Geheim', '#pwd')]),
    change('Milk', '#password-form > input'),
  ];
  const { spec, warnings } = importFlow(JSON.stringify({ title: 'Sign in', steps }));
  expect(JSON.stringify([spec, warnings])).not.toContain('LEAK');
  expect(spec.steps.flatMap((step) => step.env ?? step.text ?? step.path)).toEqual([
    '/link?token=[WITNESS_TOKEN]&page=2',
    ...['kim', 'lee', 'kim'].flatMap((user) => [user, `WITNESS_PASSWORD_${user.toUpperCase()}`]),
    'Milk',
  ]);

  const cwd = tempFolder({ 's.json': { ...spec, steps: [spec.steps[0], text('h1', 'In')] } });
  expect((await runSpecs('s.json', { cwd, pool, env: {} })).specs[0]!.error).toContain('WITNESS_TOKEN is not set');
  expect((await runSpecs('s.json', { cwd, pool, env: { WITNESS_TOKEN: 'a&b c' } })).verdict).toBe('PASS');
  expect(asked).toEqual(['/link?token=a%26b%20c&page=2']);
  const { code } = exportSpec('s.json', { cwd, url: 'http://kim:LEAK@localhost/?api_key=LEAK2' });
  expect(code).not.toContain('LEAK');
  expect(code).toMatch(
    /goto\(.*secret\('WITNESS_URL_PASSWORD'\).*secret\('WITNESS_TOKEN'\).*secret\('WITNESS_API_KEY'\)/,
  );
});

test("the spec that an agent's call leaves behind has variables for the secrets of its address", async () => {
  asked.length = 0;
  const { spec, secrets } = withoutSecrets(specOfChecks(`${site.url}/link?token=LEAK%2Bx`, [text('h1', 'In')]));
  const cwd = tempFolder({ 's.json': spec });
  expect((await runSpecs('s.json', { cwd, pool, env: secrets })).verdict).toBe('PASS');
  expect(asked).toEqual(['/link?token=LEAK%2Bx']);
  expect(allIn(cwd)).not.toContain('LEAK');
});
