import { expect, test } from 'vitest';
import { numberIn, valueAt } from './values-in-text.ts';

test.for([
  ['$7,500.00', 7500],
  ['1.234,5 €', 1234.5],
  ['1 234', 1234],
  ['1,234', 1234],
  ['1.234.567', 1_234_567],
  ['0.125', 0.125],
  ['-$12.50', -12.5],
  ['4 projects', 4],
  ['Item-3', 3],
  ['$NaN', undefined],
])('the number in %s is %s', ([text, number]) => expect(numberIn(text)).toBe(number));

test.for([
  ['Order A-17x of 3 items', 'Order {id} of {number} items', 'A-17x'],
  ['12 projects', '{number} projects', '12'],
  ['Total: $1,250.00', '${number}', '1,250.00'],
  ['Hello Kim Lee!', 'Hello *!', 'Kim Lee'],
  ['Total: NaN', 'Total: {number}', undefined],
])('in %s, %s stands for %s', ([text, pattern, value]) => expect(valueAt(text, pattern)).toBe(value));
