// Reports a page's navigations, and whether the person or the page made each.
import { wordsShownIn } from '@witness/shared-schema/claims';
import { reportDownload } from './downloads.ts';
import { departureOf } from '../page/evidence/departure.ts';
import { STAY } from '../recording/leave-warning.ts';
import type { Arrival } from '../recording/messages.ts';
import type { Gestures } from './gestures.ts';

/** A navigation that begins this soon after a gesture in the page is that gesture's, though the browser calls it the person's. */
const CAUSED_WITHIN_MS = 1000;

export function currentArrival(how = navigation.activation?.navigationType ?? 'push'): Arrival {
  return { url: location.href, how, historyKey: navigation.currentEntry?.key ?? location.href };
}

export function reportLeaving({ send, watcher }: Gestures): void {
  watcher.note();
  send({ type: 'leaving', departure: departureOf(watcher.latest, watcher.current.gesture) });
}

/**
 * Tells what the page does from what the person does with the browser's controls. The address bar and the reload
 * button raise no event in the page that they replace, and Back says that the person asked for it.
 */
export function followNavigation(gestures: Gestures, signal: AbortSignal): void {
  const { watcher } = gestures;
  let byPerson = false;

  const onNavigate = (event: NavigateEvent): void => {
    if (!event.isTrusted) return;
    const isTraversal = event.navigationType === 'traverse';
    const isCaused = Date.now() - watcher.inputAt < CAUSED_WITHIN_MS && gestures.last !== undefined;
    byPerson = event.userInitiated && (isTraversal || (!isCaused && !event.sourceElement));
    if (byPerson) return gestures.prepare();
    if (event.downloadRequest !== null) return reportDownload(gestures, event.downloadRequest, event.destination.url);
    if (!event.destination.sameDocument) reportLeaving(gestures);
  };
  const onMoved = ({ navigationType, isTrusted }: NavigationCurrentEntryChangeEvent): void => {
    if (!navigationType || !isTrusted) return;
    gestures.send({ type: 'moved', arrival: { ...currentArrival(navigationType), byPerson } });
    // The worker is about to announce the step, and what changes until then is that one's.
    if (byPerson) watcher.begin({ id: 0, kind: 'elsewhere' });
    else watcher.noteAddress();
    byPerson = false;
  };
  const onUnload = ({ isTrusted }: Event): void => {
    if (isTrusted && watcher.latest) gestures.send({ type: 'unloading', words: wordsShownIn(watcher.latest) });
  };
  if (window === top) addEventListener('beforeunload', onUnload, { signal });
  const onBeforeUnload = (event: BeforeUnloadEvent): void => {
    const isCaused =
      Date.now() - watcher.inputAt < CAUSED_WITHIN_MS && /^(pointer|key)$/.test(watcher.current.gesture.kind);
    // The page's listeners come after this one, and the browser's question holds the timer up until it is answered.
    const reported = new AbortController();
    const report = (accept: boolean): void => {
      if (!reported.signal.aborted && (event.defaultPrevented || event.returnValue))
        gestures.send({ type: 'answer', id: gestures.nextId(), step: { ...STAY, accept } });
      reported.abort();
    };
    if (!event.isTrusted || !isCaused || byPerson) return;
    setTimeout(() => report(false));
    // On a busy machine the page may be left before the timer fires.
    addEventListener('pagehide', () => report(true), { signal: reported.signal });
  };
  addEventListener('beforeunload', onBeforeUnload, { signal });
  navigation.addEventListener('navigate', onNavigate, { signal });
  navigation.addEventListener('currententrychange', onMoved, { signal });
}
