// Shows Witness's own errors during a recording.
import { Note } from '@witness/report-ui/parts';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { browser } from 'wxt/browser';
import type { Recording } from '../../recording/model.ts';
import { ERRORS_CHANGED } from '../../worker/errors.ts';
import { ask } from '../commands.ts';

/** Warns of Witness's own errors during a recording: the stored ones, and those that the worker could not store. */
export function ErrorNotes({ recording: { id, errors = [] } }: { recording: Recording }): VNode {
  const [fromWorker, setFromWorker] = useState<string[]>([]);
  useEffect(() => {
    const onMessage = (message: unknown): void => {
      if (message === ERRORS_CHANGED)
        void ask({ command: 'list-errors', recordingId: id }).then((found) => setFromWorker(found as string[]));
    };
    onMessage(ERRORS_CHANGED);
    browser.runtime.onMessage.addListener(onMessage);
    return () => browser.runtime.onMessage.removeListener(onMessage);
  }, [id]);
  return (
    <>
      {[...new Set([...errors, ...fromWorker])].map((warning) => (
        <Note key={warning}>{warning}</Note>
      ))}
    </>
  );
}
