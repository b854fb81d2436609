// The side panel's root, which chooses the screen to show.
import type { VNode } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';
import { HomeView } from './home/home-view.tsx';
import { SiteStorageView } from './site/site-storage-view.tsx';
import { type SiteStorageChoice, begin, prepare, type Start } from './site/start.ts';
import { RecordingView } from './steps/recording-view.tsx';
import { Say, type Toast, ToastView, useAttempt } from './toast.tsx';
import { useActiveTab } from './use-active-tab.ts';
import { type Stored, useStored } from './use-stored.ts';

function Views({ recordings, session }: Stored): VNode {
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
  const record = (url: URL, tabId?: number): void =>
    whileBusy(async () => {
      const prepared = await prepare(url, tabId);
      if (prepared.siteStorage) setStart(prepared);
      else await begin(prepared);
    });

  const recording = recordings.find(({ id }) => id === (session?.recordingId ?? openId));
  if (recording)
    return <RecordingView key={recording.id} recording={recording} session={session} tab={tab} onBack={() => open()} />;
  if (start?.siteStorage) {
    const choose = (choice: SiteStorageChoice): void => whileBusy(() => begin(start, choice));
    return (
      <SiteStorageView
        url={start.url}
        siteStorage={start.siteStorage}
        onChoose={choose}
        onBack={() => setStart(undefined)}
      />
    );
  }
  return <HomeView recordings={recordings} tab={tab} isBusy={isBusy} onRecord={record} onOpen={open} />;
}

export function Panel(): VNode {
  const stored = useStored();
  const [toast, say] = useState<Toast>();
  return (
    <Say.Provider value={say}>
      {stored && <Views {...stored} />}
      <ToastView toast={toast} />
    </Say.Provider>
  );
}
