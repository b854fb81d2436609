import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createMask, hasSecretShape, holdsSecret, maskData, secretKindOf } from './index.ts';

const PASSWORD = 'tulip Orbit&91<x"é';
const mask = createMask({ WITNESS_PASSWORD: PASSWORD });

test('a known value is gone however it is escaped, and masking twice changes nothing', () => {
  const encodings = [
    String,
    encodeURIComponent,
    encodeURI,
    (text) => encodeURIComponent(encodeURIComponent(text)),
    (text) => new URLSearchParams({ '': text }).toString().slice(1),
    (text) => JSON.stringify(text).slice(1, -1),
    (text) => JSON.stringify(JSON.stringify(text)).slice(3, -3),
    (text) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`),
    (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;'),
    (text) => Buffer.from(text).toString('hex'),
  ];
  const secrets = fc.oneof(fc.string({ unit: 'grapheme', minLength: 4 }), fc.string({ minLength: 4 }));
  const property = fc.property(secrets, fc.constantFrom(...encodings), (middle, encode) => {
    const hide = createMask({ WITNESS_KEY: `k${middle}k` });
    expect(hide(hide(`a=${encode(`k${middle}k`)};`))).toBe('a=[WITNESS_KEY];');
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test.each(['', 'a', 'ab', 'kimi:'])('base64 is found after %j', (before) => {
  for (const [bytes, alphabet] of [
    ['utf8', 'base64'],
    ['utf8', 'base64url'],
    ['latin1', 'base64'],
  ] as const)
    expect(mask(Buffer.from(before + PASSWORD, bytes).toString(alphabet))).toMatch(/^\w{0,6}\[WITNESS_PASSWORD\]=*$/);
});

test('a long value is masked whole, and the longer of two wins', () => {
  const long = Array.from({ length: 2000 }, (_, n) => n.toString(36)).join('');
  expect(createMask({ cookie: long })(`<${long}>`)).toMatch(/^<(\[secret\])>$/);
  expect(createMask({ WITNESS_A: 'pass-1', WITNESS_B: 'pass-12', WITNESS_C: '' })('pass-12 pass-1')).toBe(
    '[WITNESS_B] [WITNESS_A]',
  );
});

test('a common value is masked only as a word of its own', () => {
  const hide = createMask({ WITNESS_PASSWORD: 'admin', WITNESS_PIN: '1234', WITNESS_DIGIT: '1' });
  expect(hide('Admin, administrator, 912345, step 1')).toBe('Admin, administrator, 912345, step 1');
  expect(hide('as%20admin with 1234')).toBe('as%20[WITNESS_PASSWORD] with [WITNESS_PIN]');
});

test.each([
  ['GET /me?access_token=abc&page=2 failed.', 'GET /me?access_token=[secret]&page=2 failed.'],
  ['at /cb#code=4f9a8b7c6d5e4f3a2b1c.', 'at /cb#code=[secret].'],
  ['http://kimi:p@ss@localhost:3000/a', 'http://kimi:[secret]@localhost:3000/a'],
  ['{"user":"kimi","password":"a b"}', '{"user":"kimi","password":"[secret]"}'],
  ['Key: sk_test_FAKEabcdefghijKLMNOP', 'Key: [secret]'],
  ['Bearer abcdef0123456789', 'Bearer [secret]'],
  ['eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln expired', '[secret] expired'],
  ['Card 4242 4242 4242 4242.', 'Card [secret].'],
])('%s is masked by name or by shape', (text, masked) => {
  expect([mask(text), mask(masked)]).toEqual([masked, masked]);
});

test.each([
  'commit 9fceb02d0ae598e95dc970b74767f19372d61af8',
  '/orders/123e4567-e89b-42d3-a456-426614174000?id=123e4567-e89b-42d3-a456-426614174000',
  'Order 4242424242424241 at 1767000000000, 0.4242424242424242',
  '/list?key=title&code=DE&max_tokens=5&token=*',
  'Password: required. Basic information. Bearer instruments',
  'role=textbox[name="Password"] input[type=password] [data-token=x] .sk-fading-circle-spinner-2',
  'http://localhost:3000/@vite/client http://[::1]:3000/a@b',
])('%s is left alone', (text) => {
  expect([mask(text), hasSecretShape(text)]).toEqual([text, false]);
});

test.each(
  Object.entries({
    PASSWORD: ['#pwd', 'Kennwort', 'user[password_confirmation]', 'Password (8 or more)', 'pass', 'password2'],
    TOKEN: ['api_token', 'accessToken', 'csrfmiddlewaretoken', 'Authorization', 'JSESSIONID'],
    API_KEY: ['API key', 'x-api-key', 'apikey'],
    CARD: ['Card number', 'cc-number'],
    none: [
      'Boarding pass',
      'Token name',
      'Password hint',
      'Secret Santa',
      'Search tokens',
      'key',
      'shipping',
      'author',
    ],
  }),
)('the names of kind %s', (kind, names) => {
  expect(names.map((name) => secretKindOf(name) ?? 'none')).toEqual(names.map(() => kind));
});

test('data is masked by value and by field, at any depth', () => {
  const body = { user: { name: 'kimi', password: PASSWORD, tokens: 3 }, list: [{ apiKey: 'abc' }] };
  expect(maskData(body, mask)).toEqual({
    user: { name: 'kimi', password: '[WITNESS_PASSWORD]', tokens: 3 },
    list: [{ apiKey: '[secret]' }],
  });
  expect([holdsSecret(body, mask), holdsSecret(body.user.name, mask)]).toEqual([true, false]);
});
