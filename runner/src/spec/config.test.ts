import { expect, it } from 'vitest';
import { tempFolder } from '../../test/support/folder.ts';
import { loadConfig, specFolderOf, withConfig } from './config.ts';

const load = (content: string | Uint8Array | object) => loadConfig(tempFolder({ 'witness.config.json': content }));

it('is absent without its file', () => expect(loadConfig(tempFolder())).toBeUndefined());

it('reads a file as people save it', () => {
  const text = '{\r\n  // Ours.\r\n  "specs": "e2e",\r\n  "viewports": ["390x844"],\r\n}\r\n';
  for (const content of [text, `\ufeff${text}`, Buffer.from(`\ufeff${text}`, 'utf16le')])
    expect(load(content)).toEqual({ specs: ['e2e'], viewports: [{ width: 390, height: 844 }] });
  expect(load('')).toEqual({ specs: ['specs'] });
});

it.each([
  ['{\n  "worker": 2\n}', /^witness.config.json:2:3 .*"worker". Did you mean "workers"\?$/],
  ['{\n\n  "envFile": ".env"\n}', /:3:3 .* Did you mean "secrets"\?/],
  ['{ "browsers": ["firefx"] }', /:1:16 .* Did you mean "firefox"\?/],
  ['{ "url": "localhost:3000" }', /must be a URL such as/],
  ['{ "url": "http://localhost:99999" }', /Check its host and port/],
  ['{ "start": "npm start" }', /"start" needs "url"/],
  ['{ "viewports": ["phone"] }', /such as "390x844"/],
  ['{ "origins": { "my inbox": "http://localhost:8025" } }', /:1:16 .*one word/],
  ['{ "version": 2 }', /Update Witness/],
  ['[]', /must be an object/],
  ['{ "out": ', /ends in the middle of the config/],
])('refuses %j with its place and the next move', (text, message) => expect(() => load(text)).toThrow(message));

it.each([
  ['e2e', 'e2e'],
  ['tests/ui/**/*.json', 'tests/ui'],
  ['tests/home.json', 'tests'],
  ['*.spec.json', '.'],
])('puts a new spec for %s into %s', (pattern, folder) =>
  expect(specFolderOf({ specs: [pattern] }, tempFolder())).toBe(folder),
);

it("lets a flag win, and keeps the config's commands to its own address", () => {
  const config = { specs: [], url: 'http://localhost:3000', start: 'up', reset: 'seed', reuse: true };
  expect(withConfig({ reuse: false }, config)).toMatchObject({
    url: config.url,
    start: 'up',
    reset: 'seed',
    reuse: false,
  });
  expect(withConfig({ url: 'localhost:3000/admin' }, config)).toMatchObject({ start: 'up', reset: 'seed' });
  expect(withConfig({ url: 'http://localhost:4000' }, config)).toMatchObject({ start: undefined, reset: undefined });
  expect(withConfig({ allowWrites: true }, config)).toMatchObject({ start: 'up', reset: undefined });
});
