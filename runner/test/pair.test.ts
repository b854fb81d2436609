import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { sha256 } from '../src/pair/pairing.ts';
import { startPairServer } from '../src/pair/server.ts';
import { tempFolder } from './support/folder.ts';

const OURS = `chrome-extension://${'a'.repeat(32)}`;
const ANOTHER = `chrome-extension://${'b'.repeat(32)}`;
const text = (path = '/') =>
  `{\n  // Home.\n  "version": 2,\n  "steps": [{ "action": "goto", "path": "${path}" }]\n}\n`;

async function serve(cwd = tempFolder(), grantFile?: string) {
  const server = await startPairServer({ cwd, grantFile });
  onTestFinished(server.close);
  const [port, secret] = server.code.split('-');
  async function call(name: string, given: object, origin?: string, token?: string) {
    const headers = {
      connection: 'close',
      ...(origin && { origin }),
      ...(token && { authorization: `Bearer ${token}` }),
    };
    const response = await fetch(`http://127.0.0.1:${port}/${name}`, {
      method: 'POST',
      headers,
      body: JSON.stringify(given),
    });
    return { status: response.status, ...(await response.json()) };
  }
  const pair = async () => (await call('pair', { secret }, OURS)).value.token;
  return { server, secret, call, pair };
}

it('answers only the extension that gave the code, with its token', async () => {
  const { secret, call, pair } = await serve();
  for (const origin of [undefined, 'null', 'http://localhost:3000'])
    expect((await call('pair', { secret }, origin)).status).toBe(403);
  expect((await call('project', {}, OURS)).status).toBe(403);
  const token = await pair();
  expect((await call('project', {}, OURS, token)).value).toMatchObject({ folder: 'specs', specs: [] });
  for (const [origin, given] of [
    [OURS],
    [OURS, 'guess'],
    [ANOTHER, token],
    ['http://localhost:3000', token],
    [undefined, token],
  ])
    expect((await call('project', {}, origin, given)).status).toBe(403);
  expect((await call('pair', { secret }, ANOTHER)).status).toBe(403);
  expect((await call('pair', { secret }, OURS)).error).toContain('no longer works');
});

it('gives up its code after five wrong ones', async () => {
  const { secret, call } = await serve();
  for (let count = 0; count < 5; count++) expect((await call('pair', { secret: 'wrong' }, OURS)).error).toBeDefined();
  expect((await call('pair', { secret }, OURS)).status).toBe(403);
});

it('is still paired after a restart, and proves that', async () => {
  const grantFile = join(tempFolder(), 'pairing.json');
  const first = await serve(undefined, grantFile);
  const token = await first.pair();
  await first.server.close();
  const { call } = await serve(undefined, grantFile);
  expect((await call('prove', { nonce: 'n' }, OURS)).value).toBe(sha256(`${token}n`));
  expect((await call('project', {}, OURS, token)).status).toBe(200);
});

it('reads and writes only specs in the spec folder, and never over a change', async () => {
  const cwd = tempFolder({
    'witness.config.json': { specs: 'e2e' },
    'e2e/home.json': text(),
    'e2e/data.json': '[]',
    'other.json': text(),
  });
  const { call, pair } = await serve(cwd);
  const token = await pair();
  const ask = (name: string, given: object) => call(name, given, OURS, token);
  for (const file of ['other.json', 'e2e/../other.json', 'e2e/data.json'])
    expect((await ask('open', { file })).error).toBeDefined();
  for (const name of ['../out.json', '..\\out.json', '.env', 'run.sh'])
    expect((await ask('save', { text: text(), name })).error).toContain('no name');
  expect((await ask('save', { text: '{}', name: 'empty.json' })).error).toContain('needs "steps"');
  const outside = { text: text('/b'), name: 'other.json', file: 'other.json', revision: sha256(text()) };
  expect((await ask('save', outside)).value.file).toBe('e2e/other.json');

  const { revision } = (await ask('open', { file: 'e2e/home.json' })).value;
  const draft = { text: text('/new').replace('// Home.', ''), name: 'home.json', file: 'e2e/home.json', revision };
  const saved = (await ask('save', draft)).value;
  expect(readFileSync(join(cwd, 'e2e/home.json'), 'utf8')).toBe(text('/new'));
  writeFileSync(join(cwd, 'e2e/home.json'), text('/by-hand'));
  expect((await ask('save', { ...draft, ...saved })).value.file).toBe('e2e/home-2.json');
  expect(readFileSync(join(cwd, 'e2e/home.json'), 'utf8')).toBe(text('/by-hand'));
  expect(readFileSync(join(cwd, 'other.json'), 'utf8')).toBe(text());
  expect(readdirSync(cwd).toSorted()).toEqual(['e2e', 'other.json', 'witness.config.json']);
});
