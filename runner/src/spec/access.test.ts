import { expect, test } from 'vitest';
import { accessTo } from './access.ts';

const VARIABLES: [string, string][] = [
  ['WITNESS_HTTP_USER', 'team'],
  ['WITNESS_HTTP_PASSWORD', 'fern'],
];

test('credentials in an address win over the variables, and either go to one origin', () => {
  expect(accessTo(['https://kim:p%40ss@app.test/a'], VARIABLES).httpCredentials).toEqual({
    username: 'kim',
    password: 'p@ss',
    origin: 'https://app.test',
  });
  expect(accessTo(['https://app.test', 'https://other.test'], VARIABLES).httpCredentials).toEqual({
    username: 'team',
    password: 'fern',
    origin: 'https://app.test',
  });
  expect(accessTo(['https://app.test'], []).httpCredentials).toBeUndefined();
});

test('a certificate goes unchecked only on loopback, or when that is asked for', () => {
  const addresses = ['https://localhost:3000', 'https://[::1]', 'http://localhost', 'https://localhost.app.test'];
  expect(addresses.map((address) => accessTo([address], []).ignoreHTTPSErrors)).toEqual([true, true, false, false]);
  expect(accessTo(['https://app.test'], [], true).ignoreHTTPSErrors).toBe(true);
});
