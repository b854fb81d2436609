import { expect, it } from 'vitest';
import { importSpec } from './import.ts';
import { endsSignedIn, signOutWarning } from './signed-in.ts';

const password = { action: 'fill', selector: '#password', env: 'WITNESS_PASSWORD_KIM' };
const click = (selector: string) => ({ action: 'click', selector });
const signOut = click('role=link[name="Log out"]');
const saved = { storageState: 'app.auth.json' };
const recordingOf = (settings: object, steps: object[]) =>
  importSpec(
    JSON.stringify({ base: 'http://localhost', ...settings, steps: [{ action: 'goto' }, ...steps] }),
    'a.json',
    'id',
    1,
  );

it.each([
  [false, {}, [click('role=link[name="Sign in"]')]],
  [true, {}, [click('role=button[name="Sign in as Kim"]')]],
  [true, {}, [password, click('#go')]],
  [false, {}, [password, signOut]],
  [true, {}, [password, signOut, password]],
  [true, saved, []],
  [false, saved, [click('#door'), { action: 'expect_request', method: 'POST', path: '/api/logout' }]],
])('finds it %s that a replay ends signed in, from %j by %j', (isSignedIn, settings, steps) => {
  expect(endsSignedIn(recordingOf(settings, steps))).toBe(isSignedIn);
});

it('warns at the gesture that ends a saved sign-in, and only of a saved one', () => {
  const warned = (settings: object) => {
    const recording = recordingOf(settings, [click('#a'), signOut]);
    return recording.entries.map((entry) => signOutWarning(recording, entry)[0]?.message);
  };
  expect(warned(saved)).toEqual([undefined, undefined, expect.stringContaining('app.auth.json')]);
  expect(warned({})).toEqual([undefined, undefined, undefined]);
});
