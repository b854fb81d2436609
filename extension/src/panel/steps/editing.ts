// The context through which the rows of a recording edit it.
import type { StepInput } from '@witness/shared-schema';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Edit, StepAddress } from '../../recording/edits.ts';
import type { Recording } from '../../recording/model.ts';

/** What the rows of a recording can ask for. */
export interface Editing {
  recording: Recording;
  /** With `done`, a toast says that and offers to undo it. */
  edit: (edit: Edit, done?: string) => void;
  /** The step whose editor is open. */
  opened?: StepAddress;
  open: (at?: StepAddress) => void;
  /** Outlines a step's element in the page. */
  point: (step?: StepInput) => void;
  /** Starts the picker, for a check after this entry. */
  pick: (entry: number) => void;
}

export const EditingContext = createContext<Editing | undefined>(undefined);

export const useEditing = (): Editing => useContext(EditingContext)!;
