import { expect, test } from 'vitest';
import { diffWords, keepPlaceholders } from './word-diff.ts';

const marks = { same: ['', ''], expected: ['[', ']'], found: ['<', '>'] };
const marked = (pattern: string, found: string, exact = true) =>
  diffWords(pattern, found, { exact })
    ?.map(({ kind, text }) => marks[kind].join(text))
    .join('');

test.each([
  ['Your order was sent today', 'Your order has failed today', 'Your order [was sent]<has failed> today'],
  ['Total: $1,200.00', 'Total: $1,250.00', 'Total: $[1,200.00]<1,250.00>'],
  ['Made {age} by Kim', 'Made 3 days ago by Lee', 'Made 3 days ago by [Kim]<Lee>'],
  ['Due {date}, 2 left', 'Due March 9, 2027, 3 left', 'Due March 9, 2027, [2]<3> left'],
  ['Total of {number} items', 'Total of NaN items', 'Total of [{number}]<NaN> items'],
  ['Receipt * is ready', 'Receipt A 17 is late', 'Receipt A 17 is [ready]<late>'],
  ['Saved', 'Something else', undefined],
])('%s against %s', (pattern, found, expected) => expect(marked(pattern, found)).toBe(expected));

test('what stands around a partial text is no difference, and a long text is shortened around its difference', () => {
  expect(marked('Price: 12 euros', 'Our Price: 15 euros now', false)).toBe('Our Price: [12]<15> euros now');
  const long = 'word '.repeat(200);
  expect(marked(`${long}yes`, `${long}no`)).toMatch(/^(word ){1,7}… (word ){1,7}\[yes\]<no>$/);
});

test('a new text keeps the placeholders and relative dates that still fit', () => {
  const kept = (pattern: string, found: string) => keepPlaceholders(pattern, found, new Date(2027, 2, 2), String);
  expect(kept('Order {id} is due {today+7:d MMMM}', 'Parcel 17 comes 9 March')).toBe(
    'Parcel {id} comes {today+7:d MMMM}',
  );
  expect(kept('Total {number}', 'Sum NaN')).toBe('Sum NaN');
});
