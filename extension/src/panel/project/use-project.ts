// Follows the pairing, and the project of the runner that it leads to.
import { createContext } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { browser } from 'wxt/browser';
import type { Pairing, Project } from '../../recording/pair-api.ts';
import { loadPairing, PAIRING_KEY } from '../../recording/storage.ts';
import { callRunner } from './runner-calls.ts';

/** How often a runner that does not answer is asked again. */
const RETRY_MS = 2000;

export interface Paired {
  pairing: Pairing;
  project: Project;
}

export interface ProjectState {
  /** There while the runner answers. */
  paired?: Paired;
  /** Why the runner of an earlier pairing gives no project. */
  trouble?: Error;
  refresh: () => void;
  /** Opens the screen that takes a code. */
  showPairing: () => void;
}

export const ProjectContext = createContext<ProjectState>({ refresh() {}, showPairing() {} });

async function readProject(): Promise<Pick<ProjectState, 'paired' | 'trouble'>> {
  const pairing = await loadPairing();
  if (!pairing) return {};
  return callRunner(pairing, 'project', {}).then(
    (project) => ({ paired: { pairing, project } }),
    (trouble: Error) => ({ trouble }),
  );
}

export function useProject(showPairing: () => void): ProjectState {
  const [state, setState] = useState<Pick<ProjectState, 'paired' | 'trouble'>>({});
  const [asked, setAsked] = useState(0);
  const refresh = (): void => setAsked((count) => count + 1);

  useEffect(() => {
    let isLatest = true;
    let retry: ReturnType<typeof setTimeout> | undefined;
    void readProject().then((read) => {
      if (!isLatest) return;
      setState(read);
      if (read.trouble) retry = setTimeout(refresh, RETRY_MS);
    });
    return () => {
      isLatest = false;
      clearTimeout(retry);
    };
  }, [asked]);

  useEffect(() => {
    const follow = (changes: object): void => void (PAIRING_KEY in changes && refresh());
    browser.storage.local.onChanged.addListener(follow);
    // The person may come back from a terminal or an editor.
    addEventListener('focus', refresh);
    return () => {
      browser.storage.local.onChanged.removeListener(follow);
      removeEventListener('focus', refresh);
    };
  }, []);
  return { ...state, refresh, showPairing };
}
