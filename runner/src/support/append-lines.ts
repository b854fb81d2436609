// Adds lines to a user's text file, and changes nothing that it holds.
import { isUtf8 } from 'node:buffer';
import { appendFileSync, existsSync } from 'node:fs';
import { basename } from 'node:path';
import { describeFileError } from './errors.ts';
import { readBytes } from './read-text.ts';

/** Adds those that it lacks, with its own line breaks, and gives them. `mode` is for a file that is new. */
export function appendLines(file: string, lines: string[], mode?: number): string[] {
  const name = basename(file);
  const bytes = existsSync(file) ? readBytes(file, name) : Buffer.of();
  if (!isUtf8(bytes) || bytes.includes(0))
    throw new Error(`${name} is not UTF-8, so nothing was added. Save it as UTF-8.`);
  const text = bytes.toString();
  const present = text.split('\n').map((line) => line.trim());
  const added = lines.filter((line) => !present.includes(line));
  const lineBreak = text.includes('\r\n') ? '\r\n' : '\n';
  const ending = /[^\n]$/.test(text) ? [''] : [];
  try {
    if (added.length > 0) appendFileSync(file, [...ending, ...added, ''].join(lineBreak), { mode });
  } catch (cause) {
    throw new Error(`Can't write ${name}. ${describeFileError(cause)}`, { cause });
  }
  return added;
}
