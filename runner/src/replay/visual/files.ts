import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { ResultImage } from '@witness/shared-schema';
import { writeWhole } from '../../support/write-file.ts';
import type { StepRun } from '../step-run.ts';

/** In characters, of up to four bytes each; file systems allow 255 bytes. */
const LONGEST_NAME = 50;
const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** A picture's name as one safe part of a path. Letters of any script stay; a name that had to change gets a hash. */
export function fileNameOf(name: string | undefined, index: number): string {
  if (name === undefined) return `step-${index + 1}`;
  const whole = name.normalize('NFC');
  const kept = whole.replace(/[^\p{L}\p{N}\p{M} ._-]+|^[. ]+|[. ]+$/gu, '-').replace(RESERVED_ON_WINDOWS, '_$&');
  const safe = Array.from(kept).slice(0, LONGEST_NAME).join('');
  return safe === whole ? safe : `${safe}-${createHash('sha256').update(whole).digest('hex').slice(0, 8)}`;
}

/** Writes a picture into the spec's output folder, and adds it to the step's result. */
export function keepImage(run: StepRun, image: ResultImage, content: Buffer): void {
  const { outDir, hooks } = run.session.setup.options;
  if (hooks?.screenshots === false) return;
  writeWhole(join(outDir, image.path), content);
  run.images.push(image);
}
