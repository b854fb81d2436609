import type { Pending } from '../activity/track.ts';
import type { Books } from './mutation-batches.ts';
import { type Moment, QUIET_MS } from '../attribution/gesture-timing.ts';

/** A fast interval that has changed nothing for this long is no animation. */
const IDLE_LOOP_MS = 150;
/** A page that is never quiet is read anyway after this long, and one whose request is never answered after this. */
export const LONGEST_WAIT_MS = 4000;
const LONGEST_REQUEST_MS = 30_000;
/** A timer this long may be the one that takes a toast away. */
const TOAST_TIMER_MS = 600;

/** Whether the work is a loop that only looks at the page, as a dialog's does to keep the focus inside it. */
function isKeepingWatch({ kind, loopAge }: Pending, { judge }: Books): boolean {
  if (kind !== 'timer' || loopAge < IDLE_LOOP_MS) return false;
  const since = Date.now() - IDLE_LOOP_MS;
  return [...judge.attribution.touches.values()].every(({ at }) => at < since);
}

export function isDrawing(pending: Pending[], { judge, latest }: Books): boolean {
  return pending.some(({ kind }) => kind === 'frame') && judge.drawings.isInProgress(latest);
}

/**
 * Whether the page is still in the middle of its answer to the gesture. Transitions and timers of some length don't
 * count: the page is read now, which may catch a toast, and again when they are over.
 */
export function isAnswering(pending: Pending[], { deed }: Moment, books: Books): boolean {
  const isOwn = ({ origin }: Pending): boolean => origin >= 0 || books.stirs.byOrigin(origin)?.kind === deed.kind;
  if (document.readyState === 'loading' || isDrawing(pending, books)) return true;
  return pending.some(
    (work) => !work.recurring && work.delay <= QUIET_MS && isOwn(work) && !isKeepingWatch(work, books),
  );
}

export const patienceFor = (pending: Pending[]): number =>
  pending.some(({ kind, recurring }) => kind === 'request' && !recurring) ? LONGEST_REQUEST_MS : LONGEST_WAIT_MS;

export const hasToastTimer = (pending: Pending[], { deed }: Moment): boolean =>
  pending.some(({ origin, delay, recurring }) => origin === deed.id && delay > TOAST_TIMER_MS && !recurring);

export const LOOP = 'loop';

/** The gesture's timers, requests and loops that are still to come or to end, as text that changes when they do. */
export function outstandingWork(pending: Pending[], { deed }: Moment): string {
  const isLoad = deed.kind === 'load';
  const own = pending.filter(({ origin, recurring }) => (isLoad ? origin === 0 && !recurring : origin === deed.id));
  return [...new Set(own.map(({ kind, delay, recurring }) => (recurring ? LOOP : kind + delay)))].toSorted().join();
}
