import { expect, test } from 'vitest';
import { isSocketWrite, isWrite } from './is-write.ts';

const CREDENTIALS = '{"email":"kim@example.com","password":"tulip"}';

test.each<[request: string, body: string, writes: boolean, more?: object]>([
  ['GET /orders?q=delete', '', false],
  ['GET /users/7/delete', '', true],
  ['GET /index.php?action=deleteUser', '', true],
  ['POST /orders', '{}', true],
  ['PUT /search', '{}', true],
  ['DELETE /sessions/7', '', true],
  ['POST /api/sessions', '{"topic":"Yoga"}', true],
  ['POST /search', '{"query":"milk"}', false],
  ['POST /api/1/envelope/', '', false],
  ['POST /graphql', '[{"query":"query Cart { cart { id } }"}]', false],
  ['POST /graphql', '[{"query":"{ cart { id } }"},{"query":"\\nmutation { pay }"}]', true],
  ['POST /graphql', '{"extensions":{"persistedQuery":{}}}', true],
  ['POST /saved', '{"query":"milk"}', true],
  ['POST /users/sign_in', '', false],
  ['POST /logout', '', false],
  ['POST /oauth/token', '', false],
  ['POST /api/session', CREDENTIALS, false],
  ['POST /wiki.php', 'do=login&u=kim&p=tulip', false, { hasSecret: true }],
  ['POST /pay', 'card=4242', true, { hasSecret: true }],
  ['POST /api/users', CREDENTIALS, true],
  ['POST /api', CREDENTIALS, true, { circumstances: '/ role=button[name="Create account"]' }],
  ['POST /me', 'old_password=a&new_password=b', true],
])('%s %s writes: %s', (request, body, writes, more) => {
  const [method, path] = request.split(' ');
  expect(isWrite({ method: method!, url: `http://localhost${path}`, body, ...more })).toBe(writes);
});

test('of socket messages, those that keep the connection up are no writes', () => {
  const messages = ['2', '{"type":"ping"}', '{"command":"subscribe"}', '42["order",{}]'];
  expect(messages.map(isSocketWrite)).toEqual([false, false, false, true]);
});
