// Builds a run's result from those of its specs.
import { createMask } from '@witness/shared-schema/secrets';
import { type Notice, RESULT_VERSION, type RunResult, type SpecResult } from '@witness/shared-schema';
import type { Shard, Verdict } from '@witness/shared-schema';
import { witnessVersion } from '../support/version.ts';

/** The result of a spec that could not be replayed. */
export function unrunSpec(name: string, error: string, warnings: Notice[] = []): SpecResult {
  const receipt = { witness: witnessVersion(), startedAt: new Date().toISOString(), platform: process.platform };
  return {
    name,
    verdict: 'ERROR',
    passed: 0,
    total: 0,
    failed: [],
    report: null,
    error,
    steps: [],
    warnings,
    ms: 0,
    receipt,
  };
}

/**
 * A run passes only when it has specs and all pass. One spec without a verdict leaves the run without one.
 * A shard may get no specs; `merge` then checks that the suite had some.
 */
export function summariseRun(
  specs: SpecResult[],
  { ms, error, shard }: { ms: number; error?: string; shard?: Shard },
): RunResult {
  const passed = specs.filter((spec) => spec.verdict === 'PASS').length;
  const isOpen =
    error !== undefined || (specs.length === 0 && !shard) || specs.some((spec) => spec.verdict === 'ERROR');
  const judged: Verdict = passed === specs.length ? 'PASS' : 'FAIL';
  const verdict = isOpen ? 'ERROR' : judged;
  return {
    version: RESULT_VERSION,
    verdict,
    passed,
    total: specs.length,
    specs,
    report: null,
    error,
    shard,
    ms: Math.round(ms),
  };
}

/** The result of a run that could not begin. */
export const failedRun = (error: string): RunResult => summariseRun([], { ms: 0, error: createMask()(error) });
