import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fileNameOf } from './picture-name.ts';

test('names in any script stay as they are', () => {
  const names = ['home', 'Dark mode v1.2', '首页', 'главная', 'हिन्दी'];
  expect(names.map((name) => fileNameOf(name, 0))).toEqual(names);
  expect([fileNameOf(undefined, 2), fileNameOf('nul', 0)]).toEqual(['step-3', expect.stringMatching(/^_nul-/)]);
});

test('any name is one safe part of a path, apart from every other', () => {
  const names = fc.oneof(
    fc.string({ minLength: 1, unit: 'binary', size: 'medium' }),
    fc.string({ minLength: 1, unit: fc.constantFrom(...'./\\: a') }),
  );
  const property = fc.property(names, names, (one, other) => {
    const file = fileNameOf(one, 0);
    expect(file).toMatch(/^[^./\\:][^/\\:]*$/);
    expect(Buffer.byteLength(`${file}-baseline.png`)).toBeLessThan(255);
    expect(file === fileNameOf(other, 0)).toBe(one.normalize() === other.normalize());
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
