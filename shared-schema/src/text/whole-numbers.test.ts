import { expect, test } from 'vitest';
import { matchesText } from '../pattern.ts';

test.each([
  ['Count: 120', 12, false],
  ['Count: 120', 'Count: 12', false],
  ['112 items', '12 items', false],
  ['12.5 kg', 12, false],
  ['1,012', '012', false],
  ['12,000', 12, false],
  ['Balance: -12', 12, false],
  ['120, or 12.', 12, true],
  ['$12.00', '$12', true],
  ['10-12', 12, true],
  ['29.12.2026', 2026, true],
])('"%s" has %j: %s', (found, text, has) => expect(matchesText(found, { text })).toBe(has));

test('a pattern does not end inside a number', () => {
  expect(['3 of 120', '3 of 12'].map((found) => matchesText(found, { pattern: '* of 12' }))).toEqual([false, true]);
});
