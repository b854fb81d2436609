import { matchesPattern } from '@witness/shared-schema';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { generalize } from './volatile.ts';

const at = (more = {}) => ({
  now: new Date(2026, 2, 14, 15, 9),
  locale: 'en-US',
  host: 'localhost:5173',
  typed: [],
  ...more,
});

test.for([
  ['Order 3f2b8c1e-9d4a-4f6b-8a2c-1e5d7f9b3c4a placed', 'Order * placed'],
  ['Order #48213 and ORD-7K2Q9', 'Order #* and ORD-*'],
  ['Node "1b062e68d0baa478", run 1773500940000', 'Node "*", run *'],
  ['Saved at 15:08:59, took 12 ms', 'Saved at *, took * ms'],
  ['3/14/2026, 3:09:01 PMnode', '*node'],
  ['Arrives Monday, March 16, 2026.', 'Arrives *.'],
  ['2026-03-14T15:09:00.123Z: up', '*: up'],
  ['Arrives 15:15 – 15:45, shift 9:00 - 15:09', 'Arrives *, shift 9:00 - *'],
  ['March 2026', '*'],
  ['Posted 2 seconds ago', 'Posted *'],
  ['Share http://localhost:5173/notes', 'Share */notes'],
  ['5 * 3, © 2026', '5 \\* 3, © *'],
])('%s varies', ([text, pattern]) => expect(generalize(text!, at())).toBe(pattern));

test.for([
  'Total: $1,250,000.50 for 3 items',
  'Opens at 09:00, closes 25:00',
  'Review 9:00 - 15:00',
  'Feb 25 – Mar 2, 2024',
  'March 3 – 9, 2019',
  'Founded 1998-07-02, on July 4, 1976',
  'Version 1.2.3 on h264, 1080p and utf8',
  'You may march on',
  '#000000 and 1000000',
])('%s does not', (text) => expect(generalize(text, at())).toBe(text));

test("dates in the page's language vary too", () => {
  expect(generalize('Lieferung am 16. März 2026', at({ locale: 'de' }))).toBe('Lieferung am *');
  expect(generalize('更新 2026年3月14日', at({ locale: 'ja' }))).toBe('更新 *');
});

test('what the person typed or picked never varies', () => {
  const typed = ['4815162342', '2026-03-20'];
  expect(generalize('Call 4815162342 on Mar 20, 2026', at({ typed }))).toBe('Call 4815162342 on Mar 20, 2026');
});

test('a pattern always matches the text that it came from', () => {
  const words = fc.oneof(
    fc.string(),
    fc.uuid(),
    fc.constantFrom('15:09', 'March 14', '*', '\\', 'localhost:5173', '123456789', ' '),
  );
  const property = fc.property(fc.array(words), (parts) => {
    const text = parts.join('');
    expect(matchesPattern(text, generalize(text, at()), { exact: true })).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
