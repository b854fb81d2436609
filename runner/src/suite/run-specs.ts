// Runs many specs in parallel, and writes their reports.
import { maskAll } from '@witness/shared-schema/secrets';
import { maskOutsideReplay } from '../spec/known-secrets.ts';
import { setMaxListeners } from 'node:events';
import { join, resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { RunResult, Shard, SpecResult } from '@witness/shared-schema';
import pMap from 'p-map';
import { replaySpec } from '../replay/replay-spec.ts';
import { loadRenderer, supersedeResult, writeResult, writeRunReport, writeSpecReport } from '../report/html.ts';
import { checkJunitFile, withJunit } from '../report/junit.ts';
import { type LoadOutcome, loadSpecs, whyNotLoaded } from '../spec/load-spec.ts';
import { currentCommit } from '../support/commit.ts';
import { messageOf } from '../support/errors.ts';
import { checkFolder, inOutputFolder } from '../support/output-folder.ts';
import { type BrowserSource, localBrowserSource, type Replay } from './browser-source.ts';
import { plannedFiles, planRun, type Task } from './plan.ts';
import { repeatReplay } from './repeat.ts';
import { failedRun, summariseRun, unrunSpec } from './results.ts';
import { checkNumbers, DEFAULT_OUT, type Job, type RunOptions } from './run-options.ts';
import { selectSpecs } from './select-specs.ts';
import type { StartedApp } from './start-app.ts';

/** About what Playwright takes to spawn a browser. */
const LAUNCH_HEAD_START_MS = 30;
/** The same text as an interrupted spec's error, so that it is printed only once. */
const INTERRUPTED = 'Interrupted.';
/** The error in result.json and the JUnit file while the specs run. It stays there if the process is killed. */
const UNFINISHED = 'The run has not finished: it was killed, or is still going.';

function replayTask(
  { job, outcome, folder, viewport }: Task,
  source: BrowserSource,
  options: RunOptions,
): Promise<SpecResult> {
  const { loaded } = outcome;
  const { repeat = 1, timeout, updateBaselines, baselineDir, strict, trace, film } = options;
  const { reset, startTimeout, ignoreHttpsErrors, offline, saveNetwork } = options;
  const { name, browser } = job;
  if (!loaded || !browser)
    return Promise.resolve(
      maskAll(unrunSpec(name, whyNotLoaded(outcome), outcome.warnings), maskOutsideReplay(options)),
    );
  options.onSpecStart?.(job);
  const shared = { timeout, updateBaselines, baselineDir, strict, trace, film, browser, viewport };
  const app = { reset, startTimeout, ignoreHttpsErrors, offline, saveNetwork };
  const replay: Replay = (pool, signal, onWrite) =>
    repeatReplay(
      (subfolder) =>
        replaySpec(loaded, {
          ...shared,
          ...app,
          pool,
          signal,
          onWrite: reset ? undefined : onWrite,
          cwd: resolve(options.cwd ?? '.'),
          outDir: join(folder, subfolder),
          onStep: (step) => options.onStep?.(step, job),
        }),
      { times: repeat, signal },
    );
  return source.host({ name, browser, signal: options.signal }, replay);
}

async function runTasks(
  tasks: Task[],
  source: BrowserSource,
  options: RunOptions,
): Promise<{ specs: SpecResult[]; error?: string }> {
  const isRunnable = tasks.some((task) => task.outcome.loaded);
  // Both are done while the browser starts, when this process would otherwise only wait.
  const launching = delay(LAUNCH_HEAD_START_MS);
  const commit = launching.then(() => currentCommit(resolve(options.cwd ?? '.')));
  launching.then(loadRenderer).catch(() => {});
  const specs: SpecResult[] = [];
  let error: string | undefined;
  async function runTask(task: Task): Promise<void> {
    if (options.signal?.aborted) return;
    let result = await replayTask(task, source, options);
    result.receipt.commit = await commit;
    if (task.job.viewport) result.viewport = task.job.viewport;
    if (result.verdict !== 'PASS') {
      (await import('./rerun.ts')).noteFlags(result, task.folder, options);
      const message = task.outcome.loaded && !options.signal?.aborted && (await options.app?.describeDeath());
      if (message) result.warnings.push({ message });
    }
    try {
      if (isRunnable) result = await writeSpecReport(result, task.folder, { inSuite: task.inSuite });
    } catch (failure) {
      error ??= messageOf(failure);
    }
    specs[task.job.index] = result;
    options.onSpecEnd?.(result, task.job);
  }
  const concurrency = options.reset ? 1 : (options.workers ?? (options.headed ? 1 : source.workers));
  // Each worker listens to the signal, and Node takes more than ten listeners for a leak.
  if (options.signal) setMaxListeners(0, options.signal);
  // A set-up that is in the suite goes first, so that its one replay also signs in the specs that name it.
  const rank = ({ outcome }: Task): number => (outcome.loaded?.isSetUp ? 0 : 1);
  await pMap(
    tasks.toSorted((one, other) => rank(one) - rank(other)),
    runTask,
    { concurrency },
  );
  if (!options.signal?.aborted) return { specs, error };
  const unrun = ({ name, browser }: Job): SpecResult => ({ ...unrunSpec(name, INTERRUPTED), browser });
  const all = tasks.map(({ job }) => specs[job.index] ?? unrun(job));
  return { specs: all, error: INTERRUPTED };
}

/** Runs specs that are loaded already, and writes their reports. Throws if the run can't begin. */
export async function runLoadedSpecs(all: LoadOutcome[], options: RunOptions = {}): Promise<RunResult> {
  checkNumbers(options);
  const wanted = resolve(options.cwd ?? '.', options.out ?? DEFAULT_OUT);
  const outcomes = selectSpecs(all, wanted, options);
  const { tasks, shard } = await planRun(outcomes, options);
  const runIn = (out: string): Promise<RunResult> =>
    runPlan(
      outcomes,
      { out, shard, tasks: tasks.map((task) => ({ ...task, folder: join(out, task.folder) })) },
      options,
    );
  if (!outcomes.some((outcome) => outcome.loaded)) return runIn(wanted);
  const files = plannedFiles(tasks, options);
  if (!options.isOutClaimed) return inOutputFolder(wanted, files, runIn);
  checkFolder(wanted, files);
  return runIn(wanted);
}

async function runPlan(
  outcomes: LoadOutcome[],
  { out, tasks, shard }: { out: string; tasks: Task[]; shard?: Shard },
  options: RunOptions,
): Promise<RunResult> {
  const startedAt = performance.now();
  const source = options.connect?.length
    ? (await import('./remote-source.ts')).remoteBrowserSource(options)
    : localBrowserSource(options);
  // With nothing to replay, the last run's reports are left as they are.
  const isRunnable = outcomes.some((outcome) => outcome.loaded);
  if (isRunnable) writeResult(withJunit({ ...failedRun(UNFINISHED), shard }, options), out);

  let app: StartedApp | undefined;
  try {
    if (options.start && isRunnable) {
      const { basesOf, startApp } = await import('./start-app.ts');
      app = await startApp(options.start, basesOf(outcomes), options);
    }
  } catch (error) {
    // Written out, so that an earlier run's PASS doesn't stand in the folder for this one.
    return writeRunReport({ ...failedRun(maskOutsideReplay(options)(messageOf(error))), shard }, out);
  }
  let closing: Promise<unknown> | undefined;
  const close = (): Promise<unknown> => (closing ??= Promise.allSettled([source.close(), app?.stop()]));
  try {
    options.onPlan?.(tasks.map((task) => task.job));
    const first = tasks.find((task) => task.job.browser)?.job.browser;
    if (first) source.warmUp?.(first);
    const { specs, error } = await runTasks(tasks, source, { app, ...options });
    void close();
    const ms = performance.now() - startedAt;
    const run = summariseRun(specs, { ms, error, shard });
    if (!isRunnable) return run;
    return await writeRunReport(run, out).catch((failure: unknown) =>
      summariseRun(specs, { ms, shard, error: error ?? messageOf(failure) }),
    );
  } finally {
    await close();
  }
}

async function loadAndRun(patterns: string[], options: RunOptions): Promise<RunResult> {
  checkJunitFile(options);
  if (patterns.length === 0) throw new Error('No spec was given. Name a file, a folder or a glob with --spec.');
  // As the name of a missing file, its token would be printed.
  if (patterns.some((pattern) => /^wss?:\/\//i.test(pattern))) throw new Error('Put --connect before each URL.');
  return runLoadedSpecs(await loadSpecs(patterns, { out: DEFAULT_OUT, ...options }), options);
}

/**
 * Replays the specs that the files, folders and globs name, and writes `report.html` and `result.json`.
 * It doesn't throw: when no verdict can be had, the result's is ERROR and `error` says why.
 */
export async function runSpecs(patterns: string | string[], options: RunOptions = {}): Promise<RunResult> {
  const run = await loadAndRun([patterns].flat(), options).catch((error: unknown) =>
    failedRun(maskOutsideReplay(options)(messageOf(error))),
  );
  if (!run.report) supersedeResult(run, resolve(options.cwd ?? '.', options.out ?? DEFAULT_OUT), options.isOutClaimed);
  return withJunit(run, options);
}
