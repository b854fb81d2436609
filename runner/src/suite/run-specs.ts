import { setMaxListeners } from 'node:events';
import { availableParallelism } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { RunResult, SpecResult } from '@witness/shared-schema';
import { type BrowserPool, createBrowserPool } from '../browser/pool.ts';
import { messageOf } from '../file-error.ts';
import { type LoadOutcome, loadSpecs, whyNotLoaded } from '../load/load-spec.ts';
import { loadRenderer, refuseForeignResult, writeRunReport, writeSpecReport } from '../output/html.ts';
import { prepareOutput } from '../output/write-file.ts';
import { replaySpec } from '../replay/replay-spec.ts';
import { currentCommit } from './commit.ts';
import { folderNames } from './folders.ts';
import { repeatReplay } from './repeat.ts';
import { failedRun, summariseRun, unrunSpec } from './results.ts';
import { checkNumbers, DEFAULT_OUT, type Job, parseBrowsers, type RunOptions } from './run-options.ts';
import type { StartedApp } from './start-app.ts';

/** Beyond this, one Node process can't feed the pages, and a dev server starts to time out. */
const MOST_DEFAULT_WORKERS = 8;
/** About what Playwright takes to spawn a browser. */
const LAUNCH_HEAD_START_MS = 30;
/** As a spec that is cut short says it, so that it is printed once. */
const INTERRUPTED = 'Interrupted.';

interface Task {
  job: Job;
  outcome: LoadOutcome;
  folder: string;
}

function planTasks(outcomes: LoadOutcome[], out: string, options: RunOptions): Task[] {
  const browsers = parseBrowsers(options.browsers ?? []);
  const pairs = outcomes.flatMap((outcome) => {
    const own = outcome.loaded && (outcome.loaded.spec.browser ?? 'chromium');
    return (own && browsers.length > 0 ? browsers : [own]).map((browser) => ({ outcome, browser }));
  });
  const folders = folderNames(
    pairs.map(({ outcome, browser }) => ({ name: outcome.name, suffix: browsers.length > 1 ? browser : undefined })),
  );
  return pairs.map(({ outcome, browser }, index) => ({
    job: { index, name: outcome.name, browser, steps: outcome.loaded?.spec.steps.length ?? 0 },
    outcome,
    folder: pairs.length === 1 ? out : join(out, folders[index] ?? ''),
  }));
}

function replayTask({ job, outcome, folder }: Task, pool: BrowserPool, options: RunOptions): Promise<SpecResult> {
  const { loaded } = outcome;
  const { repeat = 1, signal, timeout, updateBaselines, baselineDir, strict, trace, film } = options;
  if (!loaded) return Promise.resolve(unrunSpec(job.name, whyNotLoaded(outcome), outcome.warnings));
  options.onSpecStart?.(job);
  const shared = { pool, signal, timeout, updateBaselines, baselineDir, strict, trace, film, browser: job.browser };
  const replay = (subfolder: string): Promise<SpecResult> =>
    replaySpec(loaded, {
      ...shared,
      cwd: resolve(options.cwd ?? '.'),
      outDir: join(folder, subfolder),
      onStep: (step) => options.onStep?.(step, job),
    });
  return repeatReplay(replay, { times: repeat, signal });
}

async function runTasks(
  tasks: Task[],
  pool: BrowserPool,
  options: RunOptions,
): Promise<{ specs: SpecResult[]; error?: string }> {
  const isRunnable = tasks.some((task) => task.outcome.loaded);
  // Both are done while the browser starts, when this process would otherwise only wait.
  const launching = delay(LAUNCH_HEAD_START_MS);
  const commit = launching.then(() => currentCommit(resolve(options.cwd ?? '.')));
  launching.then(loadRenderer).catch(() => {});
  const specs: SpecResult[] = [];
  let error: string | undefined;
  const queue = tasks.values();
  async function work(): Promise<void> {
    for (const task of queue) {
      if (options.signal?.aborted) return;
      let result = await replayTask(task, pool, options);
      result.receipt.commit = await commit;
      try {
        if (isRunnable) result = await writeSpecReport(result, task.folder, { inSuite: tasks.length > 1 });
      } catch (failure) {
        error ??= messageOf(failure);
      }
      specs[task.job.index] = result;
      options.onSpecEnd?.(result, task.job);
    }
  }
  const workers = options.workers ?? (options.headed ? 1 : Math.min(availableParallelism(), MOST_DEFAULT_WORKERS));
  // Each worker listens to the signal, and Node takes more than ten listeners for a leak.
  if (options.signal) setMaxListeners(0, options.signal);
  await Promise.all(Array.from({ length: workers }, work));
  if (!options.signal?.aborted) return { specs, error };
  const unrun = ({ name, browser }: Job): SpecResult => ({ ...unrunSpec(name, INTERRUPTED), browser });
  const all = tasks.map(({ job }) => specs[job.index] ?? unrun(job));
  return { specs: all, error: INTERRUPTED };
}

/** Runs specs that are loaded already, and writes their reports. Throws if the run can't begin. */
export async function runLoadedSpecs(outcomes: LoadOutcome[], options: RunOptions = {}): Promise<RunResult> {
  const startedAt = performance.now();
  checkNumbers(options);
  const out = resolve(options.cwd ?? '.', options.out ?? DEFAULT_OUT);
  const tasks = planTasks(outcomes, out, options);
  // With nothing to replay, the last run's reports are left as they are.
  const isRunnable = outcomes.some((outcome) => outcome.loaded);
  if (isRunnable) {
    prepareOutput(out);
    refuseForeignResult(out);
  }

  let app: StartedApp | undefined;
  try {
    if (options.start && isRunnable)
      app = await (await import('./start-app.ts')).startApp(options.start, outcomes, options);
  } catch (error) {
    // Written out, so that an earlier run's PASS doesn't stand in the folder for this one.
    return writeRunReport(failedRun(messageOf(error)), out);
  }
  const pool = options.pool ?? createBrowserPool({ headed: options.headed, browserPath: options.browserPath });
  let closing: Promise<unknown> | undefined;
  const close = (): Promise<unknown> =>
    (closing ??= Promise.allSettled([options.pool ? null : pool.close(), app?.stop()]));
  try {
    options.onPlan?.(tasks.map((task) => task.job));
    const first = tasks.find((task) => task.job.browser)?.job.browser;
    // A launch that fails is tried again, and reported, by the spec that needs it.
    if (first && !options.pool) pool.get(first).catch(() => {});
    const { specs, error } = await runTasks(tasks, pool, options);
    void close();
    const ms = performance.now() - startedAt;
    const run = summariseRun(specs, { ms, error });
    if (!isRunnable) return run;
    return await writeRunReport(run, out).catch((failure: unknown) =>
      summariseRun(specs, { ms, error: error ?? messageOf(failure) }),
    );
  } finally {
    await close();
  }
}

/**
 * Replays the specs that the files, folders and globs name, and writes `report.html` and `result.json`.
 * It doesn't throw: when no verdict can be had, the result's is ERROR and `error` says why.
 */
export async function runSpecs(patterns: string | string[], options: RunOptions = {}): Promise<RunResult> {
  try {
    const given = [patterns].flat();
    if (given.length === 0) return failedRun('No spec was given. Name a file, a folder or a glob with --spec.');
    return await runLoadedSpecs(await loadSpecs(given, { out: DEFAULT_OUT, ...options }), options);
  } catch (error) {
    return failedRun(messageOf(error));
  }
}
