// Mutation testing for a spec: injects small faults into the page, and scores how many the spec catches.
import { maskAll } from '@witness/shared-schema/secrets';
import { maskForSpec, maskOutsideReplay } from '../../spec/known-secrets.ts';
import { availableParallelism } from 'node:os';
import { join, resolve } from 'node:path';
import type { Finding, SpecResult } from '@witness/shared-schema';
import pMap from 'p-map';
import { createBrowserPool } from '../../browser/pool.ts';
import { writeSpecReport } from '../../report/html.ts';
import { loadOneSpec } from '../../spec/load-spec.ts';
import { decidingFlags } from '../../suite/rerun.ts';
import { DEFAULT_OUT } from '../../suite/run-options.ts';
import { currentCommit } from '../../support/commit.ts';
import { messageOf } from '../../support/errors.ts';
import { inOutputFolder } from '../../support/output-folder.ts';
import { WritesRefused } from '../hold-writes.ts';
import { SpecEditor } from '../spec-editor.ts';
import { runCleanApp } from './clean-runs.ts';
import { fixSpec } from './fix.ts';
import { inspectSurvivors } from './inspect-survivors.ts';
import { decideInPlace } from './in-place.ts';
import { canBreakInPlace, chooseMutants, findMutants, type Mutant } from './mutants.ts';
import { checkStrengthOptions, DEFAULT_BUDGET, DEFAULT_SEED, type StrengthOptions } from './strength-options.ts';
import { STRENGTH_VERSION, type StrengthResult, type TriedBreak } from './strength-result.ts';
import { presentSurvivor } from './survivors.ts';
import { type Trial, tryMutant } from './try-mutant.ts';
import type { Measurement } from './watched-run.ts';

const MOST_DEFAULT_WORKERS = 8;
/** Without a budget, this many mutants get a replay of their own. With the clean runs and those that confirm, that makes about 15. */
const DEFAULT_REPLAYS = 6;

/** What was found, and the run that the report shows it with. */
type Measured = Partial<StrengthResult> & { shown: SpecResult; findings?: Finding[] };

const triedOf = ({ mutant, outcome, step }: Trial): TriedBreak => ({
  kind: mutant.kind,
  detail: mutant.subject,
  outcome,
  step,
});
export const percent = (score: number): string => `${Math.floor(score * 100 + 1e-9)}%`;

function withoutScore(shown: SpecResult, laterFailure?: string): Measured {
  const {
    verdict,
    failed,
    warnings,
    error = laterFailure ?? 'The spec fails on the app as it is, so there is no score. Make it pass first.',
  } = shown;
  return {
    shown: laterFailure ? { ...shown, verdict: 'ERROR', error } : shown,
    verdict: laterFailure ? 'ERROR' : verdict,
    failed,
    warnings,
    error,
  };
}

const failedLater = (when: string): string =>
  `The spec passed at first, and failed on the clean app ${when}, so there is no score. It is flaky, or it leaves state on the server that its next run trips over.`;

function shortfall(score: number | null, min = 0): string | undefined {
  if (min === 0 || (score ?? 0) >= min) return undefined;
  return `${score === null ? 'With nothing to break, the spec does not reach' : `${percent(score)} is below`} the minimum of ${min}.`;
}

async function measure(measurement: Measurement, options: StrengthOptions): Promise<Measured> {
  const { loaded } = measurement;
  const { budget: limit = DEFAULT_BUDGET, seed = DEFAULT_SEED, signal } = options;
  const mask = maskForSpec(loaded, measurement.replay.cwd);
  const editor = options.fix ? new SpecEditor(measurement) : undefined;
  options.onStage?.('opening');
  const opening = await runCleanApp(
    measurement,
    options.reset
      ? 1
      : (options.workers ?? (options.headed ? 1 : Math.min(availableParallelism(), MOST_DEFAULT_WORKERS))),
  );
  if (!('reference' in opening))
    return withoutScore(
      opening.laterFailure ?? opening.survey.result,
      opening.laterFailure && failedLater('the next time'),
    );

  const { survey, reference, workers } = opening;
  const all = findMutants(survey, reference.runs.slice(1), loaded.spec.steps);
  const chosen = chooseMutants(all, limit, seed, options.budget === undefined ? DEFAULT_REPLAYS : undefined);
  const budget = { found: all.length, limit, seed };
  options.onPlan?.({
    found: all.length,
    chosen: chosen.length,
    seed,
    workers,
    cleanMs: reference.runs.at(-1)!.result.ms,
  });
  const decided = await decideInPlace(measurement, chosen.filter(canBreakInPlace), reference);
  let done = 0;
  async function tryAndReport(mutant: Mutant): Promise<Trial> {
    const trial = decided.find((each) => each.mutant === mutant) ?? (await tryMutant(measurement, mutant, reference));
    if (!signal?.aborted) options.onBreak?.(maskAll(triedOf(trial), mask), ++done, chosen.length);
    return trial;
  }
  const tried = await pMap(chosen, tryAndReport, { concurrency: workers });

  options.onStage?.('closing');
  const { result: closing, survivors } = await inspectSurvivors(measurement, reference, tried);
  if (closing.verdict !== 'PASS') return { ...withoutScore(closing, failedLater('after the breaks')), budget };
  const wasNoise = (trial: Trial): boolean =>
    trial.outcome === 'survived' && !survivors.some((survivor) => survivor.trial === trial);
  const trials = tried.map((trial): Trial => (wasNoise(trial) ? { ...trial, outcome: 'no-effect' } : trial));
  const caught = trials.filter(({ outcome }) => outcome.startsWith('caught')).length;
  const total = caught + survivors.length;
  const scoreOf = (count: number): number | null => (total > 0 ? count / total : null);

  if (editor && survivors.length > 0) options.onStage?.('fixing');
  const fixes = editor && (await fixSpec(measurement, editor, survivors, { waits: reference.waits, workers }));
  const fix = fixes && {
    added: new Set(fixes.values()).size,
    caught: caught + fixes.size,
    score: scoreOf(caught + fixes.size),
  };
  const presented = survivors.map((survivor, at) => presentSurvivor(measurement, survivor, at + 1, fixes));
  const unjudged = trials.flatMap(({ error, mutant }) =>
    error ? { message: `No verdict could be had with ${mutant.subject}: ${error}` } : [],
  );
  const error = shortfall(fix?.score ?? scoreOf(caught), options.min);
  const verdict = error ? 'FAIL' : 'PASS';
  const counts = { score: scoreOf(caught), caught, total };
  const told = maskAll(
    {
      survivors: presented.map(([survivor]) => survivor),
      findings: presented.map(([, finding]) => finding),
      breaks: trials.map(triedOf),
      warnings: [...survey.result.warnings, ...opening.warnings, ...unjudged],
    },
    mask,
  );
  return {
    verdict,
    ...counts,
    ...told,
    budget,
    fix,
    error,
    shown: { ...survey.result, verdict, strength: counts, warnings: told.warnings },
  };
}

/**
 * Breaks the app in the browser, one small thing at a time, and counts how many of the mutants the spec notices.
 * It doesn't throw: when no score can be had, the verdict is ERROR and `error` says why.
 */
export async function measureStrength(spec: string, options: StrengthOptions = {}): Promise<StrengthResult> {
  const startedAt = performance.now();
  const cwd = resolve(options.cwd ?? '.');
  const out = resolve(cwd, options.out ?? join(DEFAULT_OUT, 'strength'));
  const budget = { found: 0, limit: options.budget ?? DEFAULT_BUDGET, seed: options.seed ?? DEFAULT_SEED };
  const result: StrengthResult = {
    version: STRENGTH_VERSION,
    verdict: 'ERROR',
    score: null,
    caught: 0,
    total: 0,
    survivors: [],
    breaks: [],
    budget,
    failed: [],
    warnings: [],
    report: null,
    ms: 0,
  };
  const pool = options.pool ?? createBrowserPool({ headed: options.headed, browserPath: options.browserPath });
  try {
    checkStrengthOptions(options);
    const loaded = await loadOneSpec(spec, options);
    await inOutputFolder(out, [], async (outDir) => {
      const { browser, signal, reset, ignoreHttpsErrors, allowWrites, offline } = options;
      const replay = { pool, cwd, outDir, browser, signal, reset, ignoreHttpsErrors, offline };
      const { shown, findings, ...measured } = await measure({ loaded, replay, allowWrites }, options);
      Object.assign(result, measured);
      const flags = decidingFlags({ ...options, browsers: options.browser && [options.browser] }, shown);
      const receipt = { ...shown.receipt, flags, commit: await currentCommit(cwd) };
      const ms = Math.round(performance.now() - startedAt);
      result.report = (await writeSpecReport({ ...shown, findings, receipt, ms }, outDir)).report;
    });
  } catch (error) {
    const message = options.signal?.aborted ? 'Interrupted.' : maskOutsideReplay(options)(messageOf(error));
    Object.assign(result, { verdict: 'ERROR', error: message });
    if (error instanceof WritesRefused) result.writes = error.writes;
  }
  if (!options.pool) await pool.close().catch(() => {});
  return { ...result, ms: Math.round(performance.now() - startedAt) };
}
