import { expect, test } from 'vitest';
import { mergePatterns } from './merge-patterns.ts';

test.for([
  [['Hello Ada, 3 new', 'Hello Grace, 12 new'], 'Hello * new'],
  [['Seat 14 of 200', 'Seat 7 of 200', 'Seat 1.5 of 200'], 'Seat * of 200'],
  [['Order * for 2 \\* 3', 'Order * for 2 \\* 4'], 'Order * for 2 \\* *'],
  [['red', 'blue'], undefined],
])('%j is %s', ([readings, merged]) => expect(mergePatterns(readings)).toBe(merged));
