// The side panel's root, which chooses the screen to show.
import type { VNode } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';
import { HomeView } from './home/home-view.tsx';
import { PairView } from './project/pair-view.tsx';
import { ProjectContext, useProject } from './project/use-project.ts';
import { SignedOutView, SiteStorageView } from './site/site-storage-view.tsx';
import { type SiteStorageChoice, begin, prepare, prepareToContinue, type Start } from './site/start.ts';
import { RecordingView } from './steps/recording-view.tsx';
import { Say, type Toast, ToastView, useAttempt } from './toast.tsx';
import { useActiveTab } from './use-active-tab.ts';
import { type Stored, useStored } from './use-stored.ts';

interface ViewsProps extends Stored {
  isPairing: boolean;
  endPairing: () => void;
}

function Views({ recordings, session, history, isPairing, endPairing }: ViewsProps): VNode {
  const say = useContext(Say);
  const attempt = useAttempt();
  const tab = useActiveTab();
  const [openId, setOpenId] = useState<string>();
  const [start, setStart] = useState<Start>();
  const [isBusy, setBusy] = useState(false);

  // A running recording is always in view, and stays open when it stops.
  useEffect(() => {
    if (!session) return;
    setOpenId(session.recordingId);
    setStart(undefined);
  }, [session?.recordingId]);

  const open = (id?: string): void => {
    say();
    setOpenId(id);
  };
  const whileBusy = (task: () => Promise<void>): void => {
    if (isBusy) return;
    say();
    setBusy(true);
    attempt(() => task().finally(() => setBusy(false)));
  };
  const askOrBegin = (preparing: () => Promise<Start>): void =>
    whileBusy(async () => {
      const prepared = await preparing();
      if (prepared.isSignedOut && start?.isSignedOut) say({ text: 'You still seem to be signed out.' });
      if (prepared.siteStorage || prepared.isSignedOut) setStart(prepared);
      else await begin(prepared);
    });
  const record = (url: URL, tabId?: number): void => askOrBegin(() => prepare(url, tabId));

  const recording = recordings.find(({ id }) => id === (session?.recordingId ?? openId));
  const goOn = (): void => recording && askOrBegin(() => prepareToContinue(recording, tab));
  if (isPairing && !session) return <PairView onBack={endPairing} />;
  if (start && !session) {
    const { url, siteStorage, recordingId } = start;
    const choose = (choice: SiteStorageChoice): void => whileBusy(() => begin(start, choice));
    const back = (): void => setStart(undefined);
    if (!siteStorage) return <SignedOutView onRetry={goOn} onIgnore={() => choose('ignore')} onBack={back} />;
    return (
      <SiteStorageView
        url={url}
        siteStorage={siteStorage}
        isContinued={recordingId !== undefined}
        onChoose={choose}
        onBack={back}
      />
    );
  }
  if (recording)
    return (
      <RecordingView
        key={recording.id}
        recording={recording}
        history={history}
        session={session}
        tab={tab}
        onContinue={goOn}
        onBack={() => open()}
      />
    );
  return <HomeView recordings={recordings} tab={tab} isBusy={isBusy} onRecord={record} onOpen={open} />;
}

export function Panel(): VNode {
  const stored = useStored();
  const [toast, say] = useState<Toast>();
  const [isPairing, setPairing] = useState(false);
  const project = useProject(() => setPairing(true));
  return (
    <Say.Provider value={say}>
      <ProjectContext.Provider value={project}>
        {stored && <Views {...stored} isPairing={isPairing} endPairing={() => setPairing(false)} />}
      </ProjectContext.Provider>
      <ToastView toast={toast} />
    </Say.Provider>
  );
}
