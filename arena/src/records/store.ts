// Writes and reads record files.
import { randomUUID } from 'node:crypto';
import { linkSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { globSync } from 'tinyglobby';
import { type ArenaRecord, submissionKey, RECORD_VERSION, recordSchema } from './record.ts';

export const RESULTS_FOLDER = fileURLToPath(new URL('../../results', import.meta.url));
const MAX_SLUG_LENGTH = 60;
const KEY_DIGITS = 6;

export type Stored = { file: string; record: ArenaRecord } | { file: string; record?: undefined; problem: string };

/** A name that is safe as a folder on any system, and in a URL. */
const slugOf = (name: string): string =>
  name
    .toLowerCase()
    .replace(/[^a-z\d.]+/g, '-')
    .slice(0, MAX_SLUG_LENGTH)
    .replace(/^[.-]+|[.-]+$/g, '') || 'unnamed';

/** The digits keep apart agents whose names make the same slug. */
function submissionFolder(root: string, submission: Pick<ArenaRecord, 'submitter' | 'agent'>): string {
  const { label, mode } = submission.agent;
  const digits = submissionKey(submission).slice(0, KEY_DIGITS);
  return join(root, slugOf(submission.submitter), `${slugOf(label)}-${mode}-${digits}`);
}

/** Stores a record under the next free number. A link is made whole or not at all, and never replaces a file. */
export function storeRecord(root: string, record: ArenaRecord): string {
  const folder = submissionFolder(root, record);
  const draft = join(folder, `.${randomUUID()}.tmp`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(draft, `${JSON.stringify(record, null, 2)}\n`);
  for (let number = 1; ; number++) {
    const file = join(folder, `${record.task.id}-${number}.json`);
    try {
      linkSync(draft, file);
    } catch (cause) {
      if ((cause as NodeJS.ErrnoException).code === 'EEXIST') continue;
      throw new Error(`${file} could not be made. The record is in ${draft}: rename it.`, { cause });
    }
    rmSync(draft);
    return file;
  }
}

function readRecord(file: string): Stored {
  let value: { version?: unknown } | null;
  try {
    value = JSON.parse(readFileSync(file, 'utf8'));
  } catch {
    return { file, problem: 'It could not be read as JSON.' };
  }
  if (typeof value?.version === 'number' && value.version > RECORD_VERSION) {
    const problem = `Its format is version ${value.version}, and this arena reads ${RECORD_VERSION}. Update it.`;
    return { file, problem };
  }
  const { data, error } = recordSchema.safeParse(value);
  if (data) return { file, record: data };
  const [issue] = error.issues;
  return { file, problem: `It is not a record: ${issue?.path.join('.') || 'the top level'}: ${issue?.message}.` };
}

/** The records in these files, and anywhere under these folders. */
export function readRecords(paths: string[]): Stored[] {
  const files = paths.flatMap((path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new Error(`There is no file or folder ${path}.`);
    return stats.isDirectory() ? globSync('**/*.json', { cwd: path, absolute: true }) : path;
  });
  return [...new Set(files.map((file) => resolve(file)))]
    .toSorted((one, other) => one.localeCompare(other, 'en', { numeric: true }))
    .map(readRecord);
}
