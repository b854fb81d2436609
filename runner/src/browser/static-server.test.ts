import { symlinkSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { tempFolder } from '../../test/support/folder.ts';
import { serveFolder } from './static-server.ts';

const outer = tempFolder({
  'secret.txt': 'outside',
  'site/index.html': 'home',
  'site/old.html': '<meta charset="shift_jis">',
  'site/.env': 'dot',
  'site/.git/config': 'dot',
  'site/docs/index.html': 'docs',
  'site/städte 1.MJS': 'module',
  'site/a.wasm': '0123456789',
  'site/empty.css': '',
});
symlinkSync(join(outer, 'secret.txt'), join(outer, 'site/out.txt'));
symlinkSync(join(outer, 'site/.env'), join(outer, 'site/env.txt'));
const [plain, spa] = await Promise.all([false, true].map((flag) => serveFolder(join(outer, 'site'), { spa: flag })));
afterAll(() => Promise.all([plain!.close(), spa!.close()]));

/** Unlike `fetch`, this sends the path as it is written. */
const ask = (path: string, headers = {}, server = plain!) =>
  new Promise((resolve) => {
    get(server.url, { path, headers }, async (response) => {
      const body = (await response.toArray()).join('');
      resolve({
        status: response.statusCode,
        body,
        type: response.headers['content-type'],
        location: response.headers.location,
      });
    });
  });

test('serves files with their types, on loopback', async () => {
  expect(plain!.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect(await ask('/?q=1')).toMatchObject({ body: 'home', type: 'text/html; charset=utf-8' });
  expect(await ask('/old.html')).toMatchObject({ type: 'text/html' });
  expect(await ask(encodeURI('/städte 1.MJS'))).toMatchObject({
    body: 'module',
    type: 'text/javascript; charset=utf-8',
  });
  expect(await ask('/empty.css')).toMatchObject({ status: 200, body: '' });
  expect(await ask('/a.wasm', { range: 'bytes=2-4' })).toMatchObject({
    status: 206,
    body: '234',
    type: 'application/wasm',
  });
  expect(await ask('//docs?q=1')).toMatchObject({ status: 302, location: '/docs/?q=1' });
  expect(await ask('/docs/')).toMatchObject({ body: 'docs' });
});

test.for([
  '/../secret.txt',
  '/..%2fsecret.txt',
  '/%2e%2e%5csecret.txt',
  '/.env',
  '/%2egit/config',
  '/out.txt',
  '/env.txt',
  '/a%00',
])('does not serve %s', async (path) => expect(await ask(path)).toMatchObject({ status: 404, body: 'Not found' }));

test('refuses a broken path and a foreign host name', async () => {
  expect(await ask('/%')).toMatchObject({ status: 400 });
  expect(await ask('/', { host: 'example.test' })).toMatchObject({ status: 403 });
});

test('with spa, a route gets the home page and a missing script does not', async () => {
  expect(await ask('/orders/7.1', { accept: 'text/html' }, spa)).toMatchObject({ body: 'home' });
  expect(await ask('/gone.js', { accept: '*/*' }, spa)).toMatchObject({ status: 404 });
  expect(await ask('/orders/7', { accept: 'text/html' })).toMatchObject({ status: 404 });
});
