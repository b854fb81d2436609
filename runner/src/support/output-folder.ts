// Gives a run an output folder that no other run writes to, and in which none of the user's files is in the way.
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describeFileError } from './errors.ts';
import { isLocked, lockFolder } from './folder-lock.ts';
import { refuseForeignOutput, renewList, REPORT_FILE } from './own-files.ts';
import { makeFolder, prepareOutput } from './write-file.ts';

export const BASELINES = 'baselines';
const RUNS_KEPT = 100;
const RUN_NAME = /^\d{8}T\d{9}-\w{6}$/;
/** The pictures that may come with a report, by their subfolder. */
const PICTURES = {
  steps: /^(failure|film)-\d+\.png$/,
  diffs: /-(baseline|actual|diff)\.png$/,
  findings: /^\d+\.png$/,
  breaks: /^\d+-(before|after)\.png$/,
};

interface OutputFolder {
  path: string;
  release(): void;
}

const namesIn = (folder: string): string[] =>
  existsSync(folder) && statSync(folder).isDirectory() ? readdirSync(folder) : [];

/** A new folder in `<out>/<group>`, where the latest runs are kept. */
export function newRunFolder(out: string, group: 'calls' | 'runs'): string {
  const parent = join(out, group);
  try {
    makeFolder(parent);
    const earlier = readdirSync(parent).filter((name) => RUN_NAME.test(name));
    for (const name of earlier.sort().slice(0, 1 - RUNS_KEPT)) {
      if (!isLocked(join(parent, name))) rmSync(join(parent, name), { recursive: true, force: true });
    }
    const folder = mkdtempSync(join(parent, `${new Date().toISOString().replace(/[^\dT]/g, '')}-`));
    // Baselines in the output folder, or in a spec's folder there, count for every run.
    for (const name of ['.', ...readdirSync(out)]) {
      const from = join(out, name, BASELINES);
      if (existsSync(from)) cpSync(from, join(folder, name, BASELINES), { recursive: true });
    }
    return folder;
  } catch (error) {
    const message = `Can't write to the output folder ${out}. ${describeFileError(error)} Name another with --out.`;
    throw new Error(message, { cause: error });
  }
}

const picturesBeside = (report: string): string[] =>
  Object.entries(PICTURES).flatMap(([subfolder, pattern]) => {
    const folder = join(dirname(report), subfolder);
    return namesIn(folder).flatMap((name) => (pattern.test(name) ? join(folder, name) : []));
  });

/**
 * Takes `out`, or a new folder in it while another run has it. `files` are the paths in it that the run may write,
 * besides report.html and the pictures of each report. Throws if one of them is not Witness's to replace.
 */
function claimFolder(out: string, files: string[]): OutputFolder {
  prepareOutput(out);
  const release = lockFolder(out);
  if (!release) return claimFolder(newRunFolder(out, 'runs'), files);
  try {
    checkFolder(out, files);
    renewList(out);
  } catch (error) {
    release();
    throw error;
  }
  return { path: out, release };
}

export function checkFolder(out: string, files: string[]): void {
  const paths = [REPORT_FILE, ...files].map((file) => join(out, file));
  const pictures = paths.filter((path) => path.endsWith(REPORT_FILE)).flatMap(picturesBeside);
  for (const path of [...paths, ...pictures]) refuseForeignOutput(path, out);
}

/** Does the work in a claimed folder. */
export async function inOutputFolder<Value>(
  out: string,
  files: string[],
  work: (folder: string) => Promise<Value>,
): Promise<Value> {
  const { path, release } = claimFolder(out, files);
  try {
    return await work(path);
  } finally {
    release();
  }
}
