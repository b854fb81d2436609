import { expect, test } from 'vitest';
import { waypointsOf } from './path.ts';

const along = (count: number, at: (n: number) => [number, number]) =>
  Array.from({ length: count }, (_, n) => at(n)).map(([x, y]) => ({ x, y }));

test('a shaky line is straight', () => expect(waypointsOf(along(50, (n) => [n * 4, n % 3]))).toBeUndefined());

test('a corner is kept, counted from the start', () => {
  expect(waypointsOf(along(21, (n) => [10 + Math.min(n, 10) * 10, 10 + Math.max(0, n - 10) * 10]))).toEqual([
    { x: 100, y: 0 },
  ]);
});

test('a scribble is cut down to a readable length', () => {
  expect(waypointsOf(along(400, (n) => [Math.cos(n / 9) * n, Math.sin(n / 9) * n]))!.length).toBeLessThanOrEqual(24);
});
