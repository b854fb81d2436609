// `--grep` and `--last-failed`: which of the suite's specs run.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readResult } from '../report/read-result.ts';
import type { LoadOutcome } from '../spec/load-spec.ts';
import { RESULT_FILE } from '../support/own-files.ts';
import type { RunOptions } from './run-options.ts';

function matching(outcomes: LoadOutcome[], grep: string): LoadOutcome[] {
  let pattern: RegExp;
  try {
    pattern = new RegExp(grep, 'i');
  } catch (cause) {
    throw new Error(`--grep takes a regular expression, and ${grep} is none. Put a \\ before a sign such as ( or *.`, {
      cause,
    });
  }
  const found = outcomes.filter(({ name, title = '' }) => pattern.test(name) || pattern.test(title));
  if (found.length > 0) return found;
  throw new Error(`No spec's title or path matches --grep ${grep}.`);
}

/** With nothing that failed, all run: a run of no specs has no verdict. */
function failedLast(outcomes: LoadOutcome[], out: string, cwd: string): LoadOutcome[] {
  const { specs = [] } = existsSync(join(out, RESULT_FILE)) ? readResult(out, cwd).run : {};
  const failed = new Set(specs.flatMap(({ name, verdict }) => (verdict === 'PASS' ? [] : name)));
  const found = outcomes.filter(({ name }) => failed.has(name));
  return found.length > 0 ? found : outcomes;
}

export function selectSpecs(
  all: LoadOutcome[],
  out: string,
  { grep, lastFailed, cwd = '.' }: RunOptions,
): LoadOutcome[] {
  const outcomes = grep === undefined ? all : matching(all, grep);
  return lastFailed ? failedLast(outcomes, out, cwd) : outcomes;
}
