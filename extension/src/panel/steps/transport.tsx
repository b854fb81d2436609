// The buttons under a recording: undo, add a check, pause, stop and export.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Session } from '../../worker/session.ts';
import { ask } from '../commands.ts';
import { Button } from '../controls.tsx';
import { continueRecording } from '../site/start.ts';
import { useAttempt } from '../toast.tsx';
import type { ActiveTab } from '../use-active-tab.ts';
import { useEditing } from './editing.ts';

interface TransportProps {
  session?: Session;
  tab?: ActiveTab;
  undo?: () => void;
  onExport: () => void;
}

/** The buttons keep their places whether it records or not, so the focus stays where it was. */
export function Transport({ session, tab, undo, onExport }: TransportProps): VNode {
  const { recording, pick } = useEditing();
  const attempt = useAttempt();
  const [isStopping, setStopping] = useState(false);
  const last = recording.entries.at(-1);

  const stop = async (): Promise<void> => {
    setStopping(true);
    await ask({ command: 'stop' }).finally(() => setStopping(false));
  };
  const goOn = (): Promise<unknown> =>
    session ? ask({ command: 'set-paused', paused: !session.paused }) : continueRecording(recording, tab);
  const isRunning = session && !session.paused;

  return (
    <div class="actions transport">
      <Button label="Undo" icon="undo" look="square" disabled={!undo} onClick={() => undo?.()} />
      <Button label="Add check" icon="pick" disabled={!last} onClick={() => last && pick(last.id)} />
      <Button
        label={isRunning ? 'Pause' : session ? 'Resume' : 'Continue'}
        icon={isRunning ? 'pause' : 'record'}
        onClick={() => attempt(goOn)}
      />
      {session ? (
        <Button
          label={isStopping ? 'Stopping' : 'Stop'}
          icon="stop"
          look="primary stop"
          onClick={() => attempt(stop)}
        />
      ) : (
        <Button label="Export" icon="download" look="primary" disabled={!last} onClick={onExport} />
      )}
    </div>
  );
}
