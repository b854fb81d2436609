// Rewrites the paths by which a spec names other specs, for the file that it is about to be written to.
import { dirname, relative, resolve } from 'node:path';
import type { SpecInput } from '@witness/shared-schema';
import { withSlashes } from '../support/paths.ts';

/** A call or a flag gives these paths from the working folder, and a spec's file has them from its own. */
export function writtenAt(file: string, spec: SpecInput, cwd = '.'): SpecInput {
  const moved = (path: string): string => withSlashes(relative(dirname(resolve(cwd, file)), resolve(cwd, path)));
  const steps = spec.steps.map((step) => {
    if (step.action === 'include') return { ...step, spec: moved(step.spec) };
    return step.action === 'switch_role' ? { ...step, setup: moved(step.setup) } : step;
  });
  return { ...spec, setup: spec.setup && moved(spec.setup), steps };
}
