import { matchesPattern, substitute } from '@witness/shared-schema';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { generalize, urlPattern } from './volatile.ts';

const at = (more = {}) => ({
  now: new Date(2026, 2, 14, 15, 9),
  locale: 'en-US',
  host: 'localhost:5173',
  typed: [],
  ...more,
});

test.for([
  ['Order 3f2b8c1e-9d4a-4f6b-8a2c-1e5d7f9b3c4a placed', 'Order {id} placed'],
  ['Order #48213 and ORD-7K2Q9', 'Order #{id} and ORD-{id}'],
  ['Node "1b062e68d0baa478" at 1773500940000', 'Node "{id}" at {number}'],
  ['Saved at 15:08:59, took 12 ms', 'Saved at {time}, took {number} ms'],
  ['5 total, Query took 0.0003 seconds', '5 total, Query took {number} seconds'],
  ['12 rows (0.001 s)', '12 rows ({number} s)'],
  ['3/14/2026, 3:09:01 PM', '{date}, {time}'],
  ['Arrives Monday, March 16, 2026.', 'Arrives {date}.'],
  ['Created Mar 11, 2026, 9:30 a.m.', 'Created {date}, {time}'],
  ['2026-03-14T15:09:00.123Z: up', '{date}T{time}: up'],
  ['Arrives 15:15 – 15:45, shift 9:00 - 15:09', 'Arrives {time} – {time}, shift 9:00 - {time}'],
  ['March 2026', '{date}'],
  ['Posted 2 seconds ago', 'Posted {age}'],
  ['Added less than a minute ago', 'Added {age}'],
  ['Apollo was created today', 'Apollo was created {age}'],
  ['Share http://localhost:5173/notes', 'Share {host}/notes'],
  ['5 * 3 {id}, © 2026', '5 \\* 3 \\{id}, © {number}'],
])('%s varies', ([text, pattern]) => expect(generalize(text!, at())).toBe(pattern));

test.for([
  'Total: $1,250,000.50 for 3 items',
  'Try again in 30 seconds',
  'Opens at 09:00, closes 25:00',
  'Review 9:00 - 15:00',
  'Feb 25 – Mar 2, 2024',
  'March 3 – 9, 2019',
  'Founded 1998-07-02, on July 4, 1976',
  'Version 1.2.3 on h264, 1080p and utf8',
  'You may march on',
  '#000000 and 1000000',
  'Total: 125000',
  "Today's offer ships in 2 days",
  'Free on Saturday',
])('%s does not', (text) => expect(generalize(text, at())).toBe(text));

test("dates in the page's language vary too", () => {
  expect(generalize('Lieferung am 16. März 2026', at({ locale: 'de' }))).toBe('Lieferung am {date}');
  expect(generalize('更新 2026年3月14日', at({ locale: 'ja' }))).toBe('更新 {date}');
  expect(generalize('Geändert vor 3 Minuten', at({ locale: 'de' }))).toBe('Geändert {age}');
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

test.for([
  ['Return by 11 April', 'en', 'Return by {today+28:d MMMM}', 'Return by 21 April'],
  ['Booked for March 15, 2026.', 'en', 'Booked for {today+1:MMMM d, yyyy}.', 'Booked for March 25, 2026.'],
  ['Sunday, March 22nd', 'en', '{today+8:EEEE, MMMM do}', 'Wednesday, April 1st'],
  ['Saved on 3/14/2026', 'en-US', 'Saved on {today:M/d/yyyy}', 'Saved on 3/24/2026'],
  ['Due 04/04/2026', 'en-GB', 'Due {today+21:dd/MM/yyyy}', 'Due 14/04/2026'],
  ['Due 2026-03-23', 'en', 'Due {today+9:yyyy-MM-dd}', 'Due 2026-04-02'],
  ['April 2026', 'en', '{today+1m:MMMM yyyy}', 'April 2026'],
  ['Bis 28. März', 'de', 'Bis {today+14:d. MMMM:de}', 'Bis 7. April'],
  ['28 de marzo de 2026', 'es', "{today+14:d 'de' MMMM 'de' yyyy:es}", '7 de abril de 2026'],
  ['Borrowed on Saturday', 'en', 'Borrowed on {date}', 'Borrowed on {date}'],
  ['Joined Mar 2, 2026', 'en', 'Joined {date}', 'Joined {date}'],
])('"%s", worked out by the page, follows today', ([text, locale, pattern, tenDaysLater]) => {
  expect(generalize(text, at({ locale, datesBy: 'page' }))).toBe(pattern);
  expect(substitute(pattern, new Date(2026, 2, 24))).toBe(tenDaysLater);
});

test("a server's today, and a day picked by its number alone, match by type", () => {
  expect(generalize('Mar 14, 2026', at({ datesBy: 'server' }))).toBe('{date}');
  expect(generalize('Mar 20, 2026', at({ datesBy: 'page', typed: ['20'] }))).toBe('{date}');
});

test.for([
  ['/issues/4?tab=2&project_id=7#step2', '/issues/{id}?tab=2&project_id={id}#step2'],
  [
    '/home#access_token=eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJraW0ifQ.FAKE-dBjft_CVP&type=bearer',
    '/home#access_token={token}&type=bearer',
  ],
  ['/reset/Zk3x9QpLm2Vt8RbN4yHs7Wd1?code=ab12c', '/reset/{token}?code={token}'],
  ['/blog/the-10-best-ways-to-test-apps?q=a*', '/blog/the-10-best-ways-to-test-apps?q=a\\*'],
  ['/doku.php?id=start&do=login&sectok=', '/doku.php?id=start&do=login&sectok='],
  ['/?author=kim&sort_key=name&state=open&keyword=tea', '/?author=kim&sort_key=name&state=open&keyword=tea'],
])('the address %s', ([path, pattern]) => {
  expect(urlPattern(`http://localhost:5173${path}`, 'http://localhost:5173', at())).toBe(pattern);
  expect(matchesPattern(path, pattern, { exact: true })).toBe(true);
});
