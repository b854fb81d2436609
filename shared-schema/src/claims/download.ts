// Chooses the check of a download: its name, its format, and what it shares with the page or the recording.
import { type Circumstances, generalize, isVolatile } from '../evidence/volatile.ts';
import type { Mask } from '../secrets/mask.ts';
import { type DownloadCheck, faultInFile, type FileFormat, readFile } from './file-content.ts';

/** A file that a gesture downloaded. It may hold secrets, so it is kept in memory only. */
export interface DownloadEvidence {
  name?: string;
  /** Absent where the file could not be read, or is larger than `LARGEST_FILE_READ`. */
  text?: string;
  /** The page's text at the time. */
  shown?: string;
}

/** In bytes. A larger file is checked by its name and format alone. */
export const LARGEST_FILE_READ = 2_000_000;

/** Enough to tell this file from a wrong one, on a line that can still be read. */
const MOST_NAMES = 12;
const MOST_VALUES = 3;
const LONGEST_VALUE = 60;
const VALUES_CONSIDERED = 500;
const FORMATS = new Map<string | undefined, FileFormat>(
  Object.entries({
    csv: 'csv',
    tsv: 'csv',
    json: 'json',
    pdf: 'pdf',
    png: 'png',
    zip: 'zip',
    xlsx: 'zip',
    docx: 'zip',
  } as const),
);

export function claimDownload(
  { name, text, shown = '' }: DownloadEvidence,
  circumstances: Circumstances,
  mask: Mask,
): DownloadCheck {
  const format = FORMATS.get(/\.(\w+)$/.exec(name ?? '')?.[1]?.toLowerCase());
  const named: DownloadCheck = {
    action: 'expect_download',
    // The browser adds an extension to a name that has none.
    name: name?.includes('.') ? mask(generalize(name.replace(/[/:]/g, '_'), circumstances)) : undefined,
    reason: 'the file is downloaded',
  };
  if (text === undefined) return { ...named, format };

  const isSteady = (value: string): boolean =>
    /\p{L}{2}/u.test(value) &&
    value.length <= LONGEST_VALUE &&
    mask(value) === value &&
    !isVolatile(value, circumstances);
  const content = format && readFile(text, format);
  const isText = !format && !/[\0\ufffd]/.test(text);
  const all = content ? content.rows.flat() : isText ? text.split(/[\n<>]/).map((line) => line.trim()) : [];
  const steady = [...new Set(all.slice(0, VALUES_CONSIDERED))].filter(isSteady);
  const typed =
    content?.rows.length || isText
      ? circumstances.typed.filter((value) => isSteady(value) && text.includes(value))
      : [];
  const shared = [...new Set([...typed, ...steady.filter((value) => shown.includes(value))])];
  // With nothing on the page to go by, a table's first values stand for its data. Other text may be anything.
  const values = (shared.length > 0 || !content ? shared : steady).slice(0, MOST_VALUES);
  const names = content?.names.filter(isSteady).slice(0, MOST_NAMES) ?? [];
  const whole: DownloadCheck = {
    ...named,
    format,
    [format === 'json' ? 'keys' : 'columns']: names.length > 0 ? names : undefined,
    rows: content?.count || undefined,
    values: values.length > 0 ? values : undefined,
    reason: values.length > 0 || names.length > 0 ? 'the file holds the data' : named.reason,
  };
  // An untidy file, such as a table under a title, is held only to what is true of it.
  return (
    [whole, { ...whole, columns: undefined, keys: undefined }].find((check) => !faultInFile(text, check, mask)) ?? named
  );
}
