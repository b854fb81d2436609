// Sends edits to the service worker, and has it undo and redo them.
import { useContext, useRef } from 'preact/hooks';
import { type Edited, nextRedo, nextUndo } from '../../recording/history.ts';
import { ask } from '../commands.ts';
import { Say, useAttempt } from '../toast.tsx';
import type { Editing } from './editing.ts';

/** `what` names the change that `run` would undo or redo. */
export interface Reversal {
  what: string;
  run: () => void;
}

interface Edits {
  edit: Editing['edit'];
  /** Waits for the edits that have been sent. */
  whenStored: () => Promise<unknown>;
  undo?: Reversal;
  redo?: Reversal;
}

export function useUndo(edited: Edited, isLive: boolean): Edits {
  const say = useContext(Say);
  const attempt = useAttempt();
  const lastEdit = useRef(Promise.resolve(true));
  const recordingId = edited.recording.id;

  const edit: Editing['edit'] = (change, done) =>
    (lastEdit.current = attempt(async () => {
      await ask({ command: 'edit', recordingId, edit: change });
      say(done ? { text: done, undo: () => ask({ command: 'undo', recordingId, isLive: false }) } : undefined);
    }));
  const reversal = (command: 'undo' | 'redo', what: string, text: string): Reversal => ({
    what,
    run: () => void attempt(() => ask({ command, recordingId, isLive }).then(() => say({ text }))),
  });

  const [undo, redo] = [nextUndo(edited, isLive)?.what, nextRedo(edited)?.what];
  const aside = isLive ? ' The app itself is not changed back.' : '';
  return {
    edit,
    whenStored: () => lastEdit.current,
    undo: undo === undefined ? undefined : reversal('undo', undo, `Undid ${undo}.${aside}`),
    redo: redo === undefined ? undefined : reversal('redo', redo, `Redid ${redo}.`),
  };
}
