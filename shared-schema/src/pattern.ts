// Matches a page's text against a step's `text`, or its `pattern` with `*` and typed placeholders such as `{number}`.
import {
  BROKEN_VALUE,
  EPOCH,
  fitsType,
  longestOf,
  PLACEHOLDER_TYPES,
  type PlaceholderType,
} from './text/placeholders.ts';
import { splitsNumber } from './text/whole-numbers.ts';
import { escapeText, SUBSTITUTION_IN_TEXT } from './text/substitute.ts';
export const collapseSpace = (text: string): string =>
  text
    .replace(/[\u200b\u00ad]/g, '')
    .replace(/\s+/g, ' ')
    .trim();

const PLACEHOLDER = String.raw`\{(${PLACEHOLDER_TYPES.join('|')})\}`;
const SPECIAL = new RegExp(String.raw`[\\*]|${PLACEHOLDER}`, 'g');
const TOKEN = new RegExp(String.raw`\\[\\*{]|${PLACEHOLDER}|[^]`, 'g');

/** The pattern that matches this text and nothing else. */
export const escapePattern = (text: string): string => escapeText(text.replace(SPECIAL, '\\$&'));

/** A step's `text` as a pattern that means the same: its variables and dates stay. */
export function textAsPattern(text: string): string {
  let [pattern, from] = ['', 0];
  for (const { 0: substitution, index } of text.matchAll(SUBSTITUTION_IN_TEXT)) {
    pattern += escapePattern(text.slice(from, index)) + substitution;
    from = index + substitution.length;
  }
  return pattern + escapePattern(text.slice(from));
}

/** A pattern's literal parts, and what stands between each and the next. */
export function parsePattern(pattern: string): { literals: string[]; gaps: (PlaceholderType | '*')[] } {
  const [literals, gaps]: [string[], (PlaceholderType | '*')[]] = [[''], []];
  for (const [token, type] of pattern.matchAll(TOKEN)) {
    if (type || token === '*') literals[gaps.push((type as PlaceholderType | undefined) ?? '*')] = '';
    else literals[gaps.length] += token.slice(-1);
  }
  return { literals, gaps };
}

export const literalsOf = (pattern: string): string[] => parsePattern(pattern).literals;

const splitsWord = (text: string, at: number): boolean =>
  at > 0 && /^(\d\d|[a-z][a-z])$/i.test(text.slice(at - 1, at + 1));
const BROKEN_BEFORE = new RegExp(`${BROKEN_VALUE}[-/:., ]{0,2}$`);
const BROKEN_AFTER = new RegExp(`^[-/:., ]{0,2}${BROKEN_VALUE}`);

interface Matching {
  exact?: boolean;
  /** The match must not begin or end inside a number. */
  wholeNumbers?: boolean;
}

/** Follows every place at which the pattern so far can end, so no pattern makes it backtrack. */
function matches(text: string, pattern: string, { exact, wholeNumbers }: Matching, inEnglish: boolean): boolean {
  const { literals, gaps } = parsePattern(pattern);
  const placesOf = (literal: string, from: number): number[] => {
    const places: number[] = [];
    for (let at = text.indexOf(literal, from); at >= from; at = text.indexOf(literal, from))
      from = places[places.push(at) - 1]! + 1;
    return places;
  };
  const first = literals[0]!;
  const mayCut = (at: number): boolean => !wholeNumbers || !splitsNumber(text, at);
  const beginnings = exact ? (text.startsWith(first) ? [0] : []) : placesOf(first, 0);
  let ends = (/^\d/.test(first) ? beginnings.filter(mayCut) : beginnings).map((at) => at + first.length);
  for (const [index, gap] of gaps.entries()) {
    if (ends.length === 0) return false;
    const literal = literals[index + 1]!;
    const isLast = index === gaps.length - 1;
    const [isOpenAtStart, isOpenAtEnd] = [index === 0 && first === '', isLast && literal === ''];
    const starts = new Set(ends);
    // Where the pattern begins or ends with a placeholder, half of a broken value must not fit: the 12 of "12/NaN".
    const fitsUpTo = (end: number, type: PlaceholderType): boolean => {
      if (isOpenAtEnd && (splitsWord(text, end) || BROKEN_AFTER.test(text.slice(end, end + 16)))) return false;
      for (let start = end - 1; start >= Math.max(ends[0]!, end - longestOf(type)); start--) {
        if (!starts.has(start) || (isOpenAtStart && splitsWord(text, start))) continue;
        if (!fitsType(type, text.slice(start, end), inEnglish)) continue;
        if (isOpenAtEnd && /date|age/.test(type) && EPOCH.test(text.slice(start, end + 10))) continue;
        if (!isOpenAtStart || !BROKEN_BEFORE.test(text.slice(Math.max(0, start - 16), start))) return true;
      }
      return false;
    };
    const places = placesOf(literal, Math.max(ends[0]! + 1, exact && isLast ? text.length - literal.length : 0));
    const fits = (at: number): boolean => gap === '*' || fitsUpTo(at, gap);
    if (isLast) return places.some((at) => fits(at) && (!/\d$/.test(literal) || mayCut(at + literal.length)));
    // A star goes on from the earliest end, so the others needn't be found.
    const kept = gaps[index + 1] === '*' ? [places.find(fits) ?? []].flat() : places.filter(fits);
    ends = kept.map((at) => at + literal.length);
  }
  return exact ? ends[0] === text.length : ends.some((end) => !/\d$/.test(first) || mayCut(end));
}

/** `*` is one or more characters, so a missing value never matches. */
export function matchesPattern(text: string, pattern: string, matching: Matching = {}): boolean {
  return (
    matches(text, pattern, matching, true) ||
    (/\{(date|age)\}/.test(pattern) && matches(text, pattern, matching, false))
  );
}

export interface TextExpectation {
  text?: string | number;
  pattern?: string;
  exact?: boolean;
  wholeWords?: boolean;
}

export function matchesText(found: string, { text, pattern, exact, wholeWords }: TextExpectation): boolean {
  const edge = wholeWords && !exact ? ' ' : '';
  // An accent may be stored with its letter or after it, and looks the same.
  const wanted = collapseSpace(pattern ?? escapePattern(String(text))).normalize();
  return matchesPattern(edge + collapseSpace(found).normalize() + edge, edge + wanted + edge, {
    exact,
    wholeNumbers: true,
  });
}
