// Reads users' text files.
import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { formatPlace, LIMITS, positionFinder, TOO_LARGE } from '@witness/shared-schema';
import { describeFileError } from './errors.ts';

/** The web's standard decoding: UTF-8, or UTF-16 where a byte-order mark says so. Throws for any other encoding. */
export function decodeText(bytes: Buffer, name: string): string {
  const text = legacyHookDecode(bytes);
  if (text.includes('\0')) throw new Error(`${name} is binary, or UTF-16 without a byte-order mark. Save it as UTF-8.`);
  const invalid = isUtf8(bytes) || getBOMEncoding(bytes)?.startsWith('utf-16') ? -1 : text.indexOf('\ufffd');
  if (invalid < 0) return text;
  const place = formatPlace({ file: name, ...positionFinder(text)(invalid) });
  throw new Error(`${place}  This character is not UTF-8. Save the file as UTF-8.`);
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
