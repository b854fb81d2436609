import { expect, test } from 'vitest';
import { Clock, type TimeLimit } from './clock.ts';

const REQUEST = { kind: 'request', label: 'GET /', signature: 'GET /' } as const;

/** When the time is up, on a page whose request is answered at `answeredAt`. */
function endOf(limit: Partial<TimeLimit>, answeredAt: number): number {
  let now = 0;
  const clock = new Clock({ ms: 5000, stretches: true, hurried: false, ...limit }, () => now);
  for (; !clock.isUp; now += 50) clock.observe(now <= answeredAt ? [REQUEST] : []);
  return now;
}

test('the default time stretches past a slow answer, up to 30 s', () => {
  expect([endOf({}, 100), endOf({}, 8000), endOf({}, Infinity)]).toEqual([5000, 9500, 30_000]);
});

test('a given time does not stretch', () => expect(endOf({ stretches: false }, 8000)).toBe(5000));

test('a hurried step ends soon after the page has settled', () => expect(endOf({ hurried: true }, 1000)).toBe(1150));
