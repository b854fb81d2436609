import { expect, test } from 'vitest';
import { uniqueForm } from './fresh-values.ts';
import { withAnyNumber } from './repair-selector.ts';

test.for([
  ['Website redesign', {}, 'Website redesign {unique}'],
  ['sam@example.com', {}, 'sam.{unique}@example.com'],
  ['my-shop', { pattern: '[a-z\\-]+' }, 'my-shop-{unique}'],
  ['Website redesign', { maxLength: 14 }, 'Website {unique}'],
  ['Kim', { pattern: '[A-Za-z]+' }, 'Kim{unique}'],
  ['ABC-123', { pattern: '[A-Z]{3}-\\d{3}' }, '{unique:AAA}-{unique:999}'],
  ['red', { pattern: 'red|green' }, undefined],
])('%s in a field with %j becomes %s', ([value, limits, form]) =>
  expect(uniqueForm(value, { maxLength: -1, pattern: '', ...limits })).toBe(form),
);

test('a number among words may be any number, and a number alone says which one is meant', () => {
  expect(withAnyNumber('role=link[name="Order #1041 (new)"]')).toBe(String.raw`role=link[name=/^Order #\d+ \(new\)$/]`);
  expect(withAnyNumber('role=button[name="2"]')).toBe('role=button[name="2"]');
});
