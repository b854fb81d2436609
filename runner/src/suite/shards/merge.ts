// Merges the output folders of shards into one result and report.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { RunResult, SpecResult } from '@witness/shared-schema';
import { loadRenderer, REPORT_FILE, RESULT_FILE, writeRunReport, writeSpecReport } from '../../report/html.ts';
import { checkJunitFile, withJunit } from '../../report/junit.ts';
import { isFileWithin, readResult, type StoredRun } from '../../report/read-result.ts';
import { messageOf } from '../../support/errors.ts';
import { isInside } from '../../support/paths.ts';
import { inOutputFolder } from '../../support/output-folder.ts';
import { writeOutput } from '../../support/own-files.ts';
import { folderNames } from '../folders.ts';
import { failedRun, summariseRun } from '../results.ts';
import { DEFAULT_OUT, type RunOptions } from '../run-options.ts';
import { mergeProblems } from './merge-check.ts';

export type MergeOptions = Pick<RunOptions, 'cwd' | 'out' | 'junit'>;

/** The path itself, or the output folders right under it, which is how a CI unpacks its artifacts. */
function outputFolders(path: string, out: string): string[] {
  if (!existsSync(path) || !statSync(path).isDirectory()) return [path];
  if (path !== out && existsSync(join(path, RESULT_FILE))) return [path];
  const under = readdirSync(path)
    .sort()
    .map((name) => join(path, name))
    .filter((folder) => folder !== out && existsSync(join(folder, RESULT_FILE)));
  return under.length > 0 ? under : [path];
}

/** Shards go back into the order of their suite; other runs stay as they were given. */
function inOrder(parts: StoredRun[]): SpecResult[] {
  return parts
    .flatMap(({ run }) => run.specs.map((spec, at) => ({ spec, position: run.shard?.positions[at] ?? -1 })))
    .sort((one, other) => one.position - other.position)
    .map(({ spec }) => spec);
}

function foldersFor(specs: SpecResult[]): string[] {
  const ifVaried = (read: (spec: SpecResult) => string | undefined): (typeof read)[] =>
    new Set(specs.map(read).filter(Boolean)).size > 1 ? [read] : [];
  const marks = [
    ...ifVaried((spec) => spec.browser),
    ...ifVaried((spec) => spec.viewport),
    ...ifVaried((spec) => spec.receipt.platform),
  ];
  return folderNames(specs.map((spec) => ({ name: spec.name, suffix: marks.map((read) => read(spec)).join('-') })));
}

/** Brings a spec's pictures and trace over, and writes its report anew. */
async function carry(spec: SpecResult, parts: StoredRun[], to: string): Promise<SpecResult> {
  const { imagePaths } = loadRenderer();
  const source = parts.find(({ run }) => run.specs.includes(spec))!.folder;
  for (const path of [...imagePaths(spec), 'trace.zip']) {
    const from = spec.report && resolve(dirname(spec.report), path);
    const isOwn = from && isFileWithin(source, from) && isInside(to, resolve(to, path));
    if (isOwn) writeOutput(resolve(to, path), readFileSync(from));
  }
  return writeSpecReport(spec, to, { inSuite: true });
}

async function merge(paths: string[], cwd: string, out: string, junit?: string): Promise<RunResult> {
  checkJunitFile({ junit, cwd });
  if (paths.length === 0) throw new Error('No folder was given. Name the output folder of each shard.');
  const problems: string[] = [];
  const parts = paths
    .flatMap((path) => outputFolders(resolve(cwd, path), out))
    .flatMap((path) => {
      try {
        return readResult(path, cwd);
      } catch (error) {
        problems.push(messageOf(error));
        return [];
      }
    });
  const inTheWay = parts.find(({ folder }) => folder === out);
  if (inTheWay) throw new Error(`${inTheWay.name} is to be merged, and would be replaced. Name another --out.`);

  problems.push(...mergeProblems(parts));
  const stored = inOrder(parts);
  const specs: SpecResult[] = [];
  const folders = foldersFor(stored);
  const taken = parts.find(({ folder }) => folders.some((name) => join(out, name) === folder));
  if (taken) throw new Error(`${taken.name} is to be merged, and would be written into. Name another --out.`);
  const { imagePaths } = loadRenderer();
  const files = stored.flatMap((spec, at) =>
    [REPORT_FILE, ...imagePaths(spec)].map((path) => join(folders[at]!, path)),
  );
  // Shards run side by side, so the suite took as long as the slowest.
  const ms = Math.max(0, ...parts.map(({ run }) => run.ms));
  return inOutputFolder(
    out,
    [RESULT_FILE, ...files.filter((file) => isInside(out, join(out, file)))],
    async (folder) => {
      for (const [at, spec] of stored.entries()) specs.push(await carry(spec, parts, join(folder, folders[at]!)));
      return writeRunReport(summariseRun(specs, { ms, error: problems.join('\n') || undefined }), folder);
    },
  );
}

/**
 * Makes one verdict and one report of several output folders. It doesn't throw: when a shard is missing, doubled
 * or from another commit, the verdict is ERROR and `error` says why.
 */
export async function mergeRuns(folders: string[], options: MergeOptions = {}): Promise<RunResult> {
  const cwd = resolve(options.cwd ?? '.');
  const run = await merge(folders, cwd, resolve(cwd, options.out ?? DEFAULT_OUT), options.junit).catch(
    (error: unknown) => failedRun(messageOf(error)),
  );
  return withJunit(run, options);
}
