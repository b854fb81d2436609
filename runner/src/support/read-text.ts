// Reads users' text files.
import { readFileSync, statSync } from 'node:fs';
import { formatPlace, LIMITS, positionFinder, TOO_LARGE } from '@witness/shared-schema';
import { describeFileError } from './errors.ts';

export function encodingOf(bytes: Buffer): string {
  // Windows PowerShell's `>` writes UTF-16. Without a byte-order mark, the zero half of an ASCII character tells.
  if ((bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] !== 0 && bytes[1] === 0)) return 'utf-16le';
  if ((bytes[0] === 0xfe && bytes[1] === 0xff) || (bytes[0] === 0 && bytes[1] !== 0)) return 'utf-16be';
  return 'utf-8';
}

/** UTF-8 or UTF-16, with or without a byte-order mark. Any other encoding would be a guess, so it is refused. */
export function decodeText(bytes: Buffer, name: string): string {
  const encoding = encodingOf(bytes);
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const damaged = new TextDecoder(encoding).decode(bytes);
    const place = formatPlace({ file: name, ...positionFinder(damaged)(damaged.indexOf('\ufffd')) });
    throw new Error(`${place}  This character is not ${encoding.toUpperCase()}. Save the file as UTF-8.`);
  }
  if (text.includes('\0')) throw new Error(`${name} is not UTF-8 or UTF-16 text. Save it as UTF-8.`);
  return text;
}

/** Throws one sentence that calls the file `name`. */
export function readBytes(file: string, name: string): Buffer {
  let refusal: string;
  try {
    const stats = statSync(file);
    if (stats.isFile() && stats.size <= LIMITS.bytes) return readFileSync(file);
    refusal = stats.isFile() ? TOO_LARGE : `It is ${stats.isDirectory() ? 'a folder' : 'not a plain file'}.`;
  } catch (error) {
    refusal = describeFileError(error);
  }
  throw new Error(`Can't read ${name}. ${refusal}`);
}
