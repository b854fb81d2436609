import { expect, test } from 'vitest';
import { isNoKey, keyName } from './key-names.ts';

const key = (name: string, code = '', more = {}) => ({ key: name, code, keyCode: 0, isComposing: false, ...more });

test('a key of another alphabet is named by its place, so that a shortcut replays', () => {
  expect(keyName(key('л', 'KeyK'), ['ControlOrMeta'])).toBe('ControlOrMeta+KeyK');
  expect(keyName(key(' ', 'Space'))).toBe('Space');
});

test("modifiers, dead keys and an input method's keys are no gestures", () => {
  const keys = [
    key('Shift'),
    key('Dead'),
    key('Enter', 'Enter', { keyCode: 229 }),
    key('a', 'KeyA', { isComposing: true }),
    key('Enter'),
  ];
  expect(keys.map(isNoKey)).toEqual([true, true, true, true, false]);
});
