import { expect, it } from 'vitest';
import { editingKeysOf, portableKey } from './editing-keys.ts';

it.for([
  ['mac', 'ControlOrMeta+Backspace', ['Shift+Home', 'Backspace']],
  ['mac', 'Alt+Backspace', ['Control+Backspace']],
  ['mac', 'Alt+Shift+ArrowLeft', ['Shift+Control+ArrowLeft']],
  ['mac', 'ControlOrMeta+ArrowDown', ['Control+End']],
  ['mac', 'Control+Shift+E', ['Shift+End']],
  ['mac', 'Control+d', ['Delete']],
  ['other', 'ControlOrMeta+Backspace', ['Alt+Backspace']],
  ['other', 'ControlOrMeta+ArrowRight', ['Alt+ArrowRight']],
  ['other', 'Shift+Home', ['Shift+Meta+ArrowLeft']],
  ['other', 'ControlOrMeta+y', ['Meta+Shift+Z']],
] as const)('recorded on %s, %s is %j on the other system', ([system, key, expected]) => {
  const name = portableKey(key, system === 'mac');
  expect(editingKeysOf(name)?.[system === 'mac' ? 'other' : 'mac'] ?? [name]).toEqual(expected);
});

it.for(['ControlOrMeta+a', 'ControlOrMeta+k', 'ControlOrMeta+Shift+Backspace', 'Shift+Delete', 'Enter'])(
  'leaves %s as it is',
  (key) => expect([portableKey(key, true), portableKey(key, false), editingKeysOf(key)]).toEqual([key, key, undefined]),
);
