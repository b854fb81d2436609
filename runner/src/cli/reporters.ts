// Prints a run's progress and verdict, as text or JSON.
import type { RunResult, SpecResult } from '@witness/shared-schema';
import { startLiveStatus } from '../report/live-status.ts';
import {
  colorsFor,
  formatCauses,
  formatError,
  formatFindings,
  formatReportPath,
  formatSpecVerdict,
  formatStep,
  formatSuiteLine,
  formatSuiteVerdict,
} from '../report/terminal.ts';
import type { Job, RunProgress } from '../suite/run-options.ts';
import { printable } from '../support/printable.ts';

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const SAME_ERROR = 'The same as above.';

export interface Reporter extends RunProgress {
  /** Prints the verdict. */
  finish(run: RunResult): void;
}

/** Standard output holds one line of JSON and nothing else. Why there is no verdict also goes to standard error. */
export const jsonReporter = (): Reporter => ({
  finish(run) {
    const errors = new Set([run.error, ...run.specs.map((spec) => spec.error)]);
    for (const error of errors) if (error) console.error(formatError(error, colorsFor(process.stderr)));
    console.log(JSON.stringify(run));
  },
});

interface TerminalOptions {
  cwd: string;
  repeat?: number;
  /** Also for one spec or none, as a shard may have. */
  asSuite?: boolean;
}

/** A lone spec is shown step by step, a suite spec by spec. */
export function terminalReporter({ cwd, repeat = 1, asSuite = false }: TerminalOptions): Reporter {
  const colors = colorsFor(process.stdout);
  const running = new Map<Job, number>();
  const errorsShown = new Set<string | undefined>();
  let jobs: Job[] = [];
  let finished = 0;
  const isLone = (): boolean => jobs.length === 1 && !asSuite;

  const status = startLiveStatus(process.stdout, (tick) => {
    const spinner = colors.cyan(SPINNER[tick % SPINNER.length]);
    const lines = [...running].map(([job, done]) => {
      const progress = colors.dim(`step ${Math.min(done + 1, job.steps)} of ${job.steps}`);
      return `  ${spinner} ${printable(job.name).replaceAll('\n', ' ')} ${progress}`;
    });
    if (jobs.length > 1) lines.push(colors.dim(`  ${finished} of ${jobs.length} specs done`));
    return jobs.length > 0 ? lines : [`  ${spinner} ${colors.dim('starting')}`];
  });

  /** One missing browser or stopped app is the same error for every spec, and is spelled out once. */
  function findingsOf(result: SpecResult): string[] {
    const error =
      result.error && result.error.length > SAME_ERROR.length && errorsShown.has(result.error)
        ? SAME_ERROR
        : result.error;
    errorsShown.add(result.error);
    return formatFindings({ ...result, error }, colors);
  }

  return {
    onPlan: (planned) => (jobs = planned),
    onSpecStart: (job) => running.set(job, 0),
    onStep(step, job) {
      running.set(job, step.number);
      if (isLone() && repeat === 1) status.print([formatStep(step, colors)]);
    },
    onSpecEnd(result, job) {
      running.delete(job);
      finished++;
      if (isLone()) return;
      const withBrowser = jobs.some((other) => other.browser && other.browser !== 'chromium');
      const findings = findingsOf(result).map((text) => text.replace(/^/gm, '  '));
      status.print([formatSuiteLine(result, colors, { withBrowser }), ...findings]);
    },
    finish(run) {
      status.stop();
      const lone = run.specs.length === 1 && !asSuite ? run.specs[0] : undefined;
      const findings = lone ? findingsOf(lone) : [];
      if (run.error && !errorsShown.has(run.error)) findings.push(formatError(run.error, colors));
      if (findings.length > 0 && lone && lone.steps.length > 0 && repeat === 1) console.log('');
      // Without a verdict there is no result to put on standard output.
      if (findings.length > 0) (run.verdict === 'ERROR' ? console.error : console.log)(findings.join('\n'));
      if (lone && lone.verdict !== 'ERROR') console.log(`\n${formatSpecVerdict(lone, colors)}`);
      const causes = formatCauses(run, colors);
      if (causes) console.log(`\n${causes}`);
      if (!lone && (run.specs.length > 0 || run.shard)) console.log(`\n${formatSuiteVerdict(run, colors)}`);
      if (run.report) console.log(formatReportPath(run.report, cwd, colors));
    },
  };
}
