// Gathers what the Action uploads. The output folder may also hold the user's files, which are not to be shared.
import { cpSync, statSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import type { RunResult } from '@witness/shared-schema';
import { globSync } from 'tinyglobby';
import { isFileWithin } from '../../report/read-result.ts';
import { listedFiles, mayReplace, RESULT_FILE } from '../../support/own-files.ts';

/** Copies the run's reports, result, pictures and traces into `to`, and its JUnit file if that is with them. */
export function copyOwnFiles(run: RunResult & { report: string }, to: string): void {
  const folder = dirname(run.report);
  const junit = globSync(['*.xml', '*/*.xml'], { cwd: folder, absolute: true }).filter(
    (file) => statSync(file).size > 0 && mayReplace(file, 'JUnit file'),
  );
  const reports = [run, ...run.specs].flatMap(({ report }) => report ?? []);
  for (const file of new Set([...reports, join(folder, RESULT_FILE), ...junit, ...listedFiles(folder)])) {
    if (isFileWithin(folder, file)) cpSync(file, join(to, relative(folder, file)));
  }
}

/** upload-artifact refuses any other server from v4 on. The Action can't fall back on v3: github.com fails a job that names it. */
export function takesArtifacts(serverUrl = 'https://github.com'): boolean {
  return /^github\.com$|\.ghe\.com$/.test(new URL(serverUrl).hostname);
}
