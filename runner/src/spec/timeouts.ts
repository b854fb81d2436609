// Default timeouts, which replay and the Playwright export share.
export const STEP_TIME_MS = 5000;

export const NAVIGATION_TIME_MS = 30_000;

/** How far ahead long timers count: not at all, or for absences, captures and the end of a spec. */
export const NO_LONG_TIMERS = -Infinity;

export const TIMERS_DUE_SOON_MS = 1100;
