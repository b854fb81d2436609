// Decides when the page has finished responding to a gesture, from its pending timers, frames and requests.
import type { Pending } from '../activity/track.ts';
import { SHORT_TIMER_MS } from '../activity/work.ts';
import type { WatcherState } from './mutation-batches.ts';
import { type GestureTiming, QUIET_MS } from '../attribution/gesture.ts';
import { runningTime } from '../dom/running-time.ts';

/** How often the watcher looks whether the page has settled. */
export const POLL_MS = 25;
/** When the next input is already here, this much quiet must do. */
export const SHORTEST_QUIET_MS = 12;
/** A fast interval that has changed nothing for this long is no animation. */
const IDLE_LOOP_MS = 150;
/** A page that is never quiet is read anyway after this long, and one whose request is never answered after this. */
export const LONGEST_WAIT_MS = 4000;
const LONGEST_REQUEST_MS = 30_000;
/** A timer this long may be the one that takes a toast away. */
const TOAST_TIMER_MS = 600;

/** Whether the work is a loop that only looks at the page, as a dialog's does to keep the focus inside it. */
function isIdlePolling({ kind, loopAge }: Pending, { writer }: WatcherState): boolean {
  if (kind !== 'timer' || loopAge < IDLE_LOOP_MS) return false;
  const since = runningTime() - IDLE_LOOP_MS;
  return [...writer.attribution.elementChanges.values()].every(({ at }) => at < since);
}

export function isDrawing(pending: Pending[], { writer, latest }: WatcherState): boolean {
  return pending.some(({ kind }) => kind === 'frame') && writer.drawings.isInProgress(latest);
}

/**
 * Whether the page is still in the middle of its answer to the gesture. Transitions and timers of some length don't
 * count: the page is read now, which may catch a toast, and again when they are over.
 */
export function isResponding(pending: Pending[], { gesture }: GestureTiming, state: WatcherState): boolean {
  const isOwn = ({ origin }: Pending): boolean => origin >= 0 || state.triggers.byOrigin(origin)?.kind === gesture.kind;
  if (document.readyState === 'loading' || isDrawing(pending, state)) return true;
  return pending.some(
    (work) => !work.recurring && work.delay <= QUIET_MS && isOwn(work) && !isIdlePolling(work, state),
  );
}

/** Whether all that keeps the page from settling is a loop of frames or timers, as when a script slides a toast in. */
export const isOnlyAnimating = (pending: Pending[]): boolean =>
  document.readyState !== 'loading' &&
  pending.every(
    ({ kind, recurring, delay, loopAge }) => recurring || delay > QUIET_MS || (kind !== 'request' && loopAge > 0),
  );

export const longestWaitFor = (pending: Pending[]): number =>
  pending.some(({ kind, recurring }) => kind === 'request' && !recurring) ? LONGEST_REQUEST_MS : LONGEST_WAIT_MS;

export const hasToastTimer = (pending: Pending[], { gesture }: GestureTiming): boolean =>
  pending.some(({ origin, delay, recurring }) => origin === gesture.id && delay > TOAST_TIMER_MS && !recurring);

/** Whether the end of a recording waits for the work. */
export const isAwaited = ({ delay, recurring, origin }: Pending): boolean =>
  !recurring && origin >= 0 && delay <= SHORT_TIMER_MS;

/** An animation frame that a hover or a scroll asked for. */
export const isFrameOfTrigger = ({ origin, kind, recurring }: Pending): boolean =>
  origin < 0 && kind === 'frame' && !recurring;
