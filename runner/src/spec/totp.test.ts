import { Variables } from '@witness/shared-schema/secrets';
import { expect, it } from 'vitest';
import { totpIn } from './totp.ts';

/** The key of RFC 6238's test vectors. */
const KEY = 'GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ';

it.each([
  [KEY, '287082'],
  [KEY.toLowerCase().replace(/.{4}/g, '$& '), '287082'],
  [`otpauth://totp/App:kim?secret=${KEY}&digits=8`, '94287082'],
  ['000000', undefined],
])('makes a code from %s', (value, code) =>
  expect(totpIn('WITNESS_TOTP_KIM', value)?.generate({ timestamp: 59_000 })).toBe(code),
);

it('refuses another value without quoting it', () =>
  expect(() => totpIn('WITNESS_TOTP', 'no key!')).toThrow(/^WITNESS_TOTP is not a TOTP secret[^!]*$/));

it('names the variable of a code after the account that gave its password', () => {
  const { name } = new Variables();
  const names = [
    { kind: 'PASSWORD', value: 'one horse', account: 'kim@example.com' },
    { kind: 'TOTP', value: '123456' },
    { kind: 'TOTP', value: '654321' },
    { kind: 'PASSWORD', value: 'two horses', account: 'sam' },
    { kind: 'TOTP', value: '111222' },
    { kind: 'TOTP', value: 'abcd-efgh' },
  ].map(name);
  expect(names.join(' ').replaceAll('WITNESS_', '')).toBe(
    'PASSWORD_KIM_EXAMPLE TOTP_KIM_EXAMPLE TOTP_KIM_EXAMPLE PASSWORD_SAM TOTP_SAM CODE',
  );
});
