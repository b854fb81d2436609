// The buttons under a recording: undo, redo, add a check, pause, stop and export.
import type { VNode } from 'preact';
import { useContext, useState } from 'preact/hooks';
import type { Session } from '../../worker/session.ts';
import { ask } from '../commands.ts';
import { Button } from '../controls.tsx';
import { ProjectContext } from '../project/use-project.ts';
import { useAttempt } from '../toast.tsx';
import { useEditing } from './editing.ts';
import type { Reversal } from './use-undo.ts';

interface TransportProps {
  session?: Session;
  undo?: Reversal;
  redo?: Reversal;
  onContinue: () => void;
  onExport: () => void;
}

function ReversalButton({
  label,
  icon,
  reversal,
}: {
  label: string;
  icon: 'undo' | 'redo';
  reversal?: Reversal;
}): VNode {
  const title = reversal && `${label} ${reversal.what}`;
  return (
    <Button
      label={label}
      icon={icon}
      look="square"
      repeats
      title={title}
      disabled={!reversal}
      onClick={() => reversal?.run()}
    />
  );
}

/** The buttons keep their places whether it records or not, so the focus stays where it was. */
export function Transport({ session, undo, redo, onContinue, onExport }: TransportProps): VNode {
  const { recording, replay, pick, afterSaving } = useEditing();
  const { paired } = useContext(ProjectContext);
  const attempt = useAttempt();
  const [isStopping, setStopping] = useState(false);
  const last = recording.entries.at(-1);

  const stop = async (): Promise<void> => {
    setStopping(true);
    await ask({ command: 'stop' }).finally(() => setStopping(false));
  };
  const goOn = session
    ? () => attempt(() => ask({ command: 'set-paused', paused: !session.paused }))
    : afterSaving(onContinue);
  const isRunning = session && !session.paused;

  return (
    <div class="actions transport" hidden={replay.run?.phase === 'asking'} inert={replay.isBusy}>
      <ReversalButton label="Undo" icon="undo" reversal={undo} />
      <ReversalButton label="Redo" icon="redo" reversal={redo} />
      <Button label="Add check" icon="pick" disabled={!last} onClick={() => last && pick(last.id)} />
      <Button
        label={isRunning ? 'Pause' : session ? 'Resume' : 'Continue'}
        icon={isRunning ? 'pause' : 'record'}
        onClick={goOn}
      />
      {session ? (
        <Button
          label={isStopping ? 'Stopping' : 'Stop'}
          icon="stop"
          look="primary stop"
          onClick={() => attempt(stop)}
        />
      ) : (
        <Button
          label="Export"
          icon="download"
          look={paired ? '' : 'primary'}
          disabled={!last}
          onClick={afterSaving(onExport)}
        />
      )}
    </div>
  );
}
