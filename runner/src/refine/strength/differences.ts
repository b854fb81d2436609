// Compares the page in a mutated run with the page in the clean runs.
import type { PathDifference } from '@witness/extension/page';
import { circumstancesOf, generalize, listDifferences } from '@witness/shared-schema/evidence';
import type { Checkpoint, FrameState } from './checkpoint.ts';

export interface FrameDifference extends PathDifference {
  frame: string;
  /** For `box`: by how many pixels. */
  shift?: number;
  /** How far down the page the element stands, if it is off screen. */
  depth?: number;
}

export const isWithin = (path: string, outer: string): boolean => path === outer || path.startsWith(`${outer}/`);
const isPresence = ({ fact }: PathDifference): boolean => fact === 'missing' || fact === 'extra';
const withoutIndex = (path: string): string => path.replace(/:\d+$/, '');

function compareFrames(frame: string, one: FrameState, other: FrameState): FrameDifference[] {
  const outside = Object.keys({ ...one.outside, ...other.outside }).map((fact) => {
    return { frame, path: 'html', fact, clean: one.outside?.[fact], broken: other.outside?.[fact] };
  });
  const [before, after] = [one.snapshot, other.snapshot];
  if (!before && !after) return outside.filter(({ clean, broken }) => clean !== broken);
  if (!before || !after) return [{ frame, path: 'html', fact: before ? 'missing' : 'extra' }];
  const inside = listDifferences(before, after).map(({ node, fact, before: clean, after: broken, shift }) => {
    const path = (fact === 'extra' ? other : one).paths![node.id]!;
    return { frame, path, fact, clean, broken, shift, depth: node.isOnScreen ? undefined : node.box.y };
  });
  // Ids, dates and the app's own address differ between any two runs.
  const stable = (text: string | undefined, snapshot = before): string | undefined =>
    text && generalize(text.replace(/^blob:.*/, 'blob:'), circumstancesOf(snapshot, one.typed ?? []));
  return [...outside, ...inside].flatMap((difference) => {
    if (/^(missing|extra|box|canvas|shape|style)/.test(difference.fact)) return difference;
    const [clean, broken] = [stable(difference.clean), stable(difference.broken, after)];
    return clean === broken ? [] : { ...difference, clean, broken };
  });
}

/** What is different in a mutated run, of all that is the same in every clean one. */
export function differencesBetween(clean: Checkpoint[], mutated: Checkpoint): FrameDifference[] {
  return Object.keys({ ...clean[0], ...mutated }).flatMap((frame) => {
    const [first, ...others] = clean.map((checkpoint) => checkpoint[frame] ?? {});
    if (!first || [first, ...others, mutated[frame]].some((state) => state?.isUnread)) return [];
    const noise = others.flatMap((other) => compareFrames(frame, first, other));
    // Where a list is longer in one clean run than in another, as on a server that keeps what it is sent, its length says nothing.
    const isNoise = (difference: FrameDifference): boolean =>
      noise.some((varying) =>
        isPresence(varying)
          ? isWithin(difference.path, varying.path) ||
            (isPresence(difference) && withoutIndex(difference.path) === withoutIndex(varying.path))
          : varying.path === difference.path && varying.fact === difference.fact,
      );
    return compareFrames(frame, first, mutated[frame] ?? {}).filter((difference) => !isNoise(difference));
  });
}

export const isSameDifference = (one: FrameDifference, other: FrameDifference): boolean =>
  one.frame === other.frame && one.path === other.path && one.fact === other.fact && one.broken === other.broken;
