// Sends edits to the service worker, and keeps their history for undo.
import { wordingOf } from '@witness/shared-schema';
import { useContext, useRef, useState } from 'preact/hooks';
import type { Edit } from '../../recording/edits.ts';
import type { Recording } from '../../recording/model.ts';
import { ask } from '../commands.ts';
import { Say, useAttempt } from '../toast.tsx';
import type { Editing } from './editing.ts';

const MOST_UNDOS = 100;

/** Undo takes back whichever came last: an edit, or while recording, a gesture. */
export function useUndo(recording: Recording, isLive: boolean): { edit: Editing['edit']; undo?: () => void } {
  const say = useContext(Say);
  const attempt = useAttempt();
  const history = useRef<{ earlier: Recording; at: number }[]>([]);
  const [, setDepth] = useState(0);
  const send = (edit: Edit): Promise<unknown> => ask({ command: 'edit', recordingId: recording.id, edit });

  const undoEdit = async (): Promise<void> => {
    const last = history.current.pop();
    setDepth(history.current.length);
    say();
    if (last) await send({ type: 'restore', earlier: last.earlier });
  };

  const edit: Editing['edit'] = (change, done) =>
    attempt(async () => {
      const at = Date.now();
      await send(change);
      history.current = [...history.current.slice(1 - MOST_UNDOS), { earlier: recording, at }];
      setDepth(history.current.length);
      say(done ? { text: done, undo: undoEdit } : undefined);
    });

  const gesture = recording.entries.slice(1).findLast(({ answers }) => answers === undefined);
  const lastEdit = history.current.at(-1);
  if (isLive && gesture && gesture.id > (lastEdit?.at ?? 0)) {
    const undoGesture = async (): Promise<void> => {
      await send({ type: 'remove', at: { entry: gesture.id } });
      say({
        text: `Took back: ${wordingOf(gesture.step)}. The app itself is not changed back.`,
        undo: () => send({ type: 'restore', earlier: recording }),
      });
    };
    return { edit, undo: () => attempt(undoGesture) };
  }
  return { edit, undo: lastEdit && (() => attempt(undoEdit)) };
}
