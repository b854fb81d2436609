import { expect, it } from 'vitest';
import { cookieHosts, recordableUrl, typedUrl, whyNotRecordable } from './access.ts';

it.each([
  ['chrome://settings', 'browser’s own pages'],
  ['https://chromewebstore.google.com/detail/x', 'store'],
  ['file:///app/index.html', 'Serve its folder'],
  [undefined, 'click the Witness icon'],
])('explains why %s cannot be recorded', (address, words) => {
  expect(recordableUrl(address)).toBeUndefined();
  expect(whyNotRecordable(address)).toContain(words);
});

it.each([
  [' localhost:3000/a ', 'http://localhost:3000/a'],
  ['app.localhost', 'http://app.localhost/'],
  ['example.com/a', 'https://example.com/a'],
  ['http://example.com', 'http://example.com/'],
  ['my app', undefined],
  ['about:blank', undefined],
  ['', undefined],
])('reads the address %j', (typed, href) => {
  expect(typedUrl(typed)?.href).toBe(href);
});

it('looks for cookies on the domains above a host', () => {
  expect(cookieHosts('a.b.example.com')).toEqual(['a.b.example.com', 'b.example.com', 'example.com']);
  expect(['localhost', '127.0.0.1'].flatMap(cookieHosts)).toEqual(['localhost', '127.0.0.1']);
});
