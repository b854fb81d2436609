// Finds the dates and times in a text, and reads their values.
import { anyOf, calendarOf } from '../text/calendar.ts';

export interface FoundDate {
  start: number;
  end: number;
  /** More than one where the order of day and month, or the year, is unknown. */
  readings: Date[];
}

const NUMERIC_DATE =
  /(?<![\d.])(\d{1,4})(?:[-/.]|[年년] ?)(\d{1,2})(?:[-/.]|[月월] ?)(\d{1,4})[日일]?(?!\d{0,1}[-/.]\d)/g;
/** What follows the first date of "Feb 25 – Mar 2, 2024", which has its year from the second. */
const YEAR_OF_RANGE = /^ ?[-–—] ?[^-–—]{1,20}?\b(\d{4})\b/;
const TIME =
  /(?<![\d:])(\d{1,2})[:h](\d\d)(?::\d\d(?:[.,]\d+)?)?(?:\s?([AP]M|[ap]\.?m\b\.?))?(?:Z| ?[-+]\d\d:?00\b(?<!-\d\d:00))?(?!\d|:\d)|\b(\d{1,2}) [ap]\.m\./g;
/** A time this close to the clock was probably read from it. */
const NEAR_MINUTES = 61;

const spanOf = (match: RegExpExecArray): { start: number; end: number } => ({
  start: match.index,
  end: match.index + match[0].length,
});

function numericReadings([, ...fields]: RegExpExecArray): Date[] {
  const [first = 0, second = 0, third = 0] = fields.map(Number);
  const year = third < 100 ? third + 2000 : third;
  const orders =
    first > 31
      ? [[first, second, third]]
      : fields[2]!.length < 2
        ? []
        : [
            [year, first, second],
            [year, second, first],
          ];
  return orders.flatMap(([y = 0, month = 0, day = 0]) =>
    month >= 1 && month <= 12 && day >= 1 && day <= 31 ? new Date(y, month - 1, day) : [],
  );
}

function namedDates(text: string, locale: string, now: Date): FoundDate[] {
  const { months, dates } = calendarOf(locale);
  return [...text.matchAll(new RegExp(String.raw`(?<![\p{L}\d])${dates}`, 'giu'))].map((match) => {
    const rest = text.slice(spanOf(match).end);
    const [, dayBefore, month = '', dayAfter, year = YEAR_OF_RANGE.exec(rest)?.[1]] = match;
    const day = dayBefore ?? dayAfter;
    const years = year ? [Number(year)] : [0, 1, -1].map((offset) => now.getFullYear() + offset);
    const readings = years.map((each) => new Date(each, months.get(month.toLowerCase()) ?? 0, Number(day ?? 15)));
    // The full stop after "March 16" ends the sentence.
    const end = spanOf(match).end - Number(/\d\.$/.test(match[0]));
    return { start: match.index, end, readings: day || year ? readings : [] };
  });
}

/** In English and in the page's language. The reading nearest to now comes first. */
export function findDates(text: string, locale: string, now: Date): FoundDate[] {
  if (!/\d/.test(text)) return [];
  const numeric = [...text.matchAll(NUMERIC_DATE)].map((match) => ({
    ...spanOf(match),
    readings: numericReadings(match),
  }));
  const named = [...new Set([locale.startsWith('en') ? 'en' : locale, 'en'])].flatMap((each) =>
    namedDates(text, each, now),
  );
  const distance = (date: Date): number => Math.abs(Number(date) - Number(now));
  return [...numeric, ...named]
    .filter(({ readings }) => readings.length > 0)
    .map((found) => ({ ...found, readings: found.readings.toSorted((one, other) => distance(one) - distance(other)) }));
}

/** The names of today's and tomorrow's weekdays. */
export function nearWeekdays(locale: string, now: Date): RegExp {
  const all = [...calendarOf(locale.startsWith('en') ? 'en' : locale).weekdays];
  const near = all.flatMap(([name, day]) => ((day - now.getDay() + 7) % 7 <= 1 ? name : []));
  return new RegExp(String.raw`(?<!\p{L})(?:${anyOf(near) || '$^'})(?!\p{L})`, 'giu');
}

function isNearTime([, hour, minute = '0', half, wholeHour]: RegExpExecArray, now: Date): boolean {
  const clocks = [now.getHours() * 60 + now.getMinutes(), now.getUTCHours() * 60 + now.getUTCMinutes()];
  const hours = Number(hour ?? wholeHour);
  const period = half || hours <= 12 ? 720 : 1440;
  return clocks.some((clock) => {
    const apart = Math.abs(hours * 60 + Number(minute) - clock) % period;
    return Math.min(apart, period - apart) <= NEAR_MINUTES;
  });
}

/** Times that the clock gave. A round time in a range whose other end is far from now is a timetable's: `9:00 - 15:00`. */
export function findTimes(text: string, now: Date): { start: number; end: number; isNear: boolean }[] {
  const times = [...text.matchAll(TIME)];
  const isRound = (match: RegExpExecArray): boolean => Number(match[2]) % 15 === 0 && !/:.*:/.test(match[0]);
  const isInTimetable = (time: RegExpExecArray): boolean =>
    times.some((other) => {
      const between = text.slice(Math.min(spanOf(time).end, spanOf(other).end), Math.max(time.index, other.index));
      return /^ ?[-–—] ?$/.test(between) && isRound(time) && isRound(other) && !isNearTime(other, now);
    });
  return times.map((time) => ({ ...spanOf(time), isNear: isNearTime(time, now) && !isInTimetable(time) }));
}
