// Finds the parts of a text that will be different next time, and writes each as a typed placeholder or a relative date.
// A value counts as varying only on evidence: the clock, a random draw, the shape of an id. Being long is no evidence.
import { escapeText } from '../text/substitute.ts';
import { escapePattern } from '../pattern.ts';
import { validLocale } from '../text/calendar.ts';
import { AGE, agesIn, fitsType, type PlaceholderType } from '../text/placeholders.ts';
import { daysBetween, relativeDate } from '../text/relative-date.ts';
import { findDates, findTimes, type FoundDate, nearWeekdays } from './dates.ts';
import type { Snapshot } from './snapshot.ts';

export interface Circumstances {
  now: Date;
  locale: string;
  /** The app's host and port, which `--url` changes. */
  host: string;
  /** What the person typed or picked, which is never volatile. */
  typed: string[];
  /** Words that the page is known to have made from random numbers. */
  drawn?: Set<string>;
  /** Who worked out the text's dates in answer to the gesture. Absent where they were in the data. */
  datesBy?: 'page' | 'server';
}

export function circumstancesOf({ takenAt, locale, url }: Snapshot, typed: string[]): Circumstances {
  return { now: new Date(takenAt), locale, host: /^\w+:\/\/([^/]*)/.exec(url)?.[1] ?? '', typed };
}

/** A date this close to today was probably worked out from today: a delivery, a due date, seeded data. */
export const NEAR_DAYS = 93;
/** A number this close to the clock, in seconds or milliseconds since 1970, is a timestamp. */
const NEAR_TIMESTAMP_MS = NEAR_DAYS * 86_400_000;

interface Span {
  start: number;
  end: number;
  /** What stands for it in a pattern. */
  written: string;
}

const ID_WORDS =
  'code|id|ref|reference|token|key|order|ticket|confirmation|booking|receipt|transaction|pin|number|session|run|job';

const SHAPES: [PlaceholderType, RegExp][] = [
  ['token', /\beyJ[\w-]+\.[\w-]+\.[\w-]*/g],
  ['id', /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/gi],
  // Six or more letters and digits that alternate, or a hash.
  [
    'id',
    /\b(?=[a-z\d]{6})(?:[a-z]+\d+[a-z]+\d|\d+[a-z]+\d|[a-z]+\d{2,}[a-z]|\d{3,}[a-f]{3}|[a-z]+\d[a-z]{3,}(?=\d))[a-z\d]*\b/gi,
  ],
  ['id', new RegExp(String.raw`(?<=#|\b(?:${ID_WORDS})(?::| is)? #?)(?=[a-z]*\d)[a-z\d]{4,}\b(?![.,]\d)`, 'gi')],
  ['id', /(?<=\b[A-Z]{2,}-)(?=[A-Z]*\d)[A-Z\d]{4,}\b/g],
  ['number', /\b0\.\d{9,}/g],
  // A time that was measured: in milliseconds, in fractions of a second, or after "took".
  [
    'number',
    /\b\d+(?:[.,]\d+)?(?= ?(?:[mµ]s|milliseconds)\b)|\b\d+[.,]\d+(?= ?(?:s|secs?|seconds)\b)|(?<=\btook )\d+(?:[.,]\d+)?/gi,
  ],
  ['age', new RegExp(String.raw`\b(?!in )${AGE}(?: ago)?`, 'gi')],
  // As the whole text, or as its end: "Created today". Elsewhere it is a word like any other: "Today's offer".
  ['age', /(?<=^|ed |ed: )(?:today|yesterday|last (?:week|month))(?=\.?$|,| at )/gi],
];

export const WORD = /[a-z\d]+/gi;

const foreignAges = new Map<string, RegExp>();

function spansOf(
  text: string,
  pattern: RegExp,
  type: PlaceholderType,
  accept: (found: string) => boolean = () => true,
): Span[] {
  return [...text.matchAll(pattern)]
    .filter(([found]) => accept(found))
    .map(({ 0: found, index }) => ({ start: index, end: index + found.length, written: `{${type}}` }));
}

function dateSpans(text: string, circumstances: Circumstances): Span[] {
  const { now, typed, datesBy } = circumstances;
  const locale = validLocale(circumstances.locale);
  const dates = findDates(text, locale, now);
  const typedDates = dates.length > 0 ? typed.flatMap((entry) => findDates(entry, locale, now)) : [];
  const pickedDays =
    dates.length > 0
      ? typed.flatMap((entry) => [...entry.matchAll(/\{today([-+]\d+)?:/g)].map(([, days = 0]) => Number(days)))
      : [];
  const typedTimes = typedDates.flatMap(({ readings }) => readings.map(Number));
  const write = ({ start, end, readings }: FoundDate): string | undefined => {
    const relative = (date: Date): string => relativeDate(text.slice(start, end), date, now, locale) ?? '{date}';
    const picked = readings.find((date) => pickedDays.includes(daysBetween(now, date)));
    if (picked) return relative(picked);
    const date = readings[0]!;
    const days = daysBetween(now, date);
    if (Math.abs(days) > NEAR_DAYS || readings.some((each) => typedTimes.includes(Number(each)))) return undefined;
    // A server's today may be in another time zone. A day that was picked by its number alone is not tied to today.
    const isProduced = datesBy !== undefined && days >= (datesBy === 'page' ? 0 : 1);
    return isProduced && !typed.includes(String(date.getDate())) ? relative(date) : '{date}';
  };
  const spans = dates.flatMap((date) => [write(date) ?? []].flat().map((written) => ({ ...date, written })));
  const followsDate = (start: number): boolean =>
    spans.some(({ end, written }) => written === '{date}' && /^(T|,? (at |um |à )?)$/.test(text.slice(end, start)));
  const times = findTimes(text, now).filter(({ start, isNear }) => isNear || followsDate(start));
  const isInDate = ({ start }: Span): boolean => dates.some((date) => date.start <= start && start < date.end);
  return [
    ...spans,
    ...times.map((time) => ({ ...time, written: '{time}' })),
    ...spansOf(text, nearWeekdays(locale, now), 'date', () => datesBy !== undefined).filter((span) => !isInDate(span)),
    ...spansOf(text, /(?<=© ?(?:\d{4} ?[-–] ?)?)\d{4}/g, 'number', (year) => Number(year) === now.getFullYear()),
  ];
}

function volatileSpans(text: string, circumstances: Circumstances): Span[] {
  const { host, now, typed, drawn } = circumstances;
  const locale = validLocale(circumstances.locale);
  if (!locale.startsWith('en') && !foreignAges.has(locale))
    foreignAges.set(locale, new RegExp(agesIn(locale, 'always'), 'giu'));
  const isTimestamp = (digits: string): boolean =>
    Math.abs(Number(digits.padEnd(13, '0')) - Number(now)) < NEAR_TIMESTAMP_MS;
  const spans = [
    ...spansOf(text, WORD, 'id', (word) => drawn?.has(word) ?? false),
    ...spansOf(text, /(?<!\d|\d\.)\d{10}(?:\d{3})?(?!\d)/g, 'number', isTimestamp),
    // A round number, or a plain colour, is no accident.
    ...SHAPES.flatMap(([type, shape]) => spansOf(text, shape, type, (id) => id.length < 6 || new Set(id).size > 2)),
    ...spansOf(text, foreignAges.get(locale) ?? /$^/g, 'age', (found) => found !== ''),
    ...dateSpans(text, circumstances),
  ];
  const isSound = ({ start, end, written }: Span): boolean => {
    const value = text.slice(start, end);
    if (written.startsWith('{today')) return true;
    const wasTyped = typed.some((entry) => entry.toLowerCase().includes(value.toLowerCase()));
    // A value that is broken already stays as it is, for the person to see.
    return !wasTyped && fitsType(written.slice(1, -1) as PlaceholderType, value);
  };
  const hosts = host ? spansOf(text, new RegExp(`(?:https?://)?${host.replace(/[.[\]]/g, '\\$&')}`, 'g'), 'host') : [];
  const sorted = [...hosts, ...spans.filter(isSound)].toSorted(
    (one, other) => one.start - other.start || other.end - one.end,
  );
  const apart: Span[] = [];
  for (const span of sorted) if (span.start >= (apart.at(-1)?.end ?? 0)) apart.push(span);
  return apart;
}

export const isVolatile = (text: string, circumstances: Circumstances): boolean =>
  volatileSpans(text, circumstances).length > 0;

/** The text as a pattern, with a placeholder for whatever will be different next time. */
export function generalize(text: string, circumstances: Circumstances): string {
  let [pattern, from] = ['', 0];
  for (const { start, end, written } of volatileSpans(text, circumstances)) {
    pattern += escapePattern(text.slice(from, start)) + written;
    from = end;
  }
  return pattern + escapePattern(text.slice(from));
}

/** A step's `text`, or its `pattern` when some of the text is volatile. */
export function expectation(text: string, circumstances: Circumstances): { text: string } | { pattern: string } {
  const isPlain = !isVolatile(text, circumstances) && escapeText(text) === text;
  return isPlain ? { text } : { pattern: generalize(text, circumstances) };
}

const TOKEN_PARAMETER =
  /^(?:.*(?:token|secret|session|csrf|xsrf|nonce|signature|jwt|ticket).*|.*key|auth|state|code|sig|sid|sectok|_)$/i;
const WORDS = /^[A-Z]?[a-z]{1,12}([-_][a-z]{1,12})*$/;
/** A value this long, with no space in it and with letters and digits or both cases, was made by a program. */
const OPAQUE =
  /^(?=.*(?:\d.*[a-z]|[a-z].*\d|[a-z][A-Z].*[a-z][A-Z]))(?!(?:[a-z\d]+[-_+.]){2}[-_+.a-z\d]*$)[\w.~+=-]{20,}$/;

/** An address as a pattern, from the base on if it is under it. Ids become placeholders, and no token is kept. */
export function urlPattern(url: string, base: string, circumstances: Circumstances): string {
  const relative = url.startsWith(`${base}/`) ? url.slice(base.length) : url;
  const [, origin = '', rest = ''] = /^(\w+:\/\/[^/]*)?([^]*)$/.exec(relative)!;
  const write = (part: string, name: string | undefined, sign: string): string => {
    if (part === '' || circumstances.typed.includes(part)) return escapePattern(part);
    if (
      ((name !== undefined && TOKEN_PARAMETER.test(name) && !WORDS.test(part)) || OPAQUE.test(part)) &&
      fitsType('token', part)
    )
      return '{token}';
    // A number in a path or under such a name is a record's id, which grows with each run.
    if (/^\d+$/.test(part) && (name === undefined ? sign === '/' : /(^id|[_-]id|Id)$/.test(name))) return '{id}';
    return generalize(part, { ...circumstances, datesBy: undefined });
  };
  const parts = rest.replace(
    /([/?&#;])(?:([^/?&#;=]*)=([^&#;]*)|([^/?&#;]*))/g,
    (_all, sign: string, name?: string, value?: string, part?: string) =>
      name === undefined
        ? sign + write(part!, name, sign)
        : `${sign}${escapePattern(name)}=${write(value!, name, sign)}`,
  );
  return escapePattern(origin) + parts;
}
