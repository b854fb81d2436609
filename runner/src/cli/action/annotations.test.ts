import { expect, it } from 'vitest';
import { runResult, specResult } from '../../../test/support/results.ts';
import { annotationsOf } from './annotations.ts';

const times = <Item>(count: number, make: (at: number) => Item) => Array.from({ length: count }, (_, at) => make(at));

it('gives ten errors, one for each cause: the widest first, and no spec a second before each has one', () => {
  const warnings = [{ message: 'It checks nothing.' }];
  const failed = times(12, (at) => ({ action: 'expect_text', detail: `Wrong ${at}.` }));
  const specs = [
    specResult('long.json', { verdict: 'FAIL', failed }),
    ...times(14, (at) => specResult(`shared-${at}.json`, { detail: 'The header is gone.', warnings })),
    ...times(2, (at) => specResult(`webkit-${at}.json`, { verdict: 'ERROR', error: 'No browser.' })),
    specResult('last.json', { detail: 'The total is wrong.' }),
  ];
  const all = annotationsOf(runResult(specs, { error: 'Interrupted.' }), { cwd: '/repo/web', root: '/repo' });
  expect(all.map(({ level, file, message }) => [level, file, message])).toEqual([
    ['error', undefined, 'Interrupted.'],
    ['error', 'web/shared-0.json', 'The header is gone.\nOne cause fails 14 steps in 14 specs: The header is gone.'],
    ['error', 'web/webkit-0.json', 'No browser.\nThis was said 2 times.'],
    ['error', 'web/long.json', 'Wrong 0.'],
    ['error', 'web/last.json', 'The total is wrong.'],
    ...times(4, (at) => ['error', 'web/long.json', `Wrong ${at + 1}.`]),
    ['error', 'web/long.json', 'Wrong 5.\nGitHub shows no more of these. The report has 6 more.'],
    ['warning', 'web/shared-0.json', 'It checks nothing.\nThis was said 14 times.'],
  ]);
});
