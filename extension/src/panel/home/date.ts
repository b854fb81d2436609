// Words a time for the lists of recordings and specs.

/** The time of day for today, and otherwise the date. */
export function dateOf(time: number): string {
  const isToday = new Date(time).toDateString() === new Date().toDateString();
  return new Date(time).toLocaleString(undefined, isToday ? { timeStyle: 'short' } : { dateStyle: 'medium' });
}
