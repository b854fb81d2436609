import { expect, test } from 'vitest';
import { hasOtherWords, isById } from './fallback-rules.ts';

test.each([
  ['text="Payment taken"', 'Payment refused', true],
  ['text=payment', 'Payment refused', false],
  ['role=button[name="Save"]', 'Save as', true],
  ['role=button[name="Say \\"hi\\""] >> nth=1', 'say "hi"', false],
  ["p:has-text('taken')", 'Payment refused', true],
  ['input[placeholder="Search"]', 'Search', false],
  ['input[name="q"]', 'Search', false],
  ['#save', 'Keep', false],
  ['li:has-text("Milk") >> role=checkbox', '', false],
  ['li:has-text("Bread") >> role=checkbox', '', true],
  ['row="Milk" >> role=checkbox', '', false],
  ['row="Bread" >> role=checkbox', '', true],
])('%s lands on other words at "%s": %s', (selector, words, isOther) => {
  expect(hasOtherWords(selector, { words: [words], rowText: 'Milk 2 l' })).toBe(isOther);
});

test('only an id or a test id names the element itself', () => {
  const selectors = ['#save', 'button[data-testid="save"]', 'data-testid=save', '#form > button', '.save'];
  expect(selectors.map(isById)).toEqual([true, true, true, false, false]);
});
