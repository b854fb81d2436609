import { finiteAnimations } from '../activity/animations.ts';
import type { Pending } from '../activity/track.ts';
import type { Books } from './intake.ts';
import { type Moment, QUIET_MS } from './moment.ts';
import type { Snapshot } from './snapshot.ts';

export function isDrawing(pending: Pending[], { judge }: Books, latest: Snapshot | undefined): boolean {
  return pending.some(({ kind }) => kind === 'frame') && judge.drawings.isInProgress(latest);
}

/**
 * Whether the page is still in the middle of its answer to the gesture. A timer of some length doesn't count: what
 * the page shows until it fires may be a toast, and is read now and again afterwards.
 */
export function isAnswering(pending: Pending[], moment: Moment, books: Books, latest: Snapshot | undefined): boolean {
  const { deed, changedAt } = moment;
  const isOwn = ({ origin }: Pending): boolean => origin >= 0 || books.stirs.byOrigin(origin)?.kind === deed.kind;
  if (document.readyState === 'loading' || isDrawing(pending, books, latest)) return true;
  if (pending.some((work) => !work.recurring && work.delay <= QUIET_MS && isOwn(work))) return true;
  return finiteAnimations(latest?.shadowRoots).some(({ currentTime, effect }) => {
    const target = (effect as KeyframeEffect).target ?? document.documentElement;
    // What the pointer sets off as it moves on, such as a button's fade, is no effect and is not waited for.
    const isByPointer = books.stirs.isPending && Date.now() - Number(currentTime) > changedAt + QUIET_MS * 2;
    return !isByPointer && !books.judge.attribution.isRestless(target);
  });
}

/** The gesture's timers and requests that are still to come, as text that changes when they do. */
export function outstandingWork(pending: Pending[], { deed }: Moment): string {
  return pending
    .filter(({ origin, recurring }) => !recurring && (origin === deed.id || (origin === 0 && deed.kind === 'load')))
    .map(({ kind, delay }) => kind + delay)
    .join();
}
