import { expect, test } from 'vitest';
import { subPathOf, underSubPath } from './sub-path.ts';

test.for([
  ['/preview/pr-7/', [], '/preview/pr-7'],
  ['/preview/pr-7/index.html', ['/preview/pr-7/app.js'], '/preview/pr-7'],
  ['/shop/orders/7', ['/shop/assets/app.js', '/shop'], '/shop'],
  ['/admin/login/', ['/static/admin.css'], undefined],
  ['/admin/', ['/admin/static/app.css'], undefined],
  ['/preview/pr-7/admin/', ['/preview/pr-7/admin/app.js'], '/preview/pr-7'],
  ['/docs/guide/', ['/'], undefined],
  ['/examples/index.html', ['/examples/app.js'], undefined],
  ['/', [], undefined],
] as const)('the page %s, with %j, is under %s', ([page, others, subPath]) => {
  expect(subPathOf(page, [...others])).toBe(subPath);
});

const spec = (...steps: object[]) => ({ base: 'http://app', steps }) as never;

test('addresses, requests and links under the sub-path become relative to it', () => {
  const written = spec(
    { action: 'goto', path: '/preview/pr-7/?tab=1' },
    { action: 'click', selector: 'a[href="/preview/pr-7/cart"]' },
    { action: 'expect_url', url: '/preview/pr-{number}/cart' },
    { action: 'expect_request', path: '/api/cart' },
    { action: 'expect_text', selector: 'p', text: '/preview/pr-7/cart' },
  );
  expect(underSubPath(written, '/preview/pr-7')).toEqual({
    base: 'http://app/preview/pr-7',
    steps: [
      { action: 'goto', path: '/?tab=1' },
      { action: 'click', selector: 'a[href$="/cart"]' },
      { action: 'expect_url', url: '/cart' },
      { action: 'expect_request', path: '/api/cart' },
      { action: 'expect_text', selector: 'p', text: '/preview/pr-7/cart' },
    ],
  });
});

test('a journey that leaves the sub-path keeps only what it stayed under', () => {
  const journey = (url: string) => spec({ action: 'goto', path: '/shop/login/' }, { action: 'expect_url', url });
  expect(underSubPath(journey('/shop/cart'), '/shop/login').base).toBe('http://app/shop');
  expect(underSubPath(journey('/cart'), '/shop/login')).toEqual(journey('/cart'));
});
