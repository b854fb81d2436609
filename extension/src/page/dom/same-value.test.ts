import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sameValue } from './same-value.ts';

const context = {
  color: (token: string) => (token.startsWith('rgb(') ? [...token.match(/\d+/g)!.map(Number), 1] : undefined),
  units: { em: 16 },
};
const same = (one: string, other: string) => sameValue(one, other, context);

test.for([
  ['1.5em', '24px', true],
  ['12pt 0', '16px 0px', true],
  ['200ms', '.2s', true],
  ['url(/a.png)', 'url("/a.png")', true],
  ['BLOCK', 'block', true],
  ['rgb(1, 2, 3)', 'rgb(2 2 3)', true],
  ['rgb(1, 2, 3)', 'rgb(3, 2, 3)', false],
  ['"A"', '"a"', false],
  ['1px', '1%', false],
  ['1px', '1px 1px', false],
  ['0.5', '0.51', false],
  ['', 'none', false],
] as const)('%s and %s: %s', ([one, other, isSame]) => expect(same(one, other)).toBe(isSame));

test('any value is the same as itself, and order does not matter', () => {
  const values = fc.string({ unit: fc.constantFrom(...'01.-e%"\'(), /a', 'px', 'em', 'url(') });
  const property = fc.property(values, values, (one, other) => same(one, one) && same(one, other) === same(other, one));
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('lengths a tenth of a pixel apart are never the same, in any unit', () => {
  const property = fc.property(
    fc.integer({ min: -9999, max: 9999 }),
    (px) => same(`${px / 16}em`, `${px}px`) && !same(`${px / 16}em`, `${px + 0.1}px`),
  );
  fc.assert(property, { seed: 1 });
});
