import { expect, it } from 'vitest';
import { describeSiteStorage } from './sign-in.ts';
import type { SiteState } from './site-state.ts';

const items = (values: Record<string, string> = {}) => Object.entries(values).map(([name, value]) => ({ name, value }));

const stateOf = ({ cookies = {}, local = {}, session = {}, databases = [] as string[], hasSignOut = false }) =>
  ({
    origin: 'http://localhost',
    cookies: items(cookies),
    localStorage: items(local),
    sessionStorage: items(session),
    databases,
    hasSignOut,
  }) as SiteState;

it.each([
  ['sign-in', { cookies: { 'connect.sid': 's:1' } }],
  ['sign-in', { cookies: { PHPSESSID: '1' } }],
  ['sign-in', { local: { app: '{"t":"eyJhbGciOiJIUzI1.eyJzdWIiOiIxMjM0.c2ln"}' } }],
  ['sign-in', { hasSignOut: true }],
  ['data', { local: { todos: '[{"title":"Milk"}]', sidebar: 'open', authors: '2' } }],
  [undefined, { cookies: { csrftoken: '1', _ga: '1' }, local: { todos: '[]', token: 'null' } }],
  [undefined, {}],
])('finds %s in %j', (kind, state) => {
  expect(describeSiteStorage(stateOf(state))?.kind).toBe(kind);
});

it('says which part of a sign-in a file cannot hold', () => {
  expect(
    describeSiteStorage(
      stateOf({ cookies: { sid: '1' }, session: { token: '2' }, databases: ['firebaseLocalStorageDb'] }),
    )?.unsaved,
  ).toEqual(['token (session storage)', 'firebaseLocalStorageDb (IndexedDB)']);
});
