// Names a calendar's day relative to today, so that "tomorrow" is picked on any day.
import {
  daysBetween,
  findDates,
  NEAR_DAYS,
  relativeDate,
  substitute,
  validLocale,
} from '@witness/shared-schema/evidence';

const DATE_ATTRIBUTES = ['aria-label', 'title', 'data-date', 'data-day', 'datetime'];
/** A day of another month is in view only after a click on "next month", which is not relative to today. */
const DAYS_ALWAYS_IN_VIEW = 6;

/** `value` is as it is today, and `relative` as a spec has it. */
export function calendarDayOf(element: Element): { name: string; value: string; relative: string } | undefined {
  const today = new Date();
  const locale = validLocale(document.documentElement.lang || navigator.language);
  for (const name of DATE_ATTRIBUTES) {
    const value = element.getAttribute(name) ?? '';
    const [found] = findDates(value, locale, today);
    const date = found?.readings[0];
    const days = date ? Math.abs(daysBetween(today, date)) : Infinity;
    if (days > NEAR_DAYS || (days > DAYS_ALWAYS_IN_VIEW && date!.getMonth() !== today.getMonth())) continue;
    const written = relativeDate(value.slice(found!.start, found!.end), date!, today, locale);
    const relative = `${value.slice(0, found!.start)}${written}${value.slice(found!.end)}`;
    // The evidence of a calendar is the day before or after, named alike. A list of events has fixed dates.
    const hasDay = (shift: number): boolean => {
      const neighbour = substitute(relative, new Date(today.getFullYear(), today.getMonth(), today.getDate() + shift));
      return (
        neighbour !== value &&
        (element.getRootNode() as Document).querySelector(`[${name}="${CSS.escape(neighbour)}"]`) !== null
      );
    };
    if (written && (hasDay(1) || hasDay(-1))) return { name, value, relative };
  }
  return undefined;
}
