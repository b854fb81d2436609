// Reads a downloaded file by its format, and compares it with what an `expect_download` asks for.
import { dsvFormat } from 'd3-dsv';
import { quote as inQuotes } from '../actions/phrases.ts';
import type { StepInput } from '../actions/table.ts';
import type { Mask } from '../secrets/mask.ts';
import { flatten, isObject, readJson } from './request-body.ts';

export type DownloadCheck = StepInput<'expect_download'>;
export type FileFormat = NonNullable<DownloadCheck['format']>;

export interface FileContent {
  /** A table's header, or the keys of a JSON file's records. */
  names: string[];
  /** The values of each row or record. */
  rows: string[][];
  /** How many rows there are; undefined for JSON without a list. */
  count?: number;
}

/** How a file begins when it is read as UTF-8. */
export const SIGNATURES = { pdf: /^%PDF-/, zip: /^PK/, png: /^.PNG/ };
/** What a script writes in place of a value that it doesn't have. */
export const BROKEN_VALUE = /^(undefined|NaN|Invalid Date)$|\[object Object\]/;
const NAMES_LISTED = 12;
/** Far more than is quoted, so that a secret at the start is masked whole. */
const START_SHOWN = 5000;

function readTable(text: string): FileContent | undefined {
  // A server's error page, under the file's name.
  if (/^\s*(<!doctype|<html|$)/i.test(text)) return undefined;
  const [header = ''] = text.split('\n', 1);
  const [delimiter] = [',', ';', '\t'].toSorted((one, other) => header.split(other).length - header.split(one).length);
  const [names = [], ...rows] = dsvFormat(delimiter!)
    .parseRows(text)
    .filter((row) => row.join('') !== '');
  return { names, rows, count: rows.length };
}

function readRecords(text: string): FileContent | undefined {
  const json = readJson(text);
  if (json === undefined) return undefined;
  const lists = [json, ...(isObject(json) && !Array.isArray(json) ? Object.values(json) : [])].filter(Array.isArray);
  const [list] = lists.toSorted((one, other) => other.length - one.length);
  const rows = (list?.length ? list : [json]).map((record) => flatten(record).map(([, value]) => value));
  return { names: [...new Set(flatten(json).map(([name]) => name.replace(/^\[\]\./, '')))], rows, count: list?.length };
}

/** Undefined when the text is not of that format. */
export function readFile(text: string, format: FileFormat): FileContent | undefined {
  if (format === 'csv') return readTable(text);
  if (format === 'json') return readRecords(text);
  return SIGNATURES[format].test(text) ? { names: [], rows: [] } : undefined;
}

/** What is wrong with a file's content, as the end of a sentence about the file. Undefined if nothing is. */
export function faultInFile(
  text: string,
  { format, columns, keys, rows, values = [] }: DownloadCheck,
  mask: Mask,
): string | undefined {
  const quote = (part: string): string => inQuotes(mask(part));
  const read = format ?? (keys ? 'json' : columns || rows !== undefined ? 'csv' : undefined);
  const content = read && readFile(text, read);
  if (read && !content)
    return text.trim()
      ? `it is not ${read.toUpperCase()}: it begins ${quote(text.slice(0, START_SHOWN))}`
      : 'it is empty';
  const { names = [], count = 0 } = content ?? {};
  const cells = content?.rows.flat() ?? [];
  const lost = (columns ?? keys)?.find((name) => !names.includes(name));
  if (lost !== undefined) {
    const present = names.slice(0, NAMES_LISTED).map(quote).join(', ') || 'none';
    return `it has no ${columns ? 'column' : 'key'} ${quote(lost)}. It has ${present}`;
  }
  if (rows !== undefined && count < rows) return `it has ${count} ${count === 1 ? 'row' : 'rows'}, not ${rows} or more`;
  const ragged = columns ? content!.rows.findIndex((row) => row.length !== names.length) : -1;
  if (ragged >= 0)
    return `its row ${ragged + 1} has ${content!.rows[ragged]!.length} cells, and its header ${names.length}`;
  const broken = columns || keys ? cells.find((cell) => BROKEN_VALUE.test(cell)) : undefined;
  if (broken !== undefined) return `it holds ${quote(broken)} in place of a value`;
  const missing = values.find((value) => !text.includes(value) && !cells.includes(value));
  return missing === undefined ? undefined : `it lacks ${quote(missing)}`;
}
