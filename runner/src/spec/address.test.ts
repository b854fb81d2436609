import { expect, test } from 'vitest';
import { appendPath, urlMatches } from './address.ts';

test.for([
  ['http://a.test/app/', '/page.html', 'http://a.test/app/page.html'],
  ['http://a.test/app', 'page.html?q=1#top', 'http://a.test/app/page.html?q=1#top'],
  ['http://a.test/?token=7', '/page.html', 'http://a.test/page.html?token=7'],
  ['http://a.test', '@b.test', 'http://a.test/@b.test'],
])('%s and %s give %s', ([base, path, url]) => expect(appendPath(base!, path!)).toBe(url));

test.for([
  ['http://a.test/app/orders/7?x=1', '/orders/*', true],
  ['http://a.test/app', '/', true],
  ['http://a.test/app/orders/', '/orders/*', false],
  ['http://a.test/apple', '/le', false],
  ['http://b.test/app/orders/7', '/orders/*', false],
] as const)('%s against %s under a base is %s', ([url, pattern, matches]) =>
  expect(urlMatches(url, pattern, 'http://a.test/app')).toBe(matches),
);
