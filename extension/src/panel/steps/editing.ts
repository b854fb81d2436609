// The context through which the rows of a recording edit it.
import type { StepInput } from '@witness/shared-schema';
import { createContext, type RefObject } from 'preact';
import { useContext } from 'preact/hooks';
import type { Edit, StepAddress } from '../../recording/edits.ts';
import type { Recording } from '../../recording/model.ts';
import type { Replaying } from '../replay/use-replay.ts';

/** What the rows of a recording can ask for. */
export interface Editing {
  recording: Recording;
  /** It is being recorded in this browser. */
  isLive: boolean;
  /** With `done`, a toast says that and offers to undo it. Gives whether it was made. */
  edit: (edit: Edit, done?: string) => Promise<boolean>;
  /** The open form's way to save itself. It gives false if the form has a problem, and shows that. */
  saveForm: RefObject<(() => Promise<boolean>) | undefined>;
  /** Wraps an action that leaves the open form, so that the form is saved first. */
  afterSaving: (action: () => unknown) => () => void;
  /** The spec's steps, and their numbers, by `addressKey`. */
  steps: Map<string, StepInput>;
  numbers: Map<string, number>;
  replay: Replaying;
  /** The step whose editor is open. */
  opened?: StepAddress;
  /** Saves the open form first. */
  open: (at?: StepAddress) => void;
  close: () => void;
  /** Outlines a step's element in the page. */
  point: (step?: StepInput) => void;
  /** Starts the picker, for a check after this entry. */
  pick: (entry: number) => void;
  /** Starts the picker, for another element of this step. */
  pickAgain: (at: StepAddress, step: StepInput) => void;
}

export const EditingContext = createContext<Editing | undefined>(undefined);

export const useEditing = (): Editing => useContext(EditingContext)!;
