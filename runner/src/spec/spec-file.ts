// Saves edits to a spec file without losing a concurrent change.
import { chmodSync, realpathSync, statSync } from 'node:fs';
import { formatNotice, parseSpec } from '@witness/shared-schema';
import { decodeText, readBytes } from '../support/read-text.ts';
import { writeAtomically } from '../support/write-file.ts';
import { editAndMigrate, type SpecEdit } from './edit-spec.ts';

export interface SpecFile {
  text: string;
  /** Writes the edited text as UTF-8, whole or not at all. Refuses if the file has changed, or would not be a valid spec. */
  save(edits: SpecEdit[]): void;
}

/** Open it before the work that leads to the edits, so that a change made meanwhile is never written over. */
export function openSpecFile(file: string, name = file): SpecFile {
  const bytes = readBytes(file, name);
  const text = decodeText(bytes, name);
  return {
    text,
    save(edits) {
      if (edits.length === 0) return;
      const edited = editAndMigrate(text, edits);
      const [fault] = parseSpec(edited, { file: name, included: true }).errors;
      if (fault) throw new Error(`${name} was left as it is, since the edit would spoil it: ${formatNotice(fault)}`);
      if (!readBytes(file, name).equals(bytes)) {
        throw new Error(`${name} changed while Witness ran, so it was left as it is. Run the command again.`);
      }
      const real = realpathSync(file);
      const { mode } = statSync(real);
      writeAtomically(real, edited);
      chmodSync(real, mode);
    },
  };
}
