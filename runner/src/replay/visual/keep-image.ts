// Saves a step's picture.
import { join } from 'node:path';
import type { ResultImage } from '@witness/shared-schema';
import { writeOutput } from '../../support/own-files.ts';
import type { StepRun } from '../step-run.ts';

/** Writes a picture into the spec's output folder, and adds it to the step's result. */
export function keepImage(run: StepRun, image: ResultImage, content: Buffer): void {
  const { outDir, hooks } = run.session.setup.options;
  if (hooks?.screenshots === false) return;
  writeOutput(join(outDir, image.path), content);
  run.images.push(image);
}
