// File names for screenshots and baselines.
import { createHash } from 'node:crypto';
import { RESERVED_ON_WINDOWS } from '../support/paths.ts';

/** In characters, of up to four bytes each; file systems allow 255 bytes. */
const LONGEST_NAME = 50;

/** A picture's name as one safe part of a path. Letters of any script stay; a name that had to change gets a hash. */
export function fileNameOf(name: string | undefined, index: number): string {
  if (name === undefined) return `step-${index + 1}`;
  const whole = name.normalize('NFC');
  const kept = whole.replace(/[^\p{L}\p{N}\p{M} ._-]+|^[. ]+|[. ]+$/gu, '-').replace(RESERVED_ON_WINDOWS, '_$&');
  const safe = Array.from(kept).slice(0, LONGEST_NAME).join('');
  return safe === whole ? safe : `${safe}-${createHash('sha256').update(whole).digest('hex').slice(0, 8)}`;
}
