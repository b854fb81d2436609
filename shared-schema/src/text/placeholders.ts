// The types of value that a pattern can name, such as `{number}`. A broken value, such as NaN, fits none of them.
import { anyOf, calendarOf } from './calendar.ts';

const NUMBER = String.raw`[-+−]?(?:\p{Nd}+(?:[.,'’ ]\p{Nd}+)*|\.\p{Nd}+)`;
const HALF_DAY = String.raw`[ap]\.?m\b\.?`;
const ZONE = String.raw`(?:Z| ?(?:UTC|GMT)?[-+]\d\d?(?::?\d\d)?| (?:UTC|GMT|[A-Z]{1,3}[SDE]T))`;
const TIME = String.raw`(?:[0-2]?\d[:.h][0-5]\d(?::[0-5]\d(?:[.,]\d+)?)?(?: ?${HALF_DAY})?${ZONE}?|[01]?\d ?${HALF_DAY}|noon|midnight)`;
const NUMERIC_DATE = String.raw`(?:\d{1,4}(?:[-/]|[.年년] ?)\d{1,2}(?:(?:[-/]|[.月월] ?)\d{1,4})?[.日일]?)`;
const UNIT = String.raw`(?:seconds?|minutes?|hours?|days?|weeks?|months?|years?|secs?|mins?|hrs?|mos?|yrs?|[smhdwy])`;
const AMOUNT = String.raw`(?:(?:about|over|almost|less than) )?(?:\d+ ?|(?:an?|one|a few|few|half a) )${UNIT}\b`;

/** An age as English words it. */
export const AGE = String.raw`(?:${AMOUNT}(?:,? (?:and )?${AMOUNT})? (?:ago|from now)|in ${AMOUNT}|less than a minute|just now|moments ago)`;
const AGE_IN_A_WORD = 'now|today|yesterday|tomorrow|(?:last|this|next) (?:week|month|year)';

/** The languages whose dates and ages are known. Their names come from `Intl`. */
const LOCALES = 'en de fr es it pt nl sv da nb fi pl cs sk hu ro tr el ru uk bg id vi th hi ar he ja ko zh'.split(' ');

/** How a language words ages: "vor 3 Tagen", "gestern". */
export function agesIn(locale: string, numeric: 'always' | 'auto'): string {
  const units = ['second', 'minute', 'hour', 'day', 'week', 'month', 'year'] as const;
  const wordings = (['long', 'short'] as const).flatMap((style) => {
    const format = new Intl.RelativeTimeFormat(locale, { numeric, style });
    return units.flatMap((unit) => [0, -1, -2, -5, -21, 1, 2, 5].map((amount) => format.format(amount, unit)));
  });
  const sourceOf = (words: string): string =>
    words
      .replace(/[.+()]/g, '\\$&')
      .replace(/\s/g, ' ')
      .replace(/\p{Nd}+/u, '\\p{Nd}+');
  return `(?:${anyOf(wordings.map(sourceOf))})`;
}

function dateIn(locale: string): string {
  const { dates, weekdays } = calendarOf(locale);
  return `(?:${NUMERIC_DATE}|${dates.replace(/\((?!\?)/g, '(?:')}|${anyOf(weekdays.keys())})`;
}

/** Each type's regular expression in a language. As time passes, apps turn an age into a date, so each fits the other. */
const SOURCES = {
  number: () => NUMBER,
  date: (locale: string) => `(?:${dateIn(locale)}|today|yesterday|tomorrow)`,
  time: () => TIME,
  age(locale: string) {
    const own =
      locale === 'en' ? `${AGE}|${AMOUNT}|${AGE_IN_A_WORD}` : `${agesIn(locale, 'always')}|${agesIn(locale, 'auto')}`;
    return `(?:${own}|(?:on )?${dateIn(locale)})`;
  },
  id: () => String.raw`[\p{L}\d](?:[\p{L}\d_-]*[\p{L}\d])?`,
  token: () => String.raw`[\w.~%+/=:*-]+`,
  host: () => String.raw`(?:https?:\/\/)?(?:[\w.-]+|\[[\d:a-f]+\])(?::\d+)?`,
};

export type PlaceholderType = keyof typeof SOURCES;
export const PLACEHOLDER_TYPES = Object.keys(SOURCES) as PlaceholderType[];

/** The most characters that a value of the type has. */
export const longestOf = (type: PlaceholderType): number => (type === 'token' ? 8000 : type === 'number' ? 40 : 130);

/** What JavaScript and other languages print in the place of a missing value. */
export const BROKEN_VALUE = String.raw`(?:NaN|undefined|null|None|Infinity|Invalid(?: Date)?|object)`;
const BROKEN = new RegExp(String.raw`(?<![a-zA-Z\d])${BROKEN_VALUE}(?![a-zA-Z\d])`);
/** A missing time, or one in seconds read as milliseconds, is shown as the start of 1970, or as that long ago. */
export const EPOCH = /\b19(?:69|70)\b|^0?1\/(?:[012]?\d)\/70$|\b(?:5[5-9]|6\d) ?y(?:ea)?r?s? ago/;

/** The type's regular expression in one language, for an exported test. */
export const sourceOfType = (type: PlaceholderType, locale: string): string => SOURCES[type](locale);

const expressions = new Map<string, RegExp>();

function fitsIn(locale: string, type: PlaceholderType, value: string): boolean {
  const key = `${type} ${locale}`;
  if (!expressions.has(key)) expressions.set(key, new RegExp(`^${SOURCES[type](locale)}$`, 'iu'));
  return expressions.get(key)!.test(value);
}

/** `inEnglish` is quick: other languages take a moment to load. */
export function fitsType(type: PlaceholderType, value: string, inEnglish = false): boolean {
  if (BROKEN.test(value)) return false;
  if (type !== 'date' && type !== 'age') return fitsIn('en', type, value);
  const spaced = value.replace(/\s/g, ' ');
  return !EPOCH.test(spaced) && (inEnglish ? ['en'] : LOCALES).some((locale) => fitsIn(locale, type, spaced));
}
