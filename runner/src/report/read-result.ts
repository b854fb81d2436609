// Reads and validates a stored result.json.
import { readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { RESULT_VERSION, type RunResult, runResultSchema } from '@witness/shared-schema';
import { describeFileError } from '../support/errors.ts';
import { displayPath, isInside, withSlashes } from '../support/paths.ts';
import { REPORT_FILE, RESULT_FILE } from './html.ts';

export interface StoredRun {
  /** Absolute. */
  folder: string;
  /** The folder, as messages name it. */
  name: string;
  /** With the reports' paths as they are on this machine. */
  run: RunResult;
}

/** An output folder may come from anyone's pull request, so neither a path nor a link may lead out of it. */
export function isFileWithin(folder: string, file: string): boolean {
  try {
    return isInside(realpathSync(folder), realpathSync(file)) && statSync(file).isFile();
  } catch {
    return false;
  }
}

function parseResult(text: string, name: string): RunResult {
  let value: { version?: unknown } | null;
  try {
    value = JSON.parse(text);
  } catch {
    throw new Error(`${name} is not JSON. It may have been cut short; fetch it again.`);
  }
  const { data, error } = runResultSchema.safeParse(value);
  if (data) return data;
  if (typeof value?.version === 'number' && value.version > RESULT_VERSION && 'verdict' in value) {
    throw new Error(`${name} was written by a newer Witness. Update Witness.`);
  }
  const field = error.issues[0]?.path.join('.');
  throw new Error(`${name} is not the result of a Witness run${field ? ` (see its "${field}")` : ''}.`);
}

/** The paths in a result are those of the machine that ran it, whatever its system. */
function relocated(run: RunResult, folder: string): RunResult {
  const here = (report: string | null): string | null => {
    if (report === null) return null;
    const subfolder = report === run.report ? '' : (withSlashes(report).split('/').at(-2) ?? '');
    const path = join(folder, subfolder, REPORT_FILE);
    return isInside(folder, path) ? path : null;
  };
  return { ...run, report: here(run.report), specs: run.specs.map((spec) => ({ ...spec, report: here(spec.report) })) };
}

/** Reads an output folder's result, or a result file. Throws with what is wrong. */
export function readResult(path: string, cwd: string): StoredRun {
  const given = resolve(cwd, path);
  let file = given;
  let text: string;
  try {
    if (statSync(given).isDirectory()) file = join(given, RESULT_FILE);
    text = readFileSync(file, 'utf8');
  } catch (error) {
    const message = `Can't read ${displayPath(file, cwd)}. ${describeFileError(error)} Name the output folder of a run.`;
    throw new Error(message, { cause: error });
  }
  const folder = dirname(file);
  return { folder, name: displayPath(folder, cwd), run: relocated(parseResult(text, displayPath(file, cwd)), folder) };
}
