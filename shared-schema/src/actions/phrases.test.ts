import { expect, it } from 'vitest';
import { nameTarget } from './phrases.ts';

it.each([
  ['role=button[name="Theme"]', 'the Theme button'],
  ['li:has(> :text-is("Milk")) >> input[type="checkbox"]', 'the checkbox in the "Milk" row'],
  ['input[type="email"] >> nth=1', 'the email field no. 2'],
  ['[aria-label="Close"]', '"Close"'],
  ['#count', '#count'],
])('names %s in plain words', (selector, words) => {
  expect(nameTarget(selector)).toBe(words);
});
