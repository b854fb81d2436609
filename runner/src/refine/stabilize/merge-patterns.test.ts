import { expect, test } from 'vitest';
import { mergePatterns } from './merge-patterns.ts';

test.for([
  [['Seat 14 of 200', 'Seat 7 of 200', 'Seat 1.5 of 200'], 'Seat {number} of 200'],
  [['Order * for 2 \\* 3', 'Order * for 2 \\* 4'], 'Order * for 2 \\* {number}'],
  [['Ticket A-17x at 9:15', 'Ticket B-4 at 10:02'], 'Ticket {id} at {time}'],
  [['Payment taken', 'Payment failed'], undefined],
  [['Total: 12', 'Total: NaN'], undefined],
  [['Total: 12', 'Total: '], undefined],
])('%j is %s', ([readings, merged]) => expect(mergePatterns(readings)).toBe(merged));
