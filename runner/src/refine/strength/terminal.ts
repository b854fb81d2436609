// Prints the progress and the result of `strength`.
import { formatInline } from '@witness/shared-schema';
import { startLiveStatus } from '../../report/live-status.ts';
import {
  type Colors,
  colorsFor,
  formatError,
  formatReportPath,
  formatSeconds,
  formatWarning,
  paintVerdict,
} from '../../report/terminal.ts';
import { printable } from '../../support/printable.ts';
import { percent } from './measure-strength.ts';
import type { StrengthProgress } from './strength-options.ts';
import type { StrengthResult, Survivor, TriedBreak } from './strength-result.ts';
import type { Outcome } from './try-mutant.ts';

const STAGES = {
  opening: 'Running the clean app',
  closing: 'Running the clean app again',
  fixing: 'Proving new checks',
};
const OUTCOMES: Record<Outcome, string> = {
  'caught-by-check': 'caught by a check',
  'caught-by-gesture': 'caught by a failed gesture',
  survived: 'survived',
  'no-effect': 'changed nothing perceivable',
  'not-applied': 'never came into play',
  'no-verdict': 'had no verdict',
};
const LONGEST_LINE = 140;

const oneLine = (text: string): string => printable(text).replaceAll('\n', ' ');
const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

function formatTried({ detail, outcome, step }: TriedBreak, colors: Colors): string {
  const what = `${oneLine(detail).slice(0, LONGEST_LINE)}: ${OUTCOMES[outcome]}${step ? ` (step ${step})` : ''}`;
  if (outcome === 'survived') return `${colors.red('✗')} ${what}`;
  return step ? `${colors.green('✓')} ${what}` : colors.dim(`- ${what}`);
}

/** Progress goes to standard error, so that standard output holds the result alone. */
export function progressReporter(): StrengthProgress & { stop(): void } {
  const colors = colorsFor(process.stderr);
  let doing = '';
  const status = startLiveStatus(process.stderr, () => [colors.dim(`${doing}…`)]);
  return {
    onStage: (stage) => void (doing = STAGES[stage]),
    onPlan({ found, chosen, seed, workers, cleanMs }) {
      doing = 'Breaking the app';
      const which =
        chosen < found
          ? `${chosen} of ${found} breaks (seed ${seed}; --budget sets how many)`
          : `all ${counted(found, 'break')}`;
      status.print([
        `The spec passes in ${formatSeconds(cleanMs)}.${found > 0 ? ` Trying ${which}, ${workers} at a time.` : ''}`,
      ]);
    },
    onBreak: (tried, done, chosen) =>
      status.print([
        `  ${colors.dim(`${String(done).padStart(String(chosen).length)}/${chosen}`)} ${formatTried(tried, colors)}`,
      ]),
    stop: status.stop,
  };
}

function formatSurvivor({ detail, check, fixed }: Survivor, colors: Colors): string[] {
  const place = check?.place ? ` (${check.place.file}:${check.place.line})` : '';
  const verb = fixed
    ? 'Added'
    : fixed === false
      ? 'Not added, as it could not be proved or placed'
      : 'To catch it, add';
  const advice = check
    ? [`${verb} after step ${check.after}${place}:`, `  ${formatInline(check.step)}`]
    : ['Only an expect_screenshot step would catch it.'];
  const [headline, ...rest] = oneLine(detail).split(/ (?=After step \d)/);
  return [
    `${colors.bold(colors.yellow('SURVIVED'))} ${headline}`,
    ...[...rest, ...advice].map((line) => `  ${oneLine(line)}`),
    '',
  ];
}

function formatScore({ score, caught, total, breaks, fix, survivors }: StrengthResult, colors: Colors): string[] {
  const tally = (outcomes: Outcome[]): string =>
    outcomes
      .map((outcome) => [breaks.filter((tried) => tried.outcome === outcome).length, OUTCOMES[outcome]])
      .flatMap(([count, words]) => (count ? `${count} ${words}` : []))
      .join(', ');
  const uncounted = tally(['no-effect', 'not-applied', 'no-verdict']);
  const hint = survivors.some(({ check }) => check) ? ['--fix proves these checks and adds them to the spec.'] : [];
  return [
    score === null
      ? 'There was nothing to break: no rule, listener, text, list or request made a difference during the journey.'
      : `${colors.bold(`Strength ${percent(score)} (${caught}/${total})`)}: ${tally(['caught-by-check', 'caught-by-gesture', 'survived'])}.`,
    ...(uncounted ? [colors.dim(`Not counted: ${uncounted}.`)] : []),
    ...(fix?.added
      ? [
          `${counted(fix.added, 'check')} added. ${colors.bold(`Strength is now ${percent(fix.score ?? 0)} (${fix.caught}/${total})`)}.`,
        ]
      : []),
    ...(fix ? [] : hint),
  ];
}

export function formatStrength(result: StrengthResult, cwd: string): string {
  const colors = colorsFor(process.stdout);
  const { verdict, error, failed, report } = result;
  const isMeasured = verdict !== 'ERROR' && failed.length === 0;
  const ending = verdict === 'ERROR' ? formatError(error ?? '', colors) : `${paintVerdict(verdict, colors)} ${error}`;
  return [
    ...result.warnings.map((warning) => formatWarning(warning, colors)),
    ...failed.map(({ step, action, detail }) => `  Step ${step}, ${action}: ${oneLine(detail)}`),
    ...(result.survivors.length > 0 ? [''] : []),
    ...result.survivors.flatMap((survivor) => formatSurvivor(survivor, colors)),
    ...(isMeasured ? formatScore(result, colors) : []),
    ...(error ? [ending] : []),
    ...(report ? [formatReportPath(report, cwd, colors)] : []),
  ].join('\n');
}
