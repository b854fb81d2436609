// `--repeat`: replays a spec several times, and reports its flaky steps.
import type { SpecResult, StepResult } from '@witness/shared-schema';

/** An uncaught exception's step has no fixed number, so steps are told apart by their action too. */
const keyOf = (step: StepResult): string => `${step.number} ${step.action}`;

/** One result for several runs of a spec: the first that didn't pass, with a warning for each flaky step. */
export function combineRuns(runs: [SpecResult, ...SpecResult[]]): SpecResult {
  const failures = new Map<string, { step: StepResult; count: number }>();
  for (const step of runs.flatMap((run) => run.steps)) {
    if (step.status === 'failed')
      failures.set(keyOf(step), { step, count: (failures.get(keyOf(step))?.count ?? 0) + 1 });
  }
  const wasSkipped = (run: SpecResult, step: StepResult): boolean =>
    run.verdict === 'ERROR' || run.steps.some((other) => keyOf(other) === keyOf(step) && other.status === 'skipped');
  const flaky = [...failures.values()]
    .map(({ step, count }) => ({ step, count, tries: runs.filter((run) => !wasSkipped(run, step)).length }))
    .filter(({ count, tries }) => count < tries)
    .sort((a, b) => a.step.number - b.step.number);
  const kept = runs.find((run) => run.verdict !== 'PASS') ?? runs.at(-1) ?? runs[0];
  return {
    ...kept,
    warnings: [
      ...kept.warnings,
      ...flaky.map(({ step, count, tries }) => ({
        message: `Step ${step.number} (${step.action}) is flaky: it failed in ${count} of ${tries} runs.`,
        place: step.place,
      })),
    ],
    repeat: {
      runs: runs.length,
      passed: runs.filter((run) => run.verdict === 'PASS').length,
      flaky: flaky.map(({ step, count }) => ({ step: step.number, failures: count })),
    },
    ms: runs.reduce((sum, run) => sum + run.ms, 0),
  };
}

/**
 * Replays up to `times` times. Runs share the spec's folder until one doesn't pass; later ones get a subfolder,
 * so that the pictures of the run that is reported stay as they were.
 */
export async function repeatReplay(
  replay: (subfolder: string) => Promise<SpecResult>,
  { times, signal }: { times: number; signal?: AbortSignal },
): Promise<SpecResult> {
  const runs: [SpecResult, ...SpecResult[]] = [await replay('')];
  if (times === 1) return runs[0];
  while (runs.length < times && runs.at(-1)?.verdict !== 'ERROR') {
    if (signal?.aborted)
      return { ...combineRuns(runs), verdict: 'ERROR', error: `Interrupted after ${runs.length} of ${times} runs.` };
    runs.push(await replay(runs.every((run) => run.verdict === 'PASS') ? '' : `run-${runs.length + 1}`));
  }
  return combineRuns(runs);
}
