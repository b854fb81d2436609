// `--watch`: runs specs again when their files, the config or the app's sources change.
import { existsSync } from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import { CONFIG_FILE, type RunResult } from '@witness/shared-schema';
import { watch } from 'chokidar';
import { createBrowserPool } from '../browser/pool.ts';
import { loadConfig, withConfig } from '../spec/config.ts';
import { rootOf } from '../spec/find-specs.ts';
import { type LoadOutcome, loadSpecs } from '../spec/load-spec.ts';
import { secretsFileOf } from '../spec/secrets.ts';
import { messageOf } from '../support/errors.ts';
import { isInside } from '../support/paths.ts';
import { failedRun } from './results.ts';
import { type RunOptions, runOptionsWith, type RunProgress } from './run-options.ts';
import { runLoadedSpecs } from './run-specs.ts';
import { basesOf, startApp, type StartedApp } from './start-app.ts';

/** A save or a build writes several files in a burst, which is one change. */
const QUIET_MS = 150;
/** Dot-files aren't served, and the rest is what a run writes or what is too large to watch. */
const UNWATCHED = /^\.|^node_modules$|-out$|baselines$/;

export interface WatchOptions extends RunOptions {
  signal: AbortSignal;
  /** For when neither `out` nor the config names a folder. */
  defaultOut: string;
  /** Called before each run, with the file whose change caused it. */
  begin(changed?: string): RunProgress & { finish(run: RunResult): void };
}

/** Calls back for a change under the roots. Their parents are watched, since a build may delete and remake its folder. */
async function watchRoots(
  roots: string[],
  out: string,
  onChange: (path: string) => void,
): Promise<() => Promise<void>> {
  const isUnder = (root: string, path: string): boolean =>
    isInside(root, path) &&
    !relative(root, path)
      .split(sep)
      .some((part) => UNWATCHED.test(part));
  const isWanted = (path: string): boolean =>
    roots.some((root) => isUnder(root, path) && (!isInside(out, path) || isInside(out, root)));
  const parents = roots.map((root) => {
    let parent = dirname(root);
    while (!existsSync(parent)) parent = dirname(parent);
    return parent;
  });
  const watcher = watch([...new Set(parents)], {
    ignoreInitial: true,
    ignorePermissionErrors: true,
    ignored: (path) => !isWanted(resolve(path)) && !roots.some((root) => isInside(resolve(path), root)),
  });
  watcher.on('all', (_event, path) => isWanted(path) && onChange(path));
  await new Promise<void>((ready, fail) => watcher.once('ready', ready).on('error', fail));
  return () => watcher.close();
}

/**
 * Runs the specs, and again at every change, on one browser. With no patterns it takes the config's. Gives the last
 * whole result once `signal` aborts.
 */
export async function watchSpecs(given: string[], flags: WatchOptions): Promise<RunResult | undefined> {
  const { signal } = flags;
  const cwd = resolve(flags.cwd ?? '.');
  const pool = createBrowserPool({ headed: flags.headed, browserPath: flags.browserPath });
  let started: { key: string; app?: StartedApp } | undefined;
  let watching: { key: string; close(): Promise<void> } | undefined;
  let sources: string[] = [];
  let last: RunResult | undefined;
  let changed: string | undefined;
  let timer: NodeJS.Timeout | undefined;
  let wakeUp = (): void => {};
  const stop = (): void => wakeUp();
  signal.addEventListener('abort', stop);

  function noteChange(path: string): void {
    if (!/\.jsonc?$/i.test(path) && !sources.some((source) => isInside(source, path))) return;
    changed = path;
    clearTimeout(timer);
    timer = setTimeout(() => wakeUp(), QUIET_MS);
  }

  /** Loads the specs under a watcher that covers all their sources, so that no change falls between the two. */
  async function loadWatched(): Promise<{ outcomes: LoadOutcome[]; options: RunOptions }> {
    const config = loadConfig(cwd);
    const options = {
      ...runOptionsWith(withConfig(flags, config), config),
      out: flags.out ?? config?.out ?? flags.defaultOut,
    };
    const [patterns, out] = [given.length > 0 ? given : (config?.specs ?? []), resolve(cwd, options.out)];
    const outcomes = await loadSpecs(patterns, { ...options, out });
    const ofProject = [CONFIG_FILE, secretsFileOf(options), ...(config?.watch ?? [])].map((path) => rootOf(path, cwd));
    sources = [...ofProject, ...outcomes.flatMap((outcome) => outcome.sources)];
    const roots = [...new Set([...patterns.map((pattern) => rootOf(pattern, cwd)), ...sources])];
    const key = [out, ...roots].join('\0');
    if (watching?.key === key) return { outcomes, options };
    await watching?.close();
    watching = { key, close: await watchRoots(roots, out, noteChange) };
    return loadWatched();
  }

  /** The app is kept between runs, unless it has died, or its command or address has changed. */
  async function appFor(outcomes: LoadOutcome[], options: RunOptions): Promise<StartedApp | undefined> {
    if (!outcomes.some(({ loaded }) => loaded)) return started?.app;
    const key = [options.start, options.url].join('\0');
    if (started?.app && started.key === key && !(await started.app.describeDeath())) return started.app;
    await started?.app?.stop();
    started = { key };
    if (options.start) started.app = await startApp(options.start, basesOf(outcomes), options);
    return started.app;
  }

  async function runOnce(progress: RunProgress): Promise<RunResult> {
    const { outcomes, options } = await loadWatched();
    const app = await appFor(outcomes, options);
    return runLoadedSpecs(outcomes, { ...options, ...progress, pool, start: undefined, app });
  }

  try {
    while (!signal.aborted) {
      const wake = new Promise<void>((woken) => (wakeUp = woken));
      const progress = flags.begin(changed);
      const run = await runOnce(progress).catch((error: unknown) => failedRun(messageOf(error)));
      progress.finish(run);
      if (!signal.aborted) last = run;
      // With nothing watched, no change would ever come.
      if (!watching) break;
      await wake;
    }
    return last;
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', stop);
    await Promise.allSettled([watching?.close(), pool.close(), started?.app?.stop()]);
  }
}
