// The context through which the rows of a recording edit it.
import type { StepInput } from '@witness/shared-schema';
import { createContext, type RefObject } from 'preact';
import { useContext } from 'preact/hooks';
import type { Edit, StepAddress } from '../../recording/edits.ts';
import type { Recording } from '../../recording/model.ts';

/** What the rows of a recording can ask for. */
export interface Editing {
  recording: Recording;
  /** With `done`, a toast says that and offers to undo it. Gives whether it was made. */
  edit: (edit: Edit, done?: string) => Promise<boolean>;
  /** The open form's way to save itself. It gives false if the form has a problem, and shows that. */
  saveForm: RefObject<(() => Promise<boolean>) | undefined>;
  /** Wraps an action that leaves the open form, so that the form is saved first. */
  afterSaving: (action: () => unknown) => () => void;
  /** By `addressKey`. */
  numbers: Map<string, number>;
  /** The step whose editor is open. */
  opened?: StepAddress;
  /** Saves the open form first. */
  open: (at?: StepAddress) => void;
  close: () => void;
  /** Outlines a step's element in the page. */
  point: (step?: StepInput) => void;
  /** Starts the picker, for a check after this entry. */
  pick: (entry: number) => void;
}

export const EditingContext = createContext<Editing | undefined>(undefined);

export const useEditing = (): Editing => useContext(EditingContext)!;
