// An app behind HTTP basic credentials, on loopback, with a certificate that it signed itself.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { afterAll, expect, test } from 'vitest';
import { record, runSpecs } from '../src/index.ts';
import { tempFolder } from './support/folder.ts';
import { button, click, pool, text } from './support/replay.ts';
import { html } from './support/site.ts';

const PASSWORD = 'fern-Lantern-27';
const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -keyout - -out -';
const pem = execFileSync('openssl', request.split(' '), { stdio: ['ignore', 'pipe', 'ignore'] });
const server = createServer({ key: pem, cert: pem }, ({ url, headers }, response) => {
  if (headers.authorization !== `Basic ${btoa(`team:${PASSWORD}`)}`)
    return void response.writeHead(401, { 'www-authenticate': 'Basic realm="staging"' }).end();
  response.end(url === '/data' ? 'loaded' : html(button(`out.textContent = await (await fetch('data')).text()`)));
});
await once(server.listen(0, '127.0.0.1'), 'listening');
afterAll(() => void server.close().closeAllConnections());
const base = `https://127.0.0.1:${(server.address() as AddressInfo).port}`;
const withPassword = base.replace('//', `//team:${PASSWORD}@`);

test('a replay takes credentials from the address or the variables, prints neither, and asks for them', async () => {
  const cwd = tempFolder({ 'spec.json': { base, steps: [{ action: 'goto' }, click('#go'), text('#out', 'loaded')] } });
  const run = async (options: object) => (await runSpecs('spec.json', { cwd, pool, ...options })).specs[0]!;
  const env = { WITNESS_HTTP_USER: 'team', WITNESS_HTTP_PASSWORD: PASSWORD };
  const results = [await run({ url: withPassword }), await run({ env }), await run({})];
  expect(results.map(({ verdict }) => verdict)).toEqual(['PASS', 'PASS', 'ERROR']);
  expect(results[2]!.error).toContain('Set WITNESS_HTTP_USER');
  expect(JSON.stringify(results)).not.toContain(PASSWORD);
});

test('a recording gets in too, and keeps no password', async () => {
  const { page, stop } = await record(withPassword, { headless: true });
  await page.click('#go');
  await page.getByText('loaded').waitFor();
  const { spec } = await stop();
  expect(spec).toContain(`"base": "${base}"`);
  expect(spec).toContain('loaded');
  expect(spec).not.toContain(PASSWORD);
});
