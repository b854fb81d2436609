// The screen of one recording: its steps, and the tools to change them.
import type { StepInput } from '@witness/shared-schema';
import type { VNode } from 'preact';
import { useContext, useEffect, useRef, useState } from 'preact/hooks';
import type { StepAddress } from '../../recording/edits.ts';
import type { Change } from '../../recording/history.ts';
import type { Recording } from '../../recording/model.ts';
import { addressKey, specStepsOf, stepNumbersOf } from '../../recording/numbering.ts';
import { placeStep } from '../../recording/reduce.ts';
import type { Session } from '../../worker/session.ts';
import { CheckComposer } from '../checks/check-composer.tsx';
import { withPickedElement } from '../checks/draft-check.ts';
import { type PickedInPage, PickingBar } from '../checks/picking-bar.tsx';
import { Screen } from '../controls.tsx';
import { ExportView } from '../export-view.tsx';
import { highlight, pageInView } from '../page-link.ts';
import { focusReplay, ReplayBar } from '../replay/replay-bar.tsx';
import { RunNotes } from '../replay/run-notes.tsx';
import { useReplay } from '../replay/use-replay.ts';
import { useRunInView } from '../replay/use-run-in-view.ts';
import { siteOf } from '../site/start.ts';
import { Say } from '../toast.tsx';
import type { ActiveTab } from '../use-active-tab.ts';
import { ClosingCard } from './closing-card.tsx';
import { EditingContext } from './editing.ts';
import { EntryCard } from './entry-card.tsx';
import { ErrorNotes } from './error-notes.tsx';
import { NotRecordedNote } from './not-recorded-note.tsx';
import { RecordingHeader } from './recording-header.tsx';
import { Transport } from './transport.tsx';
import { useUndo } from './use-undo.ts';

interface Adding {
  entry: number;
  found?: PickedInPage;
  again?: { at: StepAddress; step: StepInput };
}

interface RecordingViewProps {
  recording: Recording;
  history: Change[];
  /** There while this recording runs. */
  session?: Session;
  tab?: ActiveTab;
  onContinue: () => void;
  onBack: () => void;
}

export function RecordingView({ recording, history, session, tab, onContinue, onBack }: RecordingViewProps): VNode {
  const say = useContext(Say);
  const { edit, whenStored, undo, redo } = useUndo({ recording, history }, session !== undefined);
  const replay = useReplay(recording, edit);
  useRunInView(replay);
  const [opened, setOpened] = useState<StepAddress>();
  const [pointed, point] = useState<StepInput>();
  /** A check on its way: first its element is picked, then it is composed. With `again`, the element is for that step. */
  const [adding, setAdding] = useState<Adding>();
  const [isExporting, setExporting] = useState(false);
  const end = useRef<HTMLDivElement>(null);
  const pickedFrom = useRef<HTMLElement>(null);
  const saveForm = useRef<() => Promise<boolean>>(undefined);
  const page = pageInView(recording, session, tab);
  const { entries } = recording;
  const found = adding?.found;

  const chosen =
    found && placeStep<StepInput>({ action: 'expect_visible', selector: found.picked.selectors[0] ?? 'body' }, found);
  const outlined = adding ? chosen : pointed;
  useEffect(() => highlight(page, outlined), [page?.tabId, JSON.stringify(outlined)]);

  useEffect(() => {
    if (!adding) pickedFrom.current?.focus();
  }, [adding]);

  // Closing the panel is a way out of a form too.
  useEffect(() => {
    const save = (): void => void saveForm.current?.();
    addEventListener('pagehide', save);
    return () => removeEventListener('pagehide', save);
  }, []);

  const last = entries.at(-1);
  useEffect(() => {
    if (session && !opened) end.current?.scrollIntoView({ block: 'nearest' });
    // A row that has gone, or moved from under the pointer, never hears that the pointer left.
    point(undefined);
  }, [entries.length, last?.checks.length, last?.warnings.length]);

  if (isExporting && !session) return <ExportView recording={recording} onBack={() => setExporting(false)} />;

  const afterSaving = (action: () => unknown) => async (): Promise<void> => {
    // The click that began this may also have ended an edit of the name.
    await whenStored();
    say();
    if (!saveForm.current || (await saveForm.current())) action();
  };
  const close = (): void => {
    setOpened(undefined);
    setAdding(undefined);
  };
  const open = (at?: StepAddress): unknown => afterSaving(() => (close(), setOpened(at)))();
  const pick = (entry: number, again?: Adding['again']): void => {
    pickedFrom.current = document.activeElement as HTMLElement;
    const elsewhere = `Open ${siteOf(recording)?.host ?? 'your app'} in this tab, or press Continue, to pick an element.`;
    void afterSaving(() => (page ? setAdding({ entry, again }) : say({ text: elsewhere })))();
  };

  const pickAgain = (at: StepAddress, step: StepInput): void => pick(at.entry, { at, step });
  const endPicking = ({ entry, again }: Adding, picked?: PickedInPage): void => {
    setAdding(picked && !again ? { entry, found: picked } : undefined);
    if (!picked || !again) return;
    const step = withPickedElement(again.step, picked);
    void edit(
      { type: 'change', at: again.at, step },
      'The step has its new element. Replay to see that it holds.',
    ).then(focusReplay);
  };

  const footer = (): VNode | undefined => {
    if (!adding) return undefined;
    if (found) return <CheckComposer found={found} entry={adding.entry} onClose={close} />;
    return page && <PickingBar page={page} onEnd={(picked) => endPicking(adding, picked)} />;
  };
  const addingView = footer();
  const numbers = stepNumbersOf(recording);
  const steps = new Map(specStepsOf(recording).map(({ at, step }) => [addressKey(at), step]));
  const reading = { recording, isLive: session !== undefined, steps, numbers, replay, opened };

  return (
    <EditingContext.Provider value={{ ...reading, edit, saveForm, afterSaving, open, close, point, pick, pickAgain }}>
      <Screen
        header={<RecordingHeader session={session} onBack={onBack} />}
        footer={
          <>
            {addingView}
            <div class="stack" hidden={addingView !== undefined}>
              <ErrorNotes recording={recording} />
              {session && <NotRecordedNote session={session} tab={tab} />}
              {!session && last && <ReplayBar />}
              <Transport
                session={session}
                undo={undo}
                redo={redo}
                onContinue={onContinue}
                onExport={() => setExporting(true)}
              />
            </div>
          </>
        }
      >
        <ol class="entries" aria-label="Steps" inert={replay.isBusy}>
          {entries.map((entry) => (
            <EntryCard key={entry.id} entry={entry} />
          ))}
        </ol>
        {session && entries.length < 2 && (
          <p class="waiting">
            {session.isStarting
              ? 'Waiting for the page to load…'
              : 'Now use your app. Each gesture appears here, with checks for what it changed.'}
          </p>
        )}
        {!session && last && <ClosingCard />}
        <RunNotes />
        {!session && !last && (
          <p class="waiting">Nothing was recorded. Open your app in this tab, and press Continue.</p>
        )}
        <div ref={end} />
      </Screen>
    </EditingContext.Provider>
  );
}
