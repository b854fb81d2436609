import type { Pending } from '../activity/track.ts';
import type { Books } from './intake.ts';
import { type Moment, QUIET_MS } from './moment.ts';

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
  return pending.some((work) => !work.recurring && work.delay <= QUIET_MS && isOwn(work));
}

/** The gesture's timers and requests that are still to come, as text that changes when they do. */
export function outstandingWork(pending: Pending[], { deed }: Moment): string {
  return pending
    .filter(({ origin, recurring }) => !recurring && (origin === deed.id || (origin === 0 && deed.kind === 'load')))
    .map(({ kind, delay }) => kind + delay)
    .join();
}
