// Lists the replays that a run has to make.
import { REPORT_FILE, RESULT_FILE } from '../support/own-files.ts';
import { fileNameOf } from '../spec/picture-name.ts';
import { join, resolve } from 'node:path';
import type { Shard } from '@witness/shared-schema';
import { readResult } from '../report/read-result.ts';
import type { LoadOutcome } from '../spec/load-spec.ts';
import { formatViewport, type Viewport } from '../spec/viewport.ts';
import { currentCommit } from '../support/commit.ts';
import { folderNames } from './folders.ts';
import { type Job, parseBrowsers, type RunOptions } from './run-options.ts';
import { parseShard, splitSuite } from './shards/split.ts';

export interface Task {
  job: Job;
  outcome: LoadOutcome;
  viewport?: Viewport;
  /** As planned, it counts from the output folder. */
  folder: string;
  inSuite: boolean;
}

function planTasks(outcomes: LoadOutcome[], options: RunOptions): Task[] {
  const browsers = parseBrowsers(options.browsers ?? []);
  const pairs = outcomes.flatMap((outcome) => {
    const own = outcome.loaded && (outcome.loaded.spec.browser ?? 'chromium');
    const viewports =
      own && !outcome.loaded?.spec.device && options.viewports?.length ? options.viewports : [undefined];
    return (own && browsers.length > 0 ? browsers : [own]).flatMap((browser) =>
      viewports.map((viewport) => ({
        outcome,
        browser,
        viewport,
        size: viewport && viewports.length > 1 ? formatViewport(viewport) : undefined,
      })),
    );
  });
  const folders = folderNames(
    pairs.map(({ outcome, browser, size }) => ({
      name: outcome.name,
      suffix: [browsers.length > 1 && browser, size].filter(Boolean).join('-'),
    })),
  );
  const inSuite = pairs.length > 1;
  return pairs.map(({ outcome, browser, viewport, size }, index) => ({
    job: {
      index,
      name: outcome.name,
      browser,
      ...(size && { viewport: size }),
      steps: outcome.loaded?.spec.steps.length ?? 0,
    },
    viewport,
    outcome,
    folder: inSuite ? (folders[index] ?? '') : '',
    inSuite,
  }));
}

/** What this run has to do: each spec in each browser and at each size, or one shard's part of that. */
export async function planRun(outcomes: LoadOutcome[], options: RunOptions): Promise<{ tasks: Task[]; shard?: Shard }> {
  const all = planTasks(outcomes, options);
  if (options.shard === undefined) {
    if (options.durations !== undefined) throw new Error('--durations balances shards. Add --shard, or leave it out.');
    return { tasks: all };
  }
  const wanted = parseShard(options.shard);
  // A suite of which nothing loads is every shard's error; none of them may pass for being empty.
  if (!outcomes.some(({ loaded }) => loaded)) return { tasks: all };
  const cwd = resolve(options.cwd ?? '.');
  const earlier = options.durations === undefined ? [] : readResult(options.durations, cwd).run.specs;
  const specs = all.map(({ job, outcome }) => ({ ...job, sha256: outcome.loaded?.sha256 }));
  const shard = { ...splitSuite(specs, wanted, earlier), commit: await currentCommit(cwd) };
  const tasks = shard.positions.map((at, index) => ({ ...all[at]!, job: { ...all[at]!.job, index } }));
  return { tasks, shard };
}

/** The files that these tasks may write, from the output folder. */
export function plannedFiles(tasks: Task[], { trace }: RunOptions): string[] {
  const ofTasks = tasks.flatMap(({ folder, outcome }) => {
    const pictures = (outcome.loaded?.spec.steps ?? []).flatMap((step, index) =>
      step.action === 'screenshot' ? `${fileNameOf(step.name, index)}.png` : [],
    );
    return [REPORT_FILE, ...pictures, ...(trace ? ['trace.zip'] : [])].map((file) => join(folder, file));
  });
  return [RESULT_FILE, ...ofTasks];
}
