import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { enrichSpec, measureStrength, probeUrl, runSpecs, stabilizeSpec, updateSpec } from '../src/index.ts';
import { stopTree } from '../src/support/process-tree.ts';
import { runWitness } from './support/command.ts';
import { tempFolder } from './support/folder.ts';
import { connectMcp } from './support/mcp.ts';
import { button, click, pool, text } from './support/replay.ts';
import { freePort, html, startSite } from './support/site.ts';

let seen: string[] = [];
beforeEach(() => void (seen = []));
const noted = (request, response) => {
  seen.push(request.url);
  response.end();
};
const site = await startSite({
  '/index.html': html(
    button(
      `await fetch('/orders', { method: 'POST' }); out.textContent = 'Ordered'`,
      `<button id="in" onclick="fetch('/login', { method: 'POST' })">Sign in</button>`,
    ),
  ),
  '/admin': html(`<a href="/users?id=7">Delete user</a> <a href="/logout">Bye</a> <a href="/help">Help</a>`),
  ...Object.fromEntries(['/orders', '/login', '/reset', '/users', '/logout', '/help'].map((path) => [path, noted])),
});
afterAll(site.close);

const ORDER = { base: site.url, steps: [{ action: 'goto' }, click('#in'), click('#go'), text('#out', 'Ordered')] };
const RESET = `node -e "fetch('${site.url}/reset')"`;
const withoutSignIns = () => seen.filter((path) => path !== '/login');

test('no command that replays a journey again sends its writes, and a sign-in is none', async () => {
  const cwd = tempFolder({ 'spec.json': ORDER });
  const writes = [`POST ${site.url}/orders (step 3)`];
  for (const command of [enrichSpec, updateSpec]) {
    await expect(command('spec.json', { cwd, dryRun: true })).rejects.toMatchObject({ writes });
  }
  expect(await measureStrength('spec.json', { cwd, pool })).toMatchObject({ verdict: 'ERROR', writes });
  const { code, stderr } = await runWitness(['stabilize', 'spec.json'], { cwd });
  expect(stderr).toMatch(/POST .*\/orders \(step 3\).*--reset COMMAND.*--allow-writes/);
  expect(code).toBe(2);
  expect(new Set(seen)).toEqual(new Set(['/login']));
});

test('with allowWrites they are repeated, and with reset each replay follows one', async () => {
  const cwd = tempFolder({ 'spec.json': ORDER });
  await updateSpec('spec.json', { cwd, allowWrites: true });
  await stabilizeSpec('spec.json', { cwd, runs: 2, reset: RESET });
  expect(withoutSignIns()).toEqual(['/orders', '/reset', '/orders', '/reset', '/orders']);
});

test("an MCP server's calls take turns with its reset, which no call can name", async () => {
  const mcp = await connectMcp({ cwd: tempFolder({ 'spec.json': ORDER }) }, ['--reset', RESET]);
  const verify = async (more?: object) => (await mcp.call('verify_spec', { specPath: 'spec.json', ...more })).json;
  const replies = await Promise.all([verify(), verify(), verify({ reset: 'true' })]).finally(mcp.close);
  expect(replies.map(({ verdict }) => verdict)).toEqual(['PASS', 'PASS', 'ERROR']);
  expect(withoutSignIns()).toEqual(['/reset', '/orders', '/reset', '/orders']);
});

test('a reset that fails is an ERROR with its output, and nothing is replayed', async () => {
  const cwd = tempFolder({ 'spec.json': ORDER });
  const { verdict, specs } = await runSpecs('spec.json', { cwd, pool, reset: 'echo no database >&2; exit 3' });
  expect(specs[0]!.error).toMatch(/--reset command ended with exit code 3[^]*\| no database/);
  expect([verdict, seen]).toEqual(['ERROR', []]);
});

test('a reset may restart the app, which is waited for', async () => {
  const port = await freePort();
  const cwd = tempFolder({
    'app.cjs': `setTimeout(() => require('http').createServer((_, reply) => reply.end('Up')).listen(${port}, '127.0.0.1'), 400)`,
    'spec.json': { base: `http://127.0.0.1:${port}`, steps: [{ action: 'goto' }, text('body', 'Up')] },
  });
  const { verdict } = await runSpecs('spec.json', { cwd, pool, reset: 'echo $$ > pid; node app.cjs &' });
  await stopTree(Number(readFileSync(join(cwd, 'pid'), 'utf8')));
  expect(verdict).toBe('PASS');
});

test('probe lists the controls that say they delete or sign out, and tries them only with allowWrites', async () => {
  const options = { cwd: tempFolder(), pool };
  const { notes, tried, untried } = await probeUrl(`${site.url}/admin`, options);
  expect(notes.join()).toMatch(/Not tried.*Delete user.*Bye.*--allow-writes/);
  expect([tried, untried, [...new Set(seen)]]).toEqual([1, 2, ['/help']]);
  await probeUrl(`${site.url}/admin`, { ...options, allowWrites: true, maxControls: 1 });
  expect(seen).toContain('/users?id=7');
});
