// Accepts another run's screenshots as the new baselines.
import { refuseTooLarge, sizeOfPng } from './size-limit.ts';
import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { fileUnder } from '../../spec/address.ts';
import { writeAtomically } from '../../support/write-file.ts';
import { BASELINE_VERSION, stamped, stampOf } from './stamp.ts';

/** An artifact may come from anyone's pull request, so it can name only a baseline beside a spec of this project. */
const BASELINE_PATH = /^(.+)\.baselines\/(?:chromium|firefox|webkit)-[a-z\d]+\/[^/\\.][^/\\]*\.png$/;

async function specOf(baseline: string, cwd: string): Promise<string | undefined> {
  const stem = BASELINE_PATH.exec(baseline)?.[1];
  const spec = stem && [`${stem}.json`, `${stem}.jsonc`].find((file) => existsSync(resolve(cwd, file)));
  return spec && fileUnder(cwd, spec).catch(() => undefined);
}

/**
 * Makes baselines of the candidates in another run's output folder, such as a CI artifact. They keep the browser and
 * platform that took them. If any can't be placed, it throws and writes nothing. Paths are from `cwd`.
 */
export async function adoptCandidates(fromDir: string, { cwd }: { cwd: string }): Promise<{ adopted: string[] }> {
  const folder = resolve(cwd, fromDir);
  const files = await readdir(folder, { recursive: true }).catch(() => {
    throw new Error(`${fromDir} is not a folder. Unpack the artifact, and name its folder.`);
  });
  const candidates = new Map<string, Buffer>();
  for (const file of files.filter((name) => name.endsWith('-actual.png')).toSorted()) {
    const png = await readFile(join(folder, file));
    const { version, baseline } = stampOf(png);
    if (baseline === undefined) continue;
    if (version > BASELINE_VERSION) throw new Error(`${file} was written by a newer Witness. Update Witness.`);
    if (!(await specOf(baseline, cwd))) {
      throw new Error(
        `${file} is for ${baseline}, which belongs to no spec here. Run this in the folder where the specs were run.`,
      );
    }
    refuseTooLarge(file, sizeOfPng(png), 'Remove it from the folder.');
    candidates.set(baseline, png);
  }
  for (const [baseline, png] of candidates) writeAtomically(resolve(cwd, baseline), stamped(png));
  return { adopted: [...candidates.keys()] };
}
