import { expect, test } from 'vitest';
import type { ArenaRecord } from '../records/record.ts';
import { rankAgents, statsOf, wilson } from './ranking.ts';

const VERDICTS = { P: 'PASS', F: 'FAIL', E: 'ERROR' };
const attempts = (label, byTask: Record<string, string>) =>
  Object.entries(byTask).flatMap(([id, letters]) =>
    letters
      .split('')
      .map((letter) => ({ submitter: 's', agent: { label }, task: { id }, verdict: VERDICTS[letter], rounds: [] })),
  ) as unknown as ArenaRecord[];

test.each([
  [0, 10, 0, 0.2775],
  [5, 10, 0.2366, 0.7634],
  [10, 10, 0.7225, 1],
  [81, 263, 0.2553, 0.3662],
])('the interval of %i in %i', (passed, count, low, high) => {
  expect(wilson(passed / count, count)).toMatchObject({ low: expect.closeTo(low, 4), high: expect.closeTo(high, 4) });
});

test('errors are counted apart, and even counts give the plain rate and interval', () => {
  const [{ overall }] = rankAgents(attempts('a', { one: 'PPEE', two: 'PF' }), ['one', 'two']);
  expect(overall).toMatchObject({ passed: 3, judged: 4, errors: 2, rate: wilson(0.75, 4) });
});

test('neither repeating an easy task nor leaving out a hard one lifts a rank', () => {
  const records = [
    attempts('skips', { one: 'PPP', two: 'E' }),
    attempts('repeats', { one: 'PPPPPPPPP', two: 'F' }),
    attempts('even', { one: 'PF', two: 'PF' }),
    attempts('best', { one: 'PP', two: 'PF' }),
  ].flat();
  expect(
    rankAgents(records, ['one', 'two']).map(({ agent, rank, overall }) => [agent.label, rank, overall.rate?.share]),
  ).toEqual([
    ['best', 1, 0.75],
    ['repeats', 2, 0.5],
    ['even', 2, 0.5],
    ['skips', undefined, 1],
  ]);
});

test('a cost is given only if every attempt has one', () => {
  const [bare] = attempts('a', { one: 'P' });
  const round = { tokens: { input: 1000, output: 500 }, ms: 10 };
  const priced = { ...bare, price: { input: 2, output: 8 }, rounds: [round, round] } as ArenaRecord;
  expect(statsOf([priced])).toMatchObject({ rounds: 2, tokens: 3000, dollars: 0.012, ms: 20 });
  expect(statsOf([priced, { ...priced, price: undefined }])).toMatchObject({ tokens: 3000, dollars: undefined });
});
