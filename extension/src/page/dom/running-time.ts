// The time of day for Witness's page code.

let last = { date: NaN, seenAt: 0 };

/** `Date.now()`, but it goes on where a spec's `clock` has fixed the date, so that a wait still ends. */
export function runningTime(): number {
  const date = Date.now();
  if (date !== last.date) last = { date, seenAt: performance.now() };
  return date + Math.floor(performance.now() - last.seenAt);
}
