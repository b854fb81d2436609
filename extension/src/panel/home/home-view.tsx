// The panel's first screen: start a recording, or open, import or delete one.
import { titleOf } from '../../recording/title.ts';
import { counted, Icon, Logo } from '@witness/report-ui/parts';
import type { VNode } from 'preact';
import { useContext, useEffect, useRef, useState } from 'preact/hooks';
import { importSpec } from '../../recording/import.ts';
import type { Recording } from '../../recording/model.ts';
import { deleteRecording, restoreRecording, saveRecording } from '../../recording/storage.ts';
import { Button, Screen } from '../controls.tsx';
import { PairLine } from '../project/pair-view.tsx';
import { fileOf } from '../project/project-files.ts';
import { ProjectList } from '../project/project-list.tsx';
import { ProjectContext } from '../project/use-project.ts';
import { siteOf } from '../site/start.ts';
import { useAttempt } from '../toast.tsx';
import { dateOf } from './date.ts';
import { RecordPrompt, type RecordPromptProps } from './record-prompt.tsx';

const HOW_IT_WORKS = [
  ['Use your app', 'Click and type as anyone would.'],
  ['Witness writes the checks', 'Text, visibility and colours: whatever each gesture changed.'],
  ['Export and replay', 'One command says PASS or FAIL, and why.'],
];

interface RecordingRowProps {
  recording: Recording;
  isDeleted: boolean;
  onOpen: () => void;
  onDelete: () => void;
}

/** A deleted one keeps its place, with its own Undo, so that no other row comes under the pointer. */
function RecordingRow({ recording, isDeleted, onOpen, onDelete }: RecordingRowProps): VNode {
  const attempt = useAttempt();
  const name = titleOf(recording) || recording.imported?.name || 'Untitled';
  const facts = [siteOf(recording)?.host, counted(recording.entries.length, 'gesture'), dateOf(recording.updatedAt)];
  return (
    <li>
      <button class="row" disabled={isDeleted} onClick={onOpen}>
        <span>
          <strong>{name}</strong>
          <span class="hint">{isDeleted ? 'Deleted' : facts.filter(Boolean).join(' · ')}</span>
        </span>
      </button>
      {isDeleted ? (
        <Button label="Undo" title={`Bring back ${name}`} onClick={() => attempt(() => restoreRecording(recording))} />
      ) : (
        <Button label={`Delete ${name}`} icon="trash" look="quiet square" onClick={onDelete} />
      )}
    </li>
  );
}

function ImportButton({ onOpen }: { onOpen: (id: string) => void }): VNode {
  const attempt = useAttempt();
  const chooser = useRef<HTMLInputElement>(null);
  const read = async (input: HTMLInputElement): Promise<void> => {
    const [file] = input.files ?? [];
    // Otherwise the same file, once mended, could not be chosen again.
    input.value = '';
    if (!file) return;
    const recording = importSpec(await file.text(), file.name, crypto.randomUUID(), Date.now());
    await saveRecording(recording);
    onOpen(recording.id);
  };
  return (
    <>
      <Button label="Import a spec" icon="upload" look="quiet" onClick={() => chooser.current?.click()} />
      <input
        ref={chooser}
        type="file"
        accept=".json"
        hidden
        onChange={({ currentTarget }) => attempt(() => read(currentTarget))}
      />
    </>
  );
}

interface HomeViewProps extends RecordPromptProps {
  recordings: Recording[];
  onOpen: (id: string) => void;
}

export function HomeView({ recordings, onOpen, ...prompt }: HomeViewProps): VNode {
  const attempt = useAttempt();
  const { paired, refresh, showPairing } = useContext(ProjectContext);
  useEffect(refresh, []);
  const [deleted, setDeleted] = useState<Recording[]>([]);
  const gone = deleted.filter(({ id }) => recordings.every((other) => other.id !== id));
  // One that the project has whole is listed there.
  const own = recordings.filter((recording) => !(paired && fileOf(recording, paired)?.isSaved));
  const listed = [...own, ...gone].toSorted((one, other) => other.updatedAt - one.updatedAt);
  const remove = (recording: Recording): void => {
    setDeleted((earlier) => [...earlier.filter(({ id }) => id !== recording.id), recording]);
    void attempt(() => deleteRecording(recording.id));
  };
  const isEmpty = listed.length === 0;
  return (
    <Screen>
      <div class="welcome">
        <Logo size={44} />
        <h1>
          Use your app once.
          <br />
          Get a test for it.
        </h1>
      </div>
      <RecordPrompt {...prompt} />
      {isEmpty && !paired && (
        <ol class="how">
          {HOW_IT_WORKS.map(([title, words]) => (
            <li key={title}>
              <span>
                <strong>{title}</strong>
                <span class="soft">{words}</span>
              </span>
            </li>
          ))}
        </ol>
      )}
      {paired && <ProjectList paired={paired} recordings={recordings} onOpen={onOpen} />}
      <div class="list-title">
        {!isEmpty && <h2>Recordings</h2>}
        <ImportButton onOpen={onOpen} />
      </div>
      {!isEmpty && (
        <ul class="card recordings">
          {listed.map((recording) => (
            <RecordingRow
              key={recording.id}
              recording={recording}
              isDeleted={gone.includes(recording)}
              onOpen={() => onOpen(recording.id)}
              onDelete={() => remove(recording)}
            />
          ))}
        </ul>
      )}
      {!paired && <PairLine onPair={showPairing} />}
      <p class="hint centred privacy">
        <Icon name="lock" /> Recordings stay {paired ? 'on this machine' : 'in this browser'}.
      </p>
    </Screen>
  );
}
