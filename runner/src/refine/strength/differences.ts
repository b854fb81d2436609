// Compares the page in a mutated run with the page in the clean runs.
import type { Difference, Seen, Sight } from '@witness/extension/page';
import type { Checkpoint } from './checkpoint.ts';

export interface FrameDifference extends Difference {
  frame: string;
  /** For `box`: by how many pixels. */
  shift?: number;
  /** How far down the page the element stands, if it is off screen. */
  depth?: number;
}

/** Less is rounding, or a digit of another width. */
const SMALLEST_SHIFT_PX = 3;
/** The smallest change of a colour channel that counts, of 255 levels. */
const SMALLEST_COLOR_SHIFT = 4;
const SMALLEST_SIZE_CHANGE_PX = 0.6;

const familyOf = (path: string): string => path.replace(/:\d+$/, '');
const shiftBetween = (one: number[], other: number[]): number =>
  Math.max(...one.map((side, at) => Math.abs(side - other[at]!)));

const numbersIn = (value = ''): number[] => (value.match(/[\d.]+/g) ?? []).map(Number);

/** Two colours or two sizes that nobody would tell apart. */
function isSlight(fact: string, one = '', other = ''): boolean {
  const form = fact.startsWith('style')
    ? [/^rgba?\([^)]*\)$/, /^[\d.]+px$/].findIndex((kind) => kind.test(one) && kind.test(other))
    : -1;
  if (form < 0) return false;
  const [first, second] = [one, other].map((value) => [...numbersIn(value), 1].slice(0, 4)) as [number[], number[]];
  const levels = first.map((part, at) => Math.abs(part - second[at]!) * (at === 3 ? 255 : 1));
  return Math.max(...levels) < (form === 0 ? SMALLEST_COLOR_SHIFT : SMALLEST_SIZE_CHANGE_PX);
}

function differencesOfElement(clean: Seen[], broken: Seen): Omit<FrameDifference, 'frame' | 'path'>[] {
  const [first] = clean as [Seen];
  const unsure = [...clean, broken].flatMap((seen) => seen.unsure ?? []);
  const facts = Object.keys({ ...first.facts, ...broken.facts })
    .filter(
      (fact) => first.facts[fact] !== broken.facts[fact] && !isSlight(fact, first.facts[fact], broken.facts[fact]),
    )
    .filter((fact) => clean.every((seen) => seen.facts[fact] === first.facts[fact]))
    .filter((fact) => !unsure.some((prefix) => fact.startsWith(prefix)))
    .map((fact) => ({ fact, clean: first.facts[fact], broken: broken.facts[fact] }));
  const { box } = first;
  const isStill = box && clean.every((seen) => seen.box && shiftBetween(seen.box, box) === 0);
  const shift = isStill && broken.box ? shiftBetween(box, broken.box) : 0;
  return shift >= SMALLEST_SHIFT_PX ? [...facts, { fact: 'box', shift }] : facts;
}

function differencesOfFrame(frame: string, clean: Sight[], broken: Sight): FrameDifference[] {
  // Where a list is longer in one clean run than in another, as on a server that keeps what it is sent, its length says nothing.
  const paths = new Set([...clean, broken].flatMap(Object.keys));
  const comesAndGoes = (path: string): boolean => clean.some((sight) => path in sight !== path in clean[0]!);
  const restless = new Set([...paths].filter(comesAndGoes).map(familyOf));
  const isRead = (path: string): boolean => [...clean, broken].every((sight) => sight[path] && !sight[path].isUnread);
  return [...paths].flatMap((path): FrameDifference[] => {
    const seen = clean[0]![path] ?? broken[path];
    if (!seen || comesAndGoes(path) || [...clean, broken].some((sight) => sight[path]?.isUnread)) return [];
    const where = { frame, path, depth: seen.depth };
    if (isRead(path)) {
      const found = differencesOfElement(
        clean.map((sight) => sight[path]!),
        broken[path]!,
      );
      return found.map((difference) => ({ ...where, ...difference }));
    }
    const isOutermost = seen.parent === undefined || isRead(seen.parent);
    return isOutermost && !restless.has(familyOf(path)) ? [{ ...where, fact: broken[path] ? 'extra' : 'missing' }] : [];
  });
}

/** What is different in a broken run, of all that is the same in every clean one. */
export function differencesBetween(clean: Checkpoint[], broken: Checkpoint): FrameDifference[] {
  if (clean.length === 0) return [];
  return Object.keys({ ...clean[0], ...broken }).flatMap((frame) =>
    differencesOfFrame(
      frame,
      clean.map((checkpoint) => checkpoint[frame]?.sight ?? {}),
      broken[frame]?.sight ?? {},
    ),
  );
}

export const isSameDifference = (one: FrameDifference, other: FrameDifference): boolean =>
  one.frame === other.frame && one.path === other.path && one.fact === other.fact && one.broken === other.broken;
