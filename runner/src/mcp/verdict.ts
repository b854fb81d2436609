// Turns a run's result into a short MCP reply.
import { networkMarks } from '@witness/shared-schema';
import { dirname, join } from 'node:path';
import { type Failure, formatNotice, type RunResult, type SpecResult } from '@witness/shared-schema';
import type { RunOptions } from '../suite/run-options.ts';
import { clipped } from '../support/printable.ts';
import { errorText, fitting, ifAny } from './size-limits.ts';
import type { Call, Reply, Tool } from './tool.ts';

const FAILURES_BYTES = 1300;
const WARNINGS_BYTES = 400;

export const VERDICT_OUTPUT: Tool['output'] = {
  ok: 'boolean',
  verdict: 'string',
  passed: 'number',
  total: 'number',
  failed: 'array',
  report: ['string', 'null'],
};

/** The options of a run that is a tool's call. */
export function runOptionsOf(
  { cwd, app, pageSettings, reset, ignoreHttpsErrors, pool, signal, progress }: Call,
  out: string,
): RunOptions {
  return {
    cwd,
    app,
    pageSettings,
    reset,
    ignoreHttpsErrors,
    pool,
    signal,
    out,
    onStep: (step, job) => progress(`${job.name}: step ${step.number} of ${job.steps}`),
  };
}

/** Whether a changed picture is right is for a person to say, so an agent isn't told how to accept one. */
const forAgent = (detail: string): string => detail.replace('pass --update-baselines', 'ask the user to accept it');

function briefly(
  { action, selector, detail, sources, step, place }: Failure,
  spec: SpecResult,
): Record<string, unknown> {
  const reason = spec.steps.find(({ number }) => number === step)?.reason;
  return {
    action,
    selector,
    reason: reason && clipped(reason),
    detail: forAgent(detail),
    sources,
    step,
    at: place ? `${place.file}:${place.line}` : spec.name,
  };
}

/** The picture of the first failure; with none, the last `screenshot` step's. */
function pictureOf({ specs }: RunResult): string | undefined {
  const pictures = specs.flatMap(({ steps, report }) =>
    steps.flatMap(({ images = [] }) => (report ? images.map((image) => ({ ...image, folder: dirname(report) })) : [])),
  );
  const picture =
    pictures.find(({ role }) => role === 'diff' || role === 'failure') ??
    pictures.findLast(({ role }) => role === 'screenshot');
  return picture && join(picture.folder, picture.path);
}

/** A run in a few lines. `passed` and `total` count steps for one spec, and specs for several. */
export function verdictReply(run: RunResult, { screenshot }: { screenshot?: boolean }, more: object = {}): Reply {
  const { verdict, specs, report } = run;
  const { passed, total } = specs.length === 1 ? specs[0]! : run;
  // Each spec's first failure comes before any spec's second, which is often only its consequence.
  const failures = specs
    .flatMap((spec) => spec.failed.map((failure, rank) => ({ rank, brief: briefly(failure, spec) })))
    .toSorted((one, other) => one.rank - other.rank)
    .map(({ brief }) => brief);
  const failed = fitting(failures, FAILURES_BYTES);
  const warnings = fitting(specs.flatMap((spec) => spec.warnings).map(formatNotice), WARNINGS_BYTES);
  const errors = specs.flatMap(({ name, error }) => {
    if (error === undefined) return [];
    return specs.length > 1 && !error.includes(name) ? `${name}: ${error}` : error;
  });
  const error = verdict === 'ERROR' ? errorText(forAgent(run.error ?? errors.join('\n'))) : undefined;
  const omitted = ifAny(failures.length - failed.length);
  const finalUrl = specs.length === 1 && specs[0]!.finalUrl ? clipped(specs[0]!.finalUrl) : undefined;
  const [ok, picture] = [verdict === 'PASS', pictureOf(run)];
  return {
    result: {
      ok,
      verdict,
      error,
      passed,
      total,
      finalUrl,
      network: ifAny(networkMarks(...specs)),
      failed,
      omitted,
      warnings: ifAny(warnings),
      // Some clients drop an attached picture, and can open a file.
      picture,
      report,
      ...more,
    },
    isError: verdict === 'ERROR',
    image: screenshot ? picture : undefined,
  };
}
