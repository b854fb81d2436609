// Dates relative to the page's today, such as `{today+28:d MMMM}`. They may stand in any text of a step.
import { nameIn, type NameToken, validLocale } from './calendar.ts';

/** Its groups are the offset, `m` if that is in months, the format, and the locale. */
export const RELATIVE_DATE = String.raw`\{today(?:([-+]\d{1,4})(m)?)?:([^{}:]{1,40})(?::([A-Za-z-]{2,12}))?\}`;

const ordinal = (day: number): string =>
  day + ((Math.floor(day / 10) !== 1 && ['', 'st', 'nd', 'rd'][day % 10]) || 'th');
const padded = (number: number): string => String(number).padStart(2, '0');

export function formatDate(date: Date, format: string, locale = 'en'): string {
  const [year, month, day] = [date.getFullYear(), date.getMonth() + 1, date.getDate()];
  const numbers: Record<string, string | number> = {
    yyyy: year,
    yy: padded(year % 100),
    MM: padded(month),
    M: month,
    dd: padded(day),
    do: ordinal(day),
    d: day,
  };
  return format.replace(/'([^']*)'|yyyy|yy|M{1,4}|E{3,4}|d[do]?/g, (token, quoted?: string) =>
    String(quoted ?? numbers[token] ?? nameIn(validLocale(locale), date, token as NameToken, format.includes('d'))),
  );
}

/** Takes the groups of RELATIVE_DATE. */
export function resolveDate(
  today: Date,
  [offset = '0', inMonths, format = '', locale]: (string | undefined)[],
): string {
  const [year, month, day] = [today.getFullYear(), today.getMonth(), today.getDate()];
  const lastDay = new Date(year, month + Number(offset) + 1, 0).getDate();
  const date = inMonths
    ? new Date(year, month + Number(offset), Math.min(day, lastDay))
    : new Date(year, month, day + Number(offset));
  return formatDate(date, format, locale);
}

const DAY_MS = 86_400_000;

export const daysBetween = (from: Date, to: Date): number =>
  Math.round((Number(to) - Number(new Date(from.getFullYear(), from.getMonth(), from.getDate()))) / DAY_MS);

/** The format that gives this text for this date. Parts that look alike, such as 12/12, are taken in the locale's order. */
function formatOf(text: string, date: Date, locale: string, isDayFirst: boolean): string | undefined {
  const isPadded = /(?<!\d)0\d(?!\d)|^\d{4}-|\d\.\d/.test(text);
  const [days, months] = isPadded
    ? [
        ['dd', 'd'],
        ['MM', 'M'],
      ]
    : [
        ['d', 'dd'],
        ['M', 'MM'],
      ];
  const hasMonthName = ['MMMM', 'MMM'].some(
    (token) => /\p{L}{2}/u.test(formatDate(date, token, locale)) && /\p{L}{3}/u.test(text),
  );
  const numeric = hasMonthName
    ? days!
    : isDayFirst && !/^\d{4}/.test(text)
      ? [...days!, ...months!]
      : [...months!, ...days!];
  let unused = ['yyyy', 'MMMM', 'MMM', 'EEEE', 'EEE', 'do', ...numeric, 'yy'];
  const format = text.replace(/\d+(?:st|nd|rd|th)?|[\p{L}\p{M}]+/gu, (word) => {
    const token = unused.find((each) =>
      [each, `d ${each}`].some((form) => formatDate(date, form, locale).replace(/^\d+ /, '') === word),
    );
    unused = unused.filter((each) => each[0] !== token?.[0]);
    return token ?? `'${word}'`;
  });
  const isWhole = !unused.some((each) => each.startsWith('M')) && !/'\d/.test(format);
  return isWhole && formatDate(date, format, locale) === text ? format : undefined;
}

/** The text of a date, written relative to today; undefined if no format gives just that text. */
export function relativeDate(text: string, date: Date, today: Date, pageLocale: string): string | undefined {
  const isDayFirst = !new Intl.DateTimeFormat(pageLocale).formatToParts(date)[0]!.type.startsWith('month');
  for (const locale of new Set(['en', pageLocale, 'en-GB'])) {
    const format = formatOf(text, date, locale, isDayFirst);
    if (!format) continue;
    const months = (date.getFullYear() - today.getFullYear()) * 12 + date.getMonth() - today.getMonth();
    const [offset, unit] = /d/.test(format.replace(/'[^']*'/g, '')) ? [daysBetween(today, date), ''] : [months, 'm'];
    const shift = offset === 0 ? '' : `${offset > 0 ? '+' : ''}${offset}${unit}`;
    return `{today${shift}:${format}${locale === 'en' ? '' : `:${locale}`}}`;
  }
  return undefined;
}
