// Compares a pattern with a text word by word. A placeholder that fits is no difference.
import { diffArrays } from 'diff';
import { matchesPattern, parsePattern } from '../pattern.ts';
import { fitsType } from './placeholders.ts';
import { RELATIVE_DATE } from './relative-date.ts';
import { substitute } from './substitute.ts';

/** A stretch of both texts, or of only one of them. */
export interface TextRun {
  kind: 'same' | 'expected' | 'found';
  text: string;
}

interface Token {
  text: string;
  /** Of a placeholder. */
  fits?(text: string): boolean;
}

/** The search is quadratic in the number of edits, and texts this far apart are simply different. */
const MOST_EDITS = 400;
/** With less of the shorter text in common, marks would be noise. */
const LEAST_SHARE_IN_COMMON = 0.3;
/** Words, spaces and signs in one value, such as "Tuesday, December 29, 2026". */
const MOST_PARTS_OF_A_VALUE = 15;
/** Characters that are kept at each end of a long run. */
const CONTEXT = { same: 30, expected: 100, found: 100 };
const PART = /\d+(?:[.,]\d+)+|[\p{L}\p{M}\p{N}]+|\s+|[^]/gu;
const UNESCAPED_DATE = new RegExp(String.raw`(?<!\\)(${RELATIVE_DATE.replace(/\((?!\?)/g, '(?:')})`);

/** Words, spaces and signs. Those that together fit a placeholder are one token. */
function tokensOf(text: string, placeholders: Token[]): Token[] {
  const parts = text.match(PART) ?? [];
  const tokens: Token[] = [];
  for (let at = 0, length = 1; at < parts.length; at += length) {
    const joined = (): string => parts.slice(at, at + length).join('');
    length = placeholders.length > 0 ? Math.min(MOST_PARTS_OF_A_VALUE, parts.length - at) : 1;
    while (length > 1 && !placeholders.some(({ fits }) => fits?.(joined()))) length--;
    tokens.push({ text: joined() });
  }
  return tokens;
}

function piecesOf(pattern: string, today: Date): (string | Token)[] {
  return pattern.split(UNESCAPED_DATE).flatMap((piece, index): (string | Token)[] => {
    if (index % 2 === 1) return [{ text: piece, fits: (text) => text === substitute(piece, today) }];
    const { literals, gaps } = parsePattern(piece);
    const between = gaps.map((gap): Token =>
      gap === '*' ? { text: gap } : { text: `{${gap}}`, fits: (text) => fitsType(gap, text) },
    );
    return literals.flatMap((literal, at) => [literal, ...between.slice(at, at + 1)]);
  });
}

/** The runs in order. One that a placeholder fits is `same`, and names it. */
function align(pattern: string, found: string, today: Date): (TextRun & { placeholder?: string })[] | undefined {
  const pieces = piecesOf(pattern, today);
  const placeholders = pieces.filter((piece) => typeof piece !== 'string');
  const wanted = pieces.flatMap((piece) => (typeof piece === 'string' ? tokensOf(piece, placeholders) : piece));
  const changes = diffArrays(wanted, tokensOf(found, placeholders), {
    comparator: (one, other) => one.fits?.(other.text) ?? one.text === other.text,
    maxEditLength: MOST_EDITS,
    oneChangePerToken: true,
  });
  if (!changes) return undefined;

  const runs: (TextRun & { placeholder?: string })[] = [];
  let [gone, come, hasStar, next] = ['', '', false, 0];
  function endDifference(): void {
    const space = gone.endsWith(' ') && come.endsWith(' ') ? ' ' : '';
    if (space) [gone, come] = [gone.slice(0, -1), come.slice(0, -1)];
    if (hasStar && matchesPattern(come, gone, { exact: true }))
      runs.push({ kind: 'same', text: come, placeholder: gone });
    else runs.push({ kind: 'expected', text: gone }, { kind: 'found', text: come });
    runs.push({ kind: 'same', text: space });
    [gone, come, hasStar] = ['', '', false];
  }
  for (const { added, removed, value } of changes) {
    const [{ text }, own] = [value[0]!, added ? undefined : wanted[next++]];
    const isPlaceholder = own !== undefined && placeholders.includes(own);
    // A space alone does not end a difference, so that several changed words read as one phrase.
    if (added || removed || (text === ' ' && gone + come !== '')) {
      gone += own?.text ?? '';
      come += removed ? '' : text;
      hasStar ||= isPlaceholder && own.text === '*';
      continue;
    }
    endDifference();
    runs.push({ kind: 'same', text, placeholder: isPlaceholder ? own.text : undefined });
  }
  endDifference();
  return runs.filter(({ text }) => text !== '');
}

function shortened({ kind, text }: TextRun): TextRun {
  const [characters, kept] = [Array.from(text), CONTEXT[kind]];
  if (characters.length <= kept * 3) return { kind, text };
  const [start, end] = [characters.slice(0, kept).join(''), characters.slice(-kept).join('')];
  return { kind, text: `${start.replace(/ \S*$/, '')} … ${end.replace(/^\S* /, '')}` };
}

/** Undefined when the two have too little in common. Unless `exact`, what stands around the pattern is no difference. */
export function diffWords(pattern: string, found: string, { exact = true } = {}): TextRun[] | undefined {
  const runs: TextRun[] = [];
  for (const { kind, text } of align(pattern, found, new Date()) ?? []) {
    if (runs.at(-1)?.kind === kind) runs.at(-1)!.text += text;
    else runs.push({ kind, text });
  }
  const inCommon = runs.reduce((sum, { kind, text }) => sum + (kind === 'same' ? text.trim().length : 0), 0);
  if (inCommon === 0 || inCommon < Math.min(pattern.length, found.length) * LEAST_SHARE_IN_COMMON) return undefined;
  for (const at of exact ? [] : [0, runs.length - 1])
    if (runs[at]!.kind === 'found' && runs[at - 1]?.kind !== 'expected') runs[at]!.kind = 'same';
  return runs.some(({ kind }) => kind !== 'same') ? runs.map(shortened) : undefined;
}

/** A pattern for a new text, with those placeholders of the old pattern that still fit. `write` gives the rest. */
export function keepPlaceholders(pattern: string, found: string, today: Date, write: (text: string) => string): string {
  let [written, plain] = ['', ''];
  for (const { kind, text, placeholder } of align(pattern, found, today) ?? [{ kind: 'found', text: found }]) {
    if (placeholder) [written, plain] = [written + write(plain) + placeholder, ''];
    else if (kind !== 'expected') plain += text;
  }
  return written + write(plain);
}

/** Two texts up to this long can be compared at a glance. */
const LONGEST_QUOTED = 50;

/** What to say above a failure's word diff: its detail, unless that quotes long texts. */
export function detailBesideDiff(step: {
  detail: string;
  selector?: string;
  expected?: string;
  difference?: TextRun[];
}): string {
  const isLong = step.difference && (step.expected?.length ?? 0) > LONGEST_QUOTED;
  return isLong ? `${step.selector ?? 'The title'} differs from the expected text.` : step.detail;
}
