// What a page tells the next one as a gesture leaves it.
import { type Departure, isInList, pathOf, textDigests } from '@witness/shared-schema/claims';
import { digest } from '@witness/shared-schema/evidence';
import type { Gesture } from '../attribution/gesture.ts';
import { type LiveSnapshot, nodeOf } from '../snapshot/live-snapshot.ts';

export function departureOf(snapshot: LiveSnapshot | undefined, { target }: Gesture): Departure {
  return {
    // The address may hold a token, and only whether its path and its query are the same matters.
    path: digest(pathOf(location.href)),
    url: digest(location.href),
    texts: snapshot ? textDigests(snapshot) : [],
    isFromList: snapshot !== undefined && isInList(snapshot, nodeOf(snapshot, target)),
    isSubmit: target !== undefined && !target.closest('a[href]'),
  };
}
