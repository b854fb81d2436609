import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRedactor, redactAll } from './redact.ts';

test('a secret is gone however it is encoded, and redacting twice changes nothing', () => {
  const encodings = [String, encodeURIComponent, encodeURI, (text: string) => JSON.stringify(text).slice(1, -1)];
  const secrets = fc.string({ unit: 'grapheme', minLength: 4 }).map((text) => `k${text}k`);
  const property = fc.property(secrets, fc.constantFrom(...encodings), (secret, encode) => {
    const redact = createRedactor({ WITNESS_KEY: secret });
    expect(redact(redact(`a=${encode(secret)};`))).toBe('a=[WITNESS_KEY];');
  });
  fc.assert(property, { seed: 1 });
});

test('the longer of two secrets wins, and an empty one is no match', () => {
  expect(createRedactor({ WITNESS_A: 'pass', WITNESS_B: 'password', WITNESS_C: '' })('password pass')).toBe(
    '[WITNESS_B] [WITNESS_A]',
  );
});

test("a short secret does not mangle the result's own words", () => {
  const redact = createRedactor({ WITNESS_A: 'pass' });
  expect(redactAll([{ status: 'passed', causes: ['pass'] }], redact)).toEqual([
    { status: 'passed', causes: ['[WITNESS_A]'] },
  ]);
});
