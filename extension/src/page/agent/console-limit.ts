// Limits the console messages of a page that logs without end.

/** Each message costs the runner about 0.2 ms, so a loop that logs without end would starve every step. */
const MESSAGES_PASSED_FREELY = 1000;
const DISTINCT_ERRORS_AFTER_THAT = 1000;
const LEVELS = ['error', 'warn', 'log', 'info', 'debug'] as const;

/**
 * Thins out a flood: past the limit, only errors that say something new get through. A getter hands out the browser's
 * own method until then, because a wrapper would take the caller's place as the source of each message.
 */
export function limitConsole(): void {
  const seen = new Set<string>();
  let uses = 0;
  for (const level of LEVELS) {
    const original = console[level];
    const thinned = (...parts: unknown[]): void => {
      if (level !== 'error' || seen.size >= DISTINCT_ERRORS_AFTER_THAT) return;
      const words = parts.map((part) => (typeof part === 'string' || part instanceof Error ? part : typeof part));
      const gist = words.join(' ').replace(/\d+/g, '0');
      if (!seen.has(gist)) original(...parts);
      seen.add(gist);
    };
    const plain = { configurable: true, enumerable: true };
    Object.defineProperty(console, level, {
      ...plain,
      get: () => (++uses > MESSAGES_PASSED_FREELY ? thinned : original),
      set(value: unknown) {
        Object.defineProperty(console, level, { ...plain, writable: true, value });
      },
    });
  }
}
