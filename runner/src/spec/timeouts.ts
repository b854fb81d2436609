// Default timeouts, which replay and the Playwright export share.
export const STEP_TIME_MS = 5000;

export const NAVIGATION_TIME_MS = 30_000;

/** How far ahead long timers count: not at all, or for absences, captures and the end of a spec. */
export const NO_LONG_TIMERS = -Infinity;

export const TIMERS_DUE_SOON_MS = 1100;

/** For what a server has only later, such as a mail or a finished job. */
const LATE_RESULT_MS = 30_000;

/** How long a check with `reload`, or an `expect_json`, goes on. A shorter time for the whole spec is not meant for these. */
export const lateResultTime = (own: number | undefined, shared = 0): number => own ?? Math.max(LATE_RESULT_MS, shared);

/** How long a reloaded page gets to show the result, and so the shortest pause between two reloads or requests. */
export const LATE_RESULT_POLL_MS = 500;
