import { expect, it } from 'vitest';
import { parseEndpoints } from './endpoint.ts';

it('names an endpoint by its host alone, and numbers those that share one', () => {
  const urls = ['wss://kim:pass@grid.test/one?key=1', 'wss://grid.test/two', 'ws://localhost:3000/'];
  const labels = parseEndpoints(urls).map(({ label }) => label);
  expect(labels).toEqual(['wss://grid.test #1', 'wss://grid.test #2', 'ws://localhost:3000']);
});

it('scrubs a token wherever the URL held it', () => {
  const caps = encodeURIComponent(JSON.stringify({ accessKey: 'in-json' }));
  const [{ scrub }] = parseEndpoints([`wss://user:pass%2Fword@grid.test/in-path?key=in%20query&bare-one&caps=${caps}`]);
  const said = 'pass/word in-path in query in%20query bare-one in-json wss://grid.test/moved?to=1 was refused';
  expect(scrub(said)).toBe('*** *** *** *** *** *** *** was refused');
});
