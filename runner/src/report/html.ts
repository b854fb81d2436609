// Writes report.html and result.json.
import { readFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import type { RunResult, SpecResult } from '@witness/shared-schema';
import { loadBundle } from '../browser/code-cache.ts';
import { isInside, withSlashes } from '../support/paths.ts';
import { mayReplace, REPORT_FILE, RESULT_FILE, writeOutput } from '../support/own-files.ts';
import { renameFile } from '../support/write-file.ts';
import { isLocked } from '../support/folder-lock.ts';

type Renderer = typeof import('@witness/report-ui');

export { REPORT_FILE, RESULT_FILE };
/** Past this much, pictures are linked and not embedded, so that the report still opens quickly. */
const MOST_EMBEDDED_BYTES = 24 * 1024 * 1024;

export const loadRenderer = (): Renderer => loadBundle('report.cjs');

/** The pictures as data URIs, by path. */
export function embedImages(paths: string[], folder: string): Record<string, string> {
  const images: Record<string, string> = {};
  let room = MOST_EMBEDDED_BYTES;
  for (const path of paths) {
    // A result may come from another machine, and must not pull in whatever file it names.
    if (!path.endsWith('.png') || !isInside(folder, resolve(folder, path))) continue;
    try {
      const bytes = readFileSync(resolve(folder, path));
      if (bytes.length > room) continue;
      room -= bytes.length;
      images[path] = `data:image/png;base64,${bytes.toString('base64')}`;
    } catch {
      // The report links to a picture that it couldn't read.
    }
  }
  return images;
}

/** Writes `<folder>/report.html`, with the pictures in it, and gives the result with `report` set. */
export async function writeSpecReport(
  result: SpecResult,
  folder: string,
  { inSuite = false } = {},
): Promise<SpecResult> {
  const { imagePaths, renderSpecReport } = loadRenderer();
  const report = join(folder, REPORT_FILE);
  const index = inSuite ? `../${REPORT_FILE}` : undefined;
  writeOutput(report, renderSpecReport(result, { images: embedImages(imagePaths(result), folder), index }));
  return { ...result, report };
}

export const writeResult = (run: RunResult, out: string): void =>
  writeOutput(join(out, RESULT_FILE), `${JSON.stringify(run)}\n`);

/** So that `badge`, `comment` and `merge` don't take an earlier run's PASS for the verdict of one that never began. */
export function supersedeResult(run: RunResult, out: string, isClaimed = false): void {
  const file = join(out, RESULT_FILE);
  try {
    if ((!isClaimed && isLocked(out)) || !mayReplace(file, 'result')) return;
    const { report } = JSON.parse(readFileSync(file, 'utf8')) as RunResult;
    if (report && mayReplace(`${file}.old`, 'result')) renameFile(file, `${file}.old`);
    writeResult(run, out);
  } catch {
    // There is none, or it is not Witness's to replace.
  }
}

/** Writes `<out>/result.json` and, unless a lone spec's report stands there, the index `<out>/report.html`. */
export async function writeRunReport(run: RunResult, out: string): Promise<RunResult> {
  const report = join(out, REPORT_FILE);
  if (!run.specs.some((spec) => spec.report === report)) {
    const links = run.specs.map((spec) => spec.report && withSlashes(relative(dirname(report), spec.report)));
    writeOutput(report, loadRenderer().renderSuiteReport(run, { links }));
  }
  const written = { ...run, report };
  writeResult(written, out);
  return written;
}
