// `--watch`: runs specs again when their files change.
import { existsSync } from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import type { RunResult } from '@witness/shared-schema';
import { watch } from 'chokidar';
import { createBrowserPool } from '../browser/pool.ts';
import { rootOf } from '../spec/find-specs.ts';
import { type LoadOutcome, loadSpecs } from '../spec/load-spec.ts';
import { secretsFileOf } from '../spec/secrets.ts';
import { messageOf } from '../support/errors.ts';
import { isInside } from '../support/paths.ts';
import { failedRun } from './results.ts';
import { DEFAULT_OUT, type RunOptions, type RunProgress } from './run-options.ts';
import { runLoadedSpecs } from './run-specs.ts';
import { startApp, type StartedApp } from './start-app.ts';

/** A save or a build writes several files in a burst, which is one change. */
const QUIET_MS = 150;
/** Dot-files aren't served, and the rest is what a run writes or what is too large to watch. */
const UNWATCHED = /^\.|^node_modules$|-out$|baselines$/;

export interface WatchOptions extends RunOptions {
  signal: AbortSignal;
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

/** Runs the specs, and again at every change, on one browser. Gives the last whole result once `signal` aborts. */
export async function watchSpecs(patterns: string[], options: WatchOptions): Promise<RunResult | undefined> {
  const { signal, start } = options;
  const cwd = resolve(options.cwd ?? '.');
  const out = resolve(cwd, options.out ?? DEFAULT_OUT);
  const patternRoots = patterns.map((pattern) => rootOf(pattern, cwd));
  const secretsFile = resolve(cwd, secretsFileOf(options));
  const pool = createBrowserPool({ headed: options.headed, browserPath: options.browserPath });
  let app: StartedApp | undefined;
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
  async function loadWatched(): Promise<LoadOutcome[]> {
    const outcomes = await loadSpecs(patterns, { ...options, out });
    sources = [secretsFile, ...outcomes.flatMap((outcome) => outcome.sources)];
    const roots = [...new Set([...patternRoots, ...sources])];
    if (watching?.key === roots.join('\0')) return outcomes;
    await watching?.close();
    watching = { key: roots.join('\0'), close: await watchRoots(roots, out, noteChange) };
    return loadWatched();
  }

  try {
    while (!signal.aborted) {
      const wake = new Promise<void>((woken) => (wakeUp = woken));
      const outcomes = await loadWatched();
      if (start && outcomes.some(({ loaded }) => loaded)) app ??= await startApp(start, outcomes, options);
      const progress = options.begin(changed);
      const run = await runLoadedSpecs(outcomes, {
        ...options,
        ...progress,
        pool,
        start: undefined,
        appMark: app?.mark,
      }).catch((error: unknown) => failedRun(messageOf(error)));
      progress.finish(run);
      if (!signal.aborted) last = run;
      await wake;
    }
    return last;
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', stop);
    await Promise.allSettled([watching?.close(), pool.close(), app?.stop()]);
  }
}
