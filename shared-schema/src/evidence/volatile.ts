// Finds the parts of a text that will be different next time: ids, dates, times, ages and the app's own address.
import { escapePattern } from '../pattern.ts';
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
}

export function circumstancesOf({ takenAt, locale, url }: Snapshot, typed: string[]): Circumstances {
  return { now: new Date(takenAt), locale, host: /^\w+:\/\/([^/]*)/.exec(url)?.[1] ?? '', typed };
}

const DAY_MS = 86_400_000;
/** A date this close to today was probably worked out from today: a delivery, a due date, a calendar's month. */
const NEAR_DAYS = 62;
const NEAR_MINUTES = 61;

type Span = [start: number, end: number];

const IDS = [
  /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/gi,
  // Six or more letters and digits that alternate, or a hash.
  /\b(?=[a-z\d]{6})(?:[a-z]+\d+[a-z]+\d|\d+[a-z]+\d|[a-z]+\d{2,}[a-z]|\d{3,}[a-f]{3}|[a-z]+\d[a-z]{3,}(?=\d))[a-z\d]*\b/gi,
  /(?<=#|\b(?:code|id|ref|reference|token|key|order|ticket|confirmation):? #?)(?=[a-z]*\d)[a-z\d]{4,}\b/gi,
  /(?<=\b[A-Z]{2,}-)(?=[A-Z]*\d)[A-Z\d]{4,}\b/g,
  /(?<![\d.,$€£¥])\d{6,}(?![\d.,]\d)/g,
  /\b0\.\d{9,}/g,
  /\b\d+(?:[.,]\d+)?(?= ?ms\b)/g,
  /\b(?:(?:\d+|an?|a few|less than a) ?(?:s|secs?|seconds?|m|mins?|minutes?|h|hours?|d|days?|weeks?|months?|years?) ago|just now)\b/gi,
];

export const WORD = /[a-z\d]+/gi;
const TIME = /(?<![\d:])(\d{1,2})[:h](\d\d)(?::\d\d(?:[.,]\d+)?)?(?:\s?([AP]M|[ap]\.?m\b\.?)|Z)?(?!\d|:\d)/g;
const NUMERIC_DATE =
  /(?<![\d.])(\d{1,4})(?:[-/.]|[年년] ?)(\d{1,2})(?:[-/.]|[月월] ?)(\d{1,4})(?:[日일]|T(?=\d))?(?!\d{0,1}[-/.]\d)/g;

/** What follows the first date of "Feb 25 – Mar 2, 2024", which has its year from the second. */
const YEAR_OF_RANGE = /^ ?[-–—] ?[^-–—]{1,20}?\b(\d{4})\b/;

function isNearTime([, hour, minute, half]: RegExpMatchArray, now: Date): boolean {
  const clocks = [now.getHours() * 60 + now.getMinutes(), now.getUTCHours() * 60 + now.getUTCMinutes()];
  const period = half || Number(hour) <= 12 ? 720 : 1440;
  return clocks.some((clock) => {
    const apart = Math.abs(Number(hour) * 60 + Number(minute) - clock) % period;
    return Math.min(apart, period - apart) <= NEAR_MINUTES;
  });
}

/** A round time whose range has its other end far from the clock is a timetable's, as in `9:00 - 15:00`. */
function isInTimetable(time: RegExpMatchArray, text: string, now: Date): boolean {
  const endOf = (match: RegExpMatchArray): number => match.index! + match[0].length;
  const isRound = (match: RegExpMatchArray): boolean => Number(match[2]) % 15 === 0 && !/:.*:/.test(match[0]);
  return [...text.matchAll(TIME)].some((other) => {
    const between = text.slice(Math.min(endOf(time), endOf(other)), Math.max(time.index!, other.index));
    return /^ ?[-–—] ?$/.test(between) && isRound(time) && isRound(other) && !isNearTime(other, now);
  });
}

const calendars = new Map<string, { months: Map<string, number>; dates: RegExp }>();

/** Dates that name their month, in English and in the page's language, with any weekday, day and year around it. */
function calendarOf(locale: string): { months: Map<string, number>; dates: RegExp } {
  if (!calendars.has(locale)) {
    const names = (part: 'month' | 'weekday', count: number): [string, number][] =>
      [locale, 'en-US'].flatMap((language) =>
        (['long', 'short'] as const).flatMap((width) => {
          const format = new Intl.DateTimeFormat(language, { [part]: width, day: 'numeric' });
          return Array.from({ length: count }, (_, at): [string, number] => {
            const date = part === 'month' ? new Date(2024, at, 1) : new Date(2024, 0, at + 1);
            const name = format.formatToParts(date).find(({ type }) => type === part)?.value ?? '';
            return [name.toLowerCase().replace(/\.$/, ''), at];
          }).filter(([name]) => /^\p{L}{2,}$/u.test(name));
        }),
      );
    const anyOf = (list: [string, number][]): string =>
      list
        .map(([name]) => name)
        .toSorted((a, b) => b.length - a.length)
        .join('|');
    const months = names('month', 12);
    const day = String.raw`(\d{1,2})(?:st|nd|rd|th|\.)?`;
    const source = String.raw`(?<![\p{L}\d])(?:(?:${anyOf(names('weekday', 7))})\.?,? )?(?:${day} (?:de |of )?)?(${anyOf(months)})(?!\p{L})(?:\.? ${day}(?![\d:]))?(?:\.?,? (?:de )?(\d{4}))?`;
    calendars.set(locale, { months: new Map(months), dates: new RegExp(source, 'giu') });
  }
  return calendars.get(locale)!;
}

function numericReadings([, ...fields]: RegExpMatchArray): Date[] {
  const [first = 0, second = 0, third = 0] = fields.map(Number);
  const year = third < 100 ? third + 2000 : third;
  if (first > 31) return [new Date(first, second - 1, third)];
  return fields[2]!.length < 2 ? [] : [new Date(year, second - 1, first), new Date(year, first - 1, second)];
}

function dateSpans(text: string, { now, locale, typed }: Circumstances): Span[] {
  const picked = typed.flatMap((entry) => [...entry.matchAll(NUMERIC_DATE)].flatMap(numericReadings)).map(Number);
  const isVolatile = (readings: Date[]): boolean =>
    readings.some((date) => Math.abs(Number(date) - Number(now)) < NEAR_DAYS * DAY_MS) &&
    !readings.some((date) => picked.includes(Number(date)));
  const { months, dates } = calendarOf(locale);
  const namedReadings = (match: RegExpMatchArray): Date[] => {
    const rest = text.slice(match.index! + match[0].length);
    const [, dayBefore, month = '', dayAfter, year = YEAR_OF_RANGE.exec(rest)?.[1]] = match;
    const day = dayBefore ?? dayAfter;
    const years = year ? [Number(year)] : [-1, 0, 1].map((offset) => now.getFullYear() + offset);
    return day || year
      ? years.map((each) => new Date(each, months.get(month.toLowerCase()) ?? 0, Number(day ?? 15)))
      : [];
  };
  return [
    ...spansOf(text, NUMERIC_DATE, (match) => isVolatile(numericReadings(match))),
    ...spansOf(text, dates, (match) => isVolatile(namedReadings(match))),
    ...spansOf(text, /(?<=© ?(?:\d{4} ?[-–] ?)?)\d{4}/g, ([year]) => Number(year) === now.getFullYear()),
  ];
}

function spansOf(text: string, pattern: RegExp, accept: (match: RegExpMatchArray) => boolean = () => true): Span[] {
  return [...text.matchAll(pattern)].filter(accept).map((match) => [match.index, match.index + match[0].length]);
}

function volatileSpans(text: string, circumstances: Circumstances): Span[] {
  const { host, now, typed, drawn } = circumstances;
  const hosts = host ? spansOf(text, new RegExp(`(?:https?://)?${host.replace(/[.[\]]/g, '\\$&')}`, 'g')) : [];
  const randomSpans = drawn?.size ? spansOf(text, WORD, ([word]) => drawn.has(word)) : [];
  if (randomSpans.length === 0 && !/\d|now|ago/i.test(text)) return hosts;
  const spans = [
    ...randomSpans,
    // A round number, or a plain colour, is no accident.
    ...IDS.flatMap((pattern) => spansOf(text, pattern, ([id]) => id.length < 6 || new Set(id).size > 2)),
    ...spansOf(text, TIME, (match) => isNearTime(match, now) && !isInTimetable(match, text, now)),
    ...dateSpans(text, circumstances),
  ];
  const wasTyped = ([start, end]: Span): boolean =>
    typed.some((entry) => entry.toLowerCase().includes(text.slice(start, end).toLowerCase()));
  return [...hosts, ...spans.filter((span) => !wasTyped(span))].toSorted(([one], [other]) => one - other);
}

export const isVolatile = (text: string, circumstances: Circumstances): boolean =>
  volatileSpans(text, circumstances).length > 0;

/** The text as a pattern, with a wildcard for whatever will be different next time. */
export function generalize(text: string, circumstances: Circumstances): string {
  let [pattern, from] = ['', 0];
  for (const [start, end] of volatileSpans(text, circumstances)) {
    const between = text.slice(from, Math.max(from, start));
    // A date and its time are one wildcard.
    if (from === 0 || /[\p{L}\d]/u.test(between)) pattern += `${escapePattern(between)}*`;
    from = Math.max(from, end);
  }
  return pattern + escapePattern(text.slice(from));
}

/** A step's `text`, or its `pattern` when some of the text is volatile. */
export function expectation(text: string, circumstances: Circumstances): { text: string } | { pattern: string } {
  return isVolatile(text, circumstances) ? { pattern: generalize(text, circumstances) } : { text };
}
