import { join } from 'node:path';
import type { ResultImage } from '@witness/shared-schema';
import { writeAtomically } from '../../support/write-file.ts';
import type { StepRun } from '../step-run.ts';

/** Writes a picture into the spec's output folder, and adds it to the step's result. */
export function keepImage(run: StepRun, image: ResultImage, content: Buffer): void {
  const { outDir, hooks } = run.session.setup.options;
  if (hooks?.screenshots === false) return;
  writeAtomically(join(outDir, image.path), content);
  run.images.push(image);
}
