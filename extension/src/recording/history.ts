// Undo and redo. Each reverses one edit, and leaves the rest of the recording as it is.
import { wordingOf } from '@witness/shared-schema';
import { applyEdit, type Edit, type StepAddress } from './edits.ts';
import type { Recording } from './model.ts';
import { addressKey, stepNumbersOf } from './numbering.ts';
import { applyPatch, canonical, type Patch, patchOf } from './patch.ts';

export interface Change {
  recordingId: string;
  /** Such as "deleting step 4". */
  what: string;
  /** When it was made, in ms since 1970. */
  at: number;
  undo: Patch;
  redo: Patch;
  isUndone?: boolean;
}

/** A recording, and the changes to all recordings, oldest first. */
export interface Edited {
  recording: Recording;
  history: Change[];
}

function describeEdit(recording: Recording, edit: Edit): string {
  const name = (at: StepAddress): string => {
    const number = stepNumbersOf(recording).get(addressKey(at));
    return number ? `step ${number}` : at.check === undefined ? 'a gesture' : 'a check';
  };
  switch (edit.type) {
    case 'rename':
      return 'renaming the spec';
    case 'stop-ignoring':
    case 'forget-known':
      return 'no longer excusing an error';
    case 'accept-failed-write':
      return 'accepting a failed write';
    case 'remove':
      return `deleting ${name(edit.at)}`;
    case 'move':
      return `moving ${name(edit)}`;
    case 'switch':
      return edit.on ? 'switching a check on' : `switching ${name(edit.at)} off`;
    case 'switch-closing':
      return `switching a closing check ${edit.on ? 'on' : 'off'}`;
    case 'change':
      return `editing ${name(edit.at)}`;
    case 'add-check':
      return `adding a check to ${name({ entry: edit.entry })}`;
    case 'rewrite':
      return edit.what;
  }
}

const changeOf = (before: Recording, after: Recording, what: string, at: number): Change => ({
  recordingId: before.id,
  what,
  at,
  undo: patchOf(after, before),
  redo: patchOf(before, after),
});

export function withEdit({ recording, history }: Edited, edit: Edit, at: number): Edited {
  const edited = applyEdit(recording, edit);
  if (canonical(edited) === canonical(recording)) return { recording, history };
  const kept = history.filter(({ recordingId, isUndone }) => recordingId !== recording.id || !isUndone);
  return { recording: edited, history: [...kept, changeOf(recording, edited, describeEdit(recording, edit), at)] };
}

/** The last edit or, while recording, the last gesture if that came later. */
export function nextUndo(
  { recording, history }: Edited,
  isLive: boolean,
): { what: string; change(): Change } | undefined {
  const edit = history.findLast(({ recordingId, isUndone }) => recordingId === recording.id && !isUndone);
  const gesture = recording.entries.slice(1).findLast(({ answers }) => answers === undefined);
  if (!isLive || !gesture || gesture.id <= (edit?.at ?? 0)) return edit && { what: edit.what, change: () => edit };
  const what = `the gesture “${wordingOf(gesture.step)}”`;
  const without = (): Recording => applyEdit(recording, { type: 'remove', at: { entry: gesture.id } });
  return { what, change: () => changeOf(without(), recording, what, gesture.id) };
}

export const nextRedo = ({ recording, history }: Edited): Change | undefined =>
  history.find(({ recordingId, isUndone }) => recordingId === recording.id && isUndone);

export function undone(edited: Edited, isLive: boolean): Edited {
  const change = nextUndo(edited, isLive)?.change();
  if (!change) return edited;
  const others = edited.history.filter((other) => other !== change);
  const next = nextRedo(edited);
  const history = others.toSpliced(next ? others.indexOf(next) : others.length, 0, { ...change, isUndone: true });
  return { recording: applyPatch(edited.recording, change.undo), history };
}

export function redone(edited: Edited): Edited {
  const change = nextRedo(edited);
  if (!change) return edited;
  const history = edited.history.map((other) => (other === change ? { ...change, isUndone: false } : other));
  return { recording: applyPatch(edited.recording, change.redo), history };
}
