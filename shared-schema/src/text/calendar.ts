// The names of months and weekdays in a language, and the form of a date that uses them.

export type NameToken = 'MMMM' | 'MMM' | 'EEEE' | 'EEE';

/** A month's or weekday's name. Some languages inflect a month that follows a day. */
export function nameIn(locale: string, date: Date, token: NameToken, withDay: boolean): string {
  const part = token.startsWith('M') ? 'month' : 'weekday';
  const options = { [part]: token.length === 4 ? 'long' : 'short', day: withDay ? 'numeric' : undefined } as const;
  const parts = new Intl.DateTimeFormat(locale, options).formatToParts(date);
  return parts.find(({ type }) => type === part)?.value.replace(/\.$/, '') ?? '';
}

export interface Calendar {
  /** From each lower-case name to its month, counted from 0. */
  months: Map<string, number>;
  /** Likewise, with Sunday as 0. Whole names only. */
  weekdays: Map<string, number>;
  /** A regular expression's source. Its groups are the day before the month, the month, the day after it, and the year. */
  dates: string;
}

const calendars = new Map<string, Calendar>();

function namesOf(locale: string, tokens: NameToken[]): [string, number][] {
  const isMonth = tokens[0] === 'MMMM';
  // January 7, 2024 was a Sunday.
  const dates = Array.from(
    { length: isMonth ? 12 : 7 },
    (_, at) => new Date(2024, isMonth ? at : 0, isMonth ? 1 : 7 + at),
  );
  return tokens
    .flatMap((token) => [true, false].map((withDay) => ({ token, withDay })))
    .flatMap(({ token, withDay }) =>
      dates.map((date, at): [string, number] => [nameIn(locale, date, token, withDay).toLowerCase(), at]),
    )
    .filter(([name]) => /^[\p{L}\p{M}-]{2,}$/u.test(name));
}

export const anyOf = (names: Iterable<string>): string =>
  [...new Set(names)].toSorted((one, other) => other.length - one.length).join('|');

/** A page's `lang` may be anything. */
export const validLocale = (locale: string): string =>
  /^[a-z]{2,3}(-[A-Z][a-z]{3})?(-[A-Za-z]{2})?$/.test(locale) ? locale : 'en';

export function calendarOf(locale: string): Calendar {
  if (!calendars.has(locale)) {
    const months = new Map(namesOf(locale, ['MMMM', 'MMM']));
    if (locale.startsWith('en')) months.set('sep', 8).set('sept', 8);
    const weekday = anyOf(namesOf(locale, ['EEEE', 'EEE']).map(([name]) => name));
    const day = String.raw`([0-2]?\d|3[01])(?:st|nd|rd|th|er|\.)?`;
    const dates = String.raw`(?:(?:${weekday})\.?,? )?(?:${day}[ -](?:de |of )?)?(${anyOf(months.keys()) || '$^'})(?!\p{L})(?:\.? ${day}(?![\d:]))?(?:(?:\.?,? (?:de )?|-)(\d{4}))?`;
    calendars.set(locale, { months, weekdays: new Map(namesOf(locale, ['EEEE'])), dates });
  }
  return calendars.get(locale)!;
}
