// Formats steps, failures and verdicts for the terminal.
import { describeReach, groupFailures, specsIn } from '@witness/shared-schema';
import { formatNotice, networkMarks, type Notice, type RunResult, type SpecResult } from '@witness/shared-schema';
import type { Failure, StepResult, Verdict } from '@witness/shared-schema';
import pc from 'picocolors';
import { displayPath } from '../support/paths.ts';
import { clipped, printable } from '../support/printable.ts';
import { atSize, DIFFERENCE_LABEL, failureHeading, failureSentences } from './findings.ts';

const CAUSES_NAMED = 10;
const LONGEST_CAUSE = 160;

export type Colors = ReturnType<typeof pc.createColors>;

/** Colour only for a person: scripts that read a pipe look for the plain `PASS (5/5)`, in CI too. */
export function colorsFor(stream: { isTTY?: boolean }): Colors {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  return pc.createColors(FORCE_COLOR ? FORCE_COLOR !== '0' : !NO_COLOR && !!stream.isTTY && TERM !== 'dumb');
}

export function paintVerdict(verdict: Verdict, colors: Colors, text: string = verdict): string {
  return colors.bold({ PASS: colors.green, FAIL: colors.red, ERROR: colors.yellow }[verdict](text));
}

/** Every line is set in, so that a page's text can't pass for a line of the verdict. */
const indented = (text: string): string => printable(text).replace(/^/gm, '  ');
const oneLine = (text: string): string => printable(text).replaceAll('\n', ' ');
export const formatSeconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;

export function formatStep(step: StepResult, colors: Colors): string {
  const mark = { passed: colors.green('✓'), failed: colors.red('✗'), skipped: colors.dim('-') }[step.status];
  const wording = oneLine(step.wording) + (step.reason ? colors.dim(` (${oneLine(step.reason)})`) : '');
  const line = `  ${mark} ${colors.dim(String(step.number).padStart(2))} ${step.status === 'skipped' ? colors.dim(wording) : wording}`;
  return [line, ...(step.notices ?? []).map((notice) => colors.dim(`       notice: ${oneLine(notice)}`))].join('\n');
}

export const formatWarning = (notice: Notice, colors: Colors): string =>
  `${colors.yellow('warning')} ${indented(formatNotice(notice)).trimStart()}`;

export const formatError = (message: string, colors: Colors): string =>
  `${paintVerdict('ERROR', colors)} ${indented(message).trimStart()}`;

function formatFailure(failure: Failure, result: SpecResult, colors: Colors): string {
  const heading = `${paintVerdict('FAIL', colors)} ${oneLine(failureHeading(failure, result))}`;
  const paint = (line: string): string =>
    line.trimStart().startsWith(DIFFERENCE_LABEL)
      ? line.replace(/\[-.*?-\]|\{\+.*?\+\}/g, (run) => (run.startsWith('[') ? colors.green : colors.red)(run))
      : line;
  return [heading, ...failureSentences(failure, result).map(indented).map(paint)].join('\n');
}

/** All that needs saying about a spec besides its verdict: failures with their causes, and warnings. */
export function formatFindings(result: SpecResult, colors: Colors): string[] {
  const { saved, answeredEmpty } = result.network ?? {};
  return [
    ...(saved ? [`Saved the network to ${oneLine(saved)}.`] : []),
    ...(answeredEmpty ? [colors.dim(`Answered empty: ${oneLine(answeredEmpty.join(', '))}`)] : []),
    ...result.warnings.map((notice) => formatWarning(notice, colors)),
    ...result.failed.map((failure) => formatFailure(failure, result, colors)),
    ...(result.error ? [formatError(result.error, colors)] : []),
  ];
}

const marks = (...specs: SpecResult[]): string =>
  networkMarks(...specs)
    .map((mark) => `, ${mark}`)
    .join('');
const repeats = ({ repeat }: SpecResult): string => (repeat ? `, ${repeat.passed} of ${repeat.runs} runs passed` : '');

/** `PASS (5/5)` */
export const formatSpecVerdict = (result: SpecResult, colors: Colors): string =>
  paintVerdict(result.verdict, colors, `${result.verdict} (${result.passed}/${result.total})`) +
  marks(result) +
  repeats(result);

/** `[PASS] specs/home.json (5/5)` */
export function formatSuiteLine(result: SpecResult, colors: Colors, { withBrowser = false } = {}): string {
  const browser = withBrowser && result.browser ? ` in ${result.browser}` : '';
  const verdict = paintVerdict(result.verdict, colors, `[${result.verdict}]`);
  return `${verdict} ${oneLine(result.name)} (${result.passed}/${result.total})${browser}${atSize(result)}${marks(result)}${repeats(result)}`;
}

/** `"Save" is now "Save changes": 14 steps in 9 specs`, for each cause, if several specs have failed. */
export function formatCauses({ specs }: RunResult, colors: Colors): string | undefined {
  if (specs.filter(({ failed }) => failed.length > 0).length < 2) return undefined;
  const groups = groupFailures(specs);
  const lines = groups.slice(0, CAUSES_NAMED).map((group) => {
    const reach = describeReach(group.failures.length, specsIn(group).length);
    return `  ${oneLine(clipped(group.cause, LONGEST_CAUSE)).replace(/\.$/, '')}: ${colors.bold(reach)}`;
  });
  const more = groups.length > CAUSES_NAMED ? [`  and ${groups.length - CAUSES_NAMED} more`] : [];
  return ['Failures by cause:', ...lines, ...more].join('\n');
}

export function formatSuiteVerdict(run: RunResult, colors: Colors): string {
  const count = (verdict: Verdict): number => run.specs.filter((spec) => spec.verdict === verdict).length;
  const others = [count('FAIL') && `${count('FAIL')} failed`, count('ERROR') && `${count('ERROR')} without a verdict`];
  const parts = [`${run.passed}/${run.total} specs passed`, ...others.filter(Boolean)];
  const shard = run.shard ? `, as shard ${run.shard.index}/${run.shard.count} of ${run.shard.suiteSize} specs` : '';
  return `${paintVerdict(run.verdict, colors)} ${parts.join(', ')}${marks(...run.specs)} ${colors.dim(`in ${formatSeconds(run.ms)}${shard}`)}`;
}

export const formatReportPath = (report: string, cwd: string, colors: Colors): string =>
  `${colors.dim('Report:')} ${oneLine(displayPath(report, cwd))}`;
