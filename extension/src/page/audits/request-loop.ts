// Finds a request that is sent again as soon as it is answered, without end.
import type { Audit, AuditInput } from './audit.ts';

/** Retries and a burst of saves end sooner. */
const LEAST_ROUNDS = 15;
/** A poll waits longer between an answer and its next request. */
const LONGEST_GAP_MS = 150;
/** A long poll takes longer to be answered. */
const LONGEST_ROUND_MS = 500;
const LOOK_EVERY_MS = 50;
const REQUESTS_KEPT = 500;
/** A parameter that only defeats the cache: a time in ms, or a random number. */
const CACHE_BUSTER = /\b(\d{13}|0\.\d{8,})\b/g;

export type LoopFinder = (pause: (ms: number) => Promise<void>) => Promise<AuditInput['loop']>;

/** Logs the page's requests. The function that it makes returns at once, unless a request has just been repeated. */
export function watchRequests(signal?: AbortSignal): LoopFinder {
  const now = performance.now.bind(performance);
  const log: { url: string; start: number; end: number }[] = [];
  const take = (entries: PerformanceEntryList): void => {
    for (const { name, initiatorType, startTime, responseEnd } of entries as PerformanceResourceTiming[]) {
      if (!/fetch|xmlhttprequest/.test(initiatorType)) continue;
      log.push({ url: name.replace(CACHE_BUSTER, ''), start: startTime, end: responseEnd });
    }
    log.splice(0, log.length - REQUESTS_KEPT);
  };
  const observer = new PerformanceObserver((list) => take(list.getEntries()));
  observer.observe({ type: 'resource', buffered: true });
  signal?.addEventListener('abort', () => observer.disconnect());

  /** The longest series of one request that may still be going on. Requests that are sent together are one round. */
  function longestSeries(): AuditInput['loop'] {
    take(observer.takeRecords());
    const series = new Map<string, { rounds: number; start: number; end: number; round: number }>();
    for (const { url, start, end } of log) {
      const last = series.get(url);
      const goesOn = last && start - last.end < LONGEST_GAP_MS && end - start < LONGEST_ROUND_MS;
      if (!goesOn) series.set(url, { rounds: 1, start, end, round: end - start });
      else if (start >= last.end) series.set(url, { ...last, rounds: last.rounds + 1, end, round: end - start });
    }
    return [...series]
      .filter(([, { rounds, end, round }]) => rounds > 1 && now() - end < LONGEST_GAP_MS + 2 * round)
      .map(([url, { rounds, start, end }]) => ({ url, rounds, ms: Math.round(end - start) }))
      .toSorted((one, other) => other.rounds - one.rounds)[0];
  }

  return async (pause) => {
    let series = longestSeries();
    for (const until = now() + LEAST_ROUNDS * LONGEST_ROUND_MS; series && now() < until; series = longestSeries()) {
      if (series.rounds >= LEAST_ROUNDS) return series;
      await pause(LOOK_EVERY_MS);
    }
    return undefined;
  };
}

export const requestLoop: Audit = ({ loop }) => {
  if (!loop) return [];
  const path = new URL(loop.url).pathname;
  return [
    { path, problem: ['requests ', { quote: path }, ` in an endless loop: ${loop.rounds} times in ${loop.ms} ms`] },
  ];
};
