import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matchesPattern } from '../pattern.ts';

const SEEDED = { seed: 3, numRuns: 150 };
const locale = fc.constantFrom('en-US', 'en-GB', 'de', 'fr', 'es', 'nl', 'ja');
const date = fc.date({ min: new Date(1990, 0), max: new Date(2060, 0), noInvalidDate: true });
const spaced = (text) => text.replace(/\s/g, ' ');

const VALUES = {
  number: fc.tuple(fc.double({ min: -1e12, max: 1e12, noNaN: true }), locale).map(([n, l]) => n.toLocaleString(l)),
  date: fc.oneof(
    fc
      .tuple(date, locale, fc.constantFrom('short', 'medium', 'long'))
      .map(([d, l, dateStyle]) => d.toLocaleDateString(l, { dateStyle })),
    date.map((d) => d.toISOString().slice(0, 10)),
  ),
  time: fc
    .tuple(date, locale, fc.constantFrom('short', 'medium'))
    .map(([d, l, timeStyle]) => d.toLocaleTimeString(l, { timeStyle })),
  age: fc
    .tuple(fc.integer({ min: -40, max: 0 }), fc.constantFrom('second', 'minute', 'hour', 'day', 'month'), locale)
    .filter(([n]) => n < 0)
    .map(([n, unit, l]) => new Intl.RelativeTimeFormat(l).format(n, unit)),
  id: fc.oneof(fc.uuid(), fc.nat().map(String), fc.stringMatching(/^[a-z]\d[a-z\d]{4,10}$/)),
  token: fc.base64String({ minLength: 16 }).filter((token) => !/NaN|null|None/.test(token)),
};

const BROKEN = [
  'NaN',
  'undefined',
  'null',
  'Invalid Date',
  '[object Object]',
  '',
  'NaN/NaN/NaN',
  '12/NaN',
  'NaN:NaN',
  'NaN days ago',
  'Mar undefined',
];

test.for(Object.keys(VALUES))('{%s} fits every value of its type', (type) => {
  const fits = fc.property(VALUES[type], (value) => {
    expect(matchesPattern(spaced(`At ${value}!`), `At {${type}}!`, { exact: true }), value).toBe(true);
  });
  fc.assert(fits, SEEDED);
});

test.for(Object.keys(VALUES))('{%s} fits no broken value, even as a part of a text', (type) => {
  for (const value of BROKEN) {
    expect(matchesPattern(`At ${value}!`, `At {${type}}!`, { exact: true }), value).toBe(false);
    expect(matchesPattern(`At ${value}`, `At {${type}}`), value).toBe(false);
  }
});

test.for([
  ['1/21/1970', '{date}'],
  ['Dec 31, 1969', '{date}'],
  ['January 1, 1970', '{date}'],
  ['56 years ago', '{age}'],
  ['Error 12', '{date}'],
  ['twelve', '{number}'],
])('%s is no %s', ([value, placeholder]) => expect(matchesPattern(`On ${value}`, `On ${placeholder}`)).toBe(false));

test('an age may have become a date', () => {
  for (const age of ['now', 'last month', 'on Dec 29, 2026', 'about 1 hour', 'gestern']) {
    expect(matchesPattern(`opened ${age} by Kim`, 'opened {age} by Kim'), age).toBe(true);
  }
});

test('other braces, and escaped ones, are text', () => {
  expect(matchesPattern('{name} {id}', '{name} \\{id}', { exact: true })).toBe(true);
  expect(matchesPattern('{name} 7', '{name} \\{id}', { exact: true })).toBe(false);
});
