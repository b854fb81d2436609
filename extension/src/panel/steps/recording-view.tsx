// The screen of one recording: its steps, and the tools to change them.
import type { StepInput } from '@witness/shared-schema';
import type { VNode } from 'preact';
import { useContext, useEffect, useRef, useState } from 'preact/hooks';
import type { StepAddress } from '../../recording/edits.ts';
import type { Check, Recording } from '../../recording/model.ts';
import { placeStep } from '../../recording/reduce.ts';
import type { Session } from '../../worker/session.ts';
import { CheckComposer } from '../checks/check-composer.tsx';
import { type PickedInPage, PickingBar } from '../checks/picking-bar.tsx';
import { Screen } from '../controls.tsx';
import { ExportView } from '../export-view.tsx';
import { highlight, pageInView } from '../page-link.ts';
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

interface RecordingViewProps {
  recording: Recording;
  /** There while this recording runs. */
  session?: Session;
  tab?: ActiveTab;
  onBack: () => void;
}

function freeScreenshotName({ entries }: Recording): string {
  const taken = entries.flatMap(({ checks }) => checks).map(({ step }) => 'name' in step && step.name);
  let number = 1;
  while (taken.includes(`picture-${number}`)) number++;
  return `picture-${number}`;
}

export function RecordingView({ recording, session, tab, onBack }: RecordingViewProps): VNode {
  const say = useContext(Say);
  const { edit, undo } = useUndo(recording, session !== undefined);
  const [opened, open] = useState<StepAddress>();
  const [pointed, point] = useState<StepInput>();
  /** A check on its way: first its element is picked, then it is composed. */
  const [adding, setAdding] = useState<{ entry: number; found?: PickedInPage }>();
  const [isExporting, setExporting] = useState(false);
  const end = useRef<HTMLDivElement>(null);
  const pickedFrom = useRef<HTMLElement>(null);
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

  const last = entries.at(-1);
  useEffect(() => {
    if (session && !opened) end.current?.scrollIntoView({ block: 'nearest' });
    // A row that has gone, or moved from under the pointer, never hears that the pointer left.
    point(undefined);
  }, [entries.length, last?.checks.length, last?.warnings.length]);

  if (isExporting && !session) return <ExportView recording={recording} onBack={() => setExporting(false)} />;

  const pick = (entry: number): void => {
    pickedFrom.current = document.activeElement as HTMLElement;
    say();
    open(undefined);
    if (page) setAdding({ entry });
    else
      say({
        text: `Open ${siteOf(recording)?.host ?? 'your app'} in this tab, or press Continue, to pick an element.`,
      });
  };

  const showExport = (): void => {
    say();
    setExporting(true);
  };

  const footer = (): VNode | undefined => {
    if (!adding || !(page || found)) return undefined;
    const { entry } = adding;
    const add = (check: Check): void => {
      edit({ type: 'add-check', entry, check });
      setAdding(undefined);
    };
    if (!found)
      return page && <PickingBar page={page} onEnd={(picked) => setAdding(picked && { entry, found: picked })} />;
    return (
      <CheckComposer
        found={found}
        screenshotName={freeScreenshotName(recording)}
        onAdd={add}
        onCancel={() => setAdding(undefined)}
      />
    );
  };
  const addingView = footer();

  return (
    <EditingContext.Provider value={{ recording, edit, opened, open, point, pick }}>
      <Screen
        header={<RecordingHeader session={session} onBack={onBack} />}
        footer={
          <>
            {addingView}
            <div class="stack" hidden={addingView !== undefined}>
              <ErrorNotes recording={recording} />
              {session && <NotRecordedNote session={session} tab={tab} />}
              <Transport session={session} tab={tab} undo={undo} onExport={showExport} />
            </div>
          </>
        }
      >
        <ol class="entries" aria-label="Steps">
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
        {!session && !last && (
          <p class="waiting">Nothing was recorded. Open your app in this tab, and press Continue.</p>
        )}
        <div ref={end} />
      </Screen>
    </EditingContext.Provider>
  );
}
