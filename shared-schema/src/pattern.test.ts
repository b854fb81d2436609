import fc from 'fast-check';
import { expect, it } from 'vitest';
import { escapePattern, literalsOf, matchesPattern, matchesText } from './pattern.ts';

const SEEDED = { seed: 7, numRuns: 2000 };
const short = (letters: string) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 7 });

it('matches as the equivalent regular expression does', () => {
  const agrees = fc.property(short('ab'), short('ab*'), fc.boolean(), (text, pattern, exact) => {
    const source = pattern.replaceAll('*', '.+');
    expect(matchesPattern(text, pattern, { exact })).toBe(new RegExp(exact ? `^${source}$` : source).test(text));
  });
  fc.assert(agrees, SEEDED);
});

it('an escaped text matches itself and nothing else', () => {
  const alone = fc.property(short('a*\\'), short('a*\\'), (text, other) => {
    expect(literalsOf(escapePattern(text))).toEqual([text]);
    expect(matchesPattern(other, escapePattern(text), { exact: true })).toBe(other === text);
  });
  fc.assert(alone, SEEDED);
});

it('a wildcard never matches a value that went missing', () => {
  expect(matchesText('Order 812 placed', { pattern: 'Order * placed' })).toBe(true);
  expect(matchesText('Order  placed', { pattern: 'Order * placed' })).toBe(false);
});

it('text is compared with white space collapsed, and a star in it is a star', () => {
  expect(matchesText(' 2\u00a0*\n3 ', { text: '2 * 3', exact: true })).toBe(true);
  expect(matchesText('2 + 3', { text: '2 * 3' })).toBe(false);
  expect(matchesText('Clicked: 3', { text: 3 })).toBe(true);
  expect(matchesText('30', { text: 3, exact: true })).toBe(false);
});

it('ends on a pattern that would make a regular expression backtrack for ever', () => {
  expect(matchesPattern('a'.repeat(50_000), `${'a*'.repeat(500)}b`)).toBe(false);
});
