// Keeps a recording's uploads within what a spec may hold.
import { LIMITS, type StepInput } from '@witness/shared-schema';
import type { Entry, Recording } from './model.ts';

/** Leaves a quarter of a spec's size for its steps. */
const MOST_EMBEDDED_BYTES = LIMITS.bytes * 0.75;

const embeddedIn = (step: StepInput): number =>
  step.action === 'upload'
    ? step.files.reduce((sum, file) => sum + (typeof file === 'string' ? 0 : JSON.stringify(file).length), 0)
    : 0;

/** An upload whose files no longer fit names them by path, as it does a file that is too large by itself. */
export function fitUpload({ entries }: Recording, entry: Entry): Entry {
  const { step } = entry;
  if (step.action !== 'upload') return entry;
  const others = entries.reduce((sum, other) => sum + (other.id === entry.id ? 0 : embeddedIn(other.step)), 0);
  if (others + embeddedIn(step) <= MOST_EMBEDDED_BYTES) return entry;
  const files = step.files.map((file) => (typeof file === 'string' ? file : `fixtures/${file.name}`));
  const message =
    'The spec has no room for more files. Put those of this upload in fixtures/, under the folder from which you run Witness.';
  return { ...entry, step: { ...step, files }, warnings: [...entry.warnings, { kind: 'unreplayable', message }] };
}
