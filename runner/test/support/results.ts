// Results for the tests of what reads them.
import type { RunResult, SpecResult } from '@witness/shared-schema';
import { summariseRun } from '../../src/suite/results.ts';

/** A spec's result for what only reads results. With `detail`, it has failed. */
export function specResult(name: string, { detail, ...more }: Partial<SpecResult> & { detail?: string } = {}) {
  const failed = detail ? [{ action: 'expect_text', selector: 'h1', detail, place: { file: name, line: 4 } }] : [];
  return {
    name,
    browser: 'chromium',
    verdict: detail ? 'FAIL' : 'PASS',
    passed: detail ? 1 : 2,
    total: 2,
    failed,
    report: null,
    steps: [],
    warnings: [],
    ms: 1000,
    receipt: { witness: '0.1.0', startedAt: '2026-01-01T00:00:00Z', platform: 'linux', commit: 'a1b2c3d4e5f6' },
    ...more,
  } satisfies SpecResult;
}

export const runResult = (specs: SpecResult[], more: Pick<RunResult, 'error' | 'shard'> = {}): RunResult =>
  summariseRun(specs, { ms: 2000, ...more });
