import type { BrowserName, Shard } from '@witness/shared-schema';
import { expect, it } from 'vitest';
import { runResult, specResult } from '../../../test/support/results.ts';
import { mergeProblems } from './merge-check.ts';

type Changes = Partial<Shard> & { browser?: BrowserName; error?: string };

function shard(index: number, { browser = 'chromium', error, ...more }: Changes = {}) {
  const about = {
    index,
    count: 2,
    plan: browser,
    suiteSize: 2,
    positions: [index - 1],
    commit: 'a1b2c3d4e5f6',
    ...more,
  };
  return { name: `s${index}`, run: runResult([specResult(`${index}.json`, { browser })], { shard: about, error }) };
}
const whole = (platform: string) => {
  const spec = specResult('1.json');
  return { name: platform, run: runResult([{ ...spec, receipt: { ...spec.receipt, platform } }]) };
};

it('accepts whole splits, one for each browser, and runs from several platforms', () => {
  const firefox = { browser: 'firefox' };
  expect(mergeProblems([shard(2), shard(1, firefox), shard(1), shard(2, firefox), whole('win32')])).toEqual([]);
});

it.for([
  ['Shards 2/3, 3/3 are missing', [shard(1, { count: 3 })]],
  ['not split alike: s1; s2', [shard(1), shard(2, { plan: 'other' })]],
  ['s1 from a1b2c3d; s2 from 9999999', [shard(1), shard(2, { commit: '99999999' })]],
  ['s2: Interrupted.', [shard(1), shard(2, { error: 'Interrupted.' })]],
  ['hold 2 results for a suite of 3', [shard(1, { suiteSize: 3 }), shard(2, { suiteSize: 3 })]],
  ['on one platform: 1.json', [shard(1), shard(2), whole('linux')]],
] as const)('says "%s"', ([problem, parts]) => {
  expect(mergeProblems([...parts])[0]).toContain(problem);
});
