import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { ROOT, runWitness } from '../support/command.ts';
import { tempFolder } from '../support/folder.ts';
import { freePort, html, startSite } from '../support/site.ts';

const TOKEN = 'hush-4f9a1c';
const check = (text: string) => ({ action: 'expect_text', selector: 'h1', text });

/** A real Playwright server on loopback. `--unsafe` lets it launch the system's browser. */
async function startServer() {
  const cli = join(ROOT, 'node_modules/playwright-core/cli.js');
  const args = ['run-server', '--host', '127.0.0.1', '--port', '0', '--path', `/${TOKEN}`, '--unsafe'];
  const env = { ...process.env, TMPDIR: tempFolder() };
  const child = spawn(process.execPath, [cli, ...args], { env });
  onTestFinished(() => void child.kill('SIGKILL'));
  child.stderr.resume();
  const { origin } = new URL(/ws:\S+/.exec(String(await once(child.stdout, 'data')))![0]);
  return { child, origin, flags: ['--connect', `${origin}/${TOKEN}?key=${TOKEN}`] };
}

it('spreads specs over two servers, and loses none when one is killed under them', async () => {
  const [doomed, lasting] = await Promise.all([startServer(), startServer()]);
  const asked: string[] = [];
  const app = await startSite({
    // The first spec goes to the first server, which dies when that spec is half done.
    '/half'(request, response) {
      asked.push(request.url!);
      if (asked.length === 1) doomed.child.kill('SIGKILL');
      else response.end(html('<h1>Second half</h1>'));
    },
    '/index.html': html('<h1>App</h1>'),
  });
  onTestFinished(app.close);
  const served = (text: string) => ({ serve: 'site', steps: [{ action: 'goto' }, { ...check(text), timeout: 0 }] });
  const cwd = tempFolder({
    'site/index.html': html('<h1>Folder</h1>'),
    'specs/1.json': { base: app.url, steps: [{ action: 'goto' }, { action: 'goto', path: '/half' }, check('Second')] },
    'specs/2.json': served('Folder'),
    'specs/3.json': { base: app.url.replace('127.0.0.1', 'localhost'), steps: [{ action: 'goto' }, check('App')] },
    'specs/4.json': served('Not there'),
    'specs/5.json': served('Folder'),
  });

  const args = ['specs', ...doomed.flags, ...lasting.flags, '--junit', 'witness-out/junit.xml', '--json'];
  const { code, json, output } = await runWitness(args, { cwd, env: { WITNESS_DEBUG: '1' } });
  expect(json.specs.map(({ name, verdict }) => `${name} ${verdict}`)).toEqual(
    [1, 2, 3, 4, 5].map((number) => `specs/${number}.json ${number === 4 ? 'FAIL' : 'PASS'}`),
  );
  expect({ code, ...json }).toMatchObject({ code: 1, passed: 4, total: 5 });
  expect(asked).toHaveLength(2);
  expect(json.specs[0]).toMatchObject({ total: 3, remote: { endpoint: lasting.origin, lost: [doomed.origin] } });
  expect(json.specs[0]!.warnings.at(-1)!.message).toBe(
    `The connection to ${doomed.origin} was lost while the spec ran, so it was run again on ${lasting.origin}.`,
  );
  // A FAIL on a server that lives is the app's, and is not run again.
  expect(json.specs[3]!.remote).toEqual({ endpoint: lasting.origin, lost: [] });

  const files = readdirSync(join(cwd, 'witness-out'), { recursive: true, encoding: 'utf8' });
  const written = files.filter((file) => /\.(html|json|xml)$/.test(file));
  const texts = written.map((file) => readFileSync(join(cwd, 'witness-out', file), 'utf8'));
  expect(written).toHaveLength(8);
  expect([output, ...texts].filter((text) => text.includes(TOKEN))).toEqual([]);
});

it('does not run a spec again that has sent a write', async () => {
  const doomed = await startServer();
  const app = await startSite({
    '/index.html': html(
      `<button onclick="fetch('/orders', { method: 'POST' }).then(() => fetch('/next'))">Order</button>`,
    ),
    '/orders': '',
    '/next': () => void doomed.child.kill('SIGKILL'),
  });
  onTestFinished(app.close);
  const steps = [{ action: 'goto' }, { action: 'click', selector: 'button' }, check('Ordered')];
  const cwd = tempFolder({ 'a.json': { base: app.url, steps } });
  const { json } = await runWitness(['a.json', ...doomed.flags, '--json'], { cwd });
  expect(json.specs[0]!.error).toContain('Another run would repeat POST /orders');
});

it('gives ERROR with each reason when no endpoint works, and repeats no token', async () => {
  const cwd = tempFolder({ 'site/index.html': '', 'a.json': { serve: 'site', steps: [{ action: 'goto' }] } });
  const refusing = await startSite({ '/': (request, response) => void response.writeHead(401, request.url).end() });
  onTestFinished(refusing.close);
  const [closed, open] = [`ws://127.0.0.1:${await freePort()}`, refusing.url.replace('http', 'ws')];
  const run = (...args: string[]) => runWitness(['a.json', ...args], { cwd, env: { WITNESS_DEBUG: '1' } });
  const runs = await Promise.all([
    run('--connect', `${closed}/${TOKEN}`, '--connect', `${open}/?token=${TOKEN}`),
    run('--connect', `${refusing.url}/${TOKEN}`),
    run('--connect', closed, `${closed}/${TOKEN}`),
  ]);
  expect(runs.map(({ code, output }) => [code, output.includes(TOKEN)])).toEqual(runs.map(() => [2, false]));
  expect(runs[0].stderr).toMatch(new RegExp(`${closed} can't run chromium: .*ECONNREFUSED[^]*${open} can't .*401`));
  expect(runs[1].stderr).toContain('--connect is not a ws:// or wss:// URL.');
  expect(runs[2].stderr).toContain('Put --connect before each URL.');
});
