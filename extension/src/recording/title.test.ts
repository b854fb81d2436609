import { expect, it } from 'vitest';
import { emptyRecording } from './model.ts';
import { titleOf } from './title.ts';

const entry = (step: object, ...checks: object[]) => ({ step, checks: checks.map((each) => ({ step: each })) });
const click = (name: string, role = 'button') => entry({ action: 'click', selector: `role=${role}[name="${name}"]` });
const send = (name: string) => entry(click(name).step, { action: 'expect_request', method: 'POST' });
const type = (name: string, fields: object) =>
  entry({ action: 'type', selector: `role=textbox[name="${name}"]`, ...fields });
const SIGN_IN = [
  type('Email', { text: 'kim@example.com' }),
  type('Password', { env: 'WITNESS_PASSWORD_KIM' }),
  send('Sign in'),
];
const CODE = [type('Code', { env: 'WITNESS_TOTP_KIM' }), send('Verify')];
const title = (entries: object[], more = {}) =>
  titleOf({ ...emptyRecording('', 0), name: 'Welcome', pageTitle: 'Welcome', entries: entries as never, ...more });

it.each([
  [
    'New project, Create',
    [...SIGN_IN, click('Projects', 'link'), click('New project'), click('Active', 'option'), send('Create')],
  ],
  ['Reports, March', [...SIGN_IN, ...CODE, click('Reports', 'link'), click('March', 'tab')]],
  [
    'Security, Change',
    [...SIGN_IN, click('Me'), click('Security'), type('New', { env: 'WITNESS_PASSWORD_2' }), send('Change')],
  ],
  ['Sign in as kim@example.com', [...SIGN_IN, ...CODE]],
  ['Welcome', [type('Search', { text: 'milk' })]],
])('calls a journey "%s"', (expected, entries) => expect(title(entries)).toBe(expected));

it('keeps a name that the person gave', () => {
  expect(title(SIGN_IN, { name: 'Mine' })).toBe('Mine');
  expect(title(SIGN_IN, { settings: { title: 'By a flag' } })).toBe('By a flag');
});
