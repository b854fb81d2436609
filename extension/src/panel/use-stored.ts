// Follows the stored recordings, and the one in progress.
import { useEffect, useState } from 'preact/hooks';
import { type Browser, browser } from 'wxt/browser';
import type { Change } from '../recording/history.ts';
import type { Recording } from '../recording/model.ts';
import { listRecordings, recordingKey } from '../recording/storage.ts';
import { loadSession, SESSION_KEY, type Session } from '../worker/session.ts';
import { HISTORY_KEY, loadHistory, parseHistory } from '../worker/stored-history.ts';

export interface Stored {
  /** Newest first. */
  recordings: Recording[];
  /** The recording in progress. */
  session?: Session;
  history: Change[];
}

type Changes = Record<string, Browser.storage.StorageChange>;

function withChanges({ recordings, session, history }: Stored, changes: Changes): Stored {
  const written = Object.entries(changes).flatMap(([key, { newValue }]) =>
    key.startsWith(recordingKey('')) && newValue ? (newValue as Recording) : [],
  );
  return {
    recordings: [...written, ...recordings.filter(({ id }) => !(recordingKey(id) in changes))],
    session: SESSION_KEY in changes ? (changes[SESSION_KEY]?.newValue as Session | undefined) : session,
    history: HISTORY_KEY in changes ? parseHistory(changes[HISTORY_KEY]?.newValue) : history,
  };
}

/** What the worker has stored, kept current. The panel holds no recording of its own, so closing it loses nothing. */
export function useStored(): Stored | undefined {
  const [stored, setStored] = useState<Stored>();
  useEffect(() => {
    let latest = Promise.all([listRecordings(), loadSession(), loadHistory()]).then(
      ([recordings, session, history]): Stored => ({
        history,
        recordings,
        session,
      }),
    );
    const follow = (changes: Changes): void => {
      latest = latest.then((earlier) => withChanges(earlier, changes));
      void latest.then(setStored);
    };
    follow({});
    browser.storage.onChanged.addListener(follow);
    return () => browser.storage.onChanged.removeListener(follow);
  }, []);
  return stored;
}
