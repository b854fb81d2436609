import type { SpecResult, StepResult } from '@witness/shared-schema';
import { expect, it } from 'vitest';
import { combineRuns, repeatReplay } from './repeat.ts';
import { summariseRun, unrunSpec } from './results.ts';

const STATUSES = { '+': 'passed', x: 'failed', '-': 'skipped' } as const;
const runOf = (marks: string): SpecResult => ({
  ...unrunSpec('s.json', ''),
  verdict: marks.includes('x') ? 'FAIL' : 'PASS',
  steps: marks
    .split('')
    .map((mark, index) => ({ number: index + 1, action: 'click', status: STATUSES[mark as '+'] }) as StepResult),
});

it('calls a step flaky only if it both failed and passed', () => {
  const { verdict, repeat, warnings } = combineRuns([runOf('++x'), runOf('+x-'), runOf('++x')]);
  expect({ verdict, repeat }).toEqual({
    verdict: 'FAIL',
    repeat: { runs: 3, passed: 0, flaky: [{ step: 2, failures: 1 }] },
  });
  expect(warnings.map(({ message }) => message)).toEqual(['Step 2 (click) is flaky: it failed in 1 of 3 runs.']);
});

it('never repeats a failure into a PASS, and leaves its pictures alone', async () => {
  const [marks, folders] = [['+', 'x', '+'], [] as string[]];
  const result = await repeatReplay(async (folder) => runOf(marks[folders.push(folder) - 1]!), { times: 3 });
  expect(result).toMatchObject({ verdict: 'FAIL', steps: [{ status: 'failed' }], repeat: { passed: 2 } });
  expect(folders).toEqual(['', '', 'run-3']);
});

it('does not pass a spec whose runs were cut short', async () => {
  const stop = new AbortController();
  const result = await repeatReplay(async () => (stop.abort(), runOf('+')), { times: 3, signal: stop.signal });
  expect(result.verdict).toBe('ERROR');
});

it('a run passes only when it has specs and all of them pass', () => {
  const verdictOf = (...specs: SpecResult[]) => summariseRun(specs, { ms: 0 }).verdict;
  expect(verdictOf(runOf('+'), runOf('+'))).toBe('PASS');
  expect(verdictOf(runOf('+'), runOf('x'))).toBe('FAIL');
  expect(verdictOf(runOf('x'), unrunSpec('a', 'broken'))).toBe('ERROR');
  expect(verdictOf()).toBe('ERROR');
});
