// Replays the spec on the unchanged app, before any mutant is tried.
import type { Notice, SpecResult, Step } from '@witness/shared-schema';
import { startsGesture } from '../../spec/gestures.ts';
import type { Reference } from './try-mutant.ts';
import { type Measurement, type WatchedRun, watchRun } from './watched-run.ts';

/** A step of a broken run gets this many times what it took on the clean app, and then this much more. */
const WAIT_FACTOR = 3;
const SPARE_MS = { check: 600, gesture: 1200, navigation: 10_000 };
const MOST_CONTROLS = 2;

export type CleanRuns =
  | { survey: WatchedRun; reference: Reference; workers: number; warnings: Notice[] }
  /** A later clean run that failed. */
  | { survey: WatchedRun; laterFailure?: SpecResult };

function waitsFrom(runs: WatchedRun[], steps: Step[]): number[] {
  return steps.map((step, index) => {
    const longest = Math.max(...runs.map(({ result }) => result.steps[index]?.ms ?? 0));
    const isNavigation = /^(goto|reload|back|forward)$/.test(step.action);
    return (
      WAIT_FACTOR * longest +
      (isNavigation ? SPARE_MS.navigation : startsGesture(step) ? SPARE_MS.gesture : SPARE_MS.check)
    );
  });
}

const isPass = ({ result }: WatchedRun): boolean => result.verdict === 'PASS';

/**
 * The first clean run finds what can be broken. The next show what varies by itself, how long each step takes under
 * load, and whether runs can go side by side: on a server that they share, one run could fail another.
 */
export async function runCleanApp(measurement: Measurement, wanted: number): Promise<CleanRuns> {
  const survey = await watchRun(measurement, { surveys: true, goesOnAfterFailure: true });
  if (!isPass(survey)) return { survey };
  const warnings: Notice[] = [];
  let workers = wanted;
  let controls = await Promise.all(
    Array.from({ length: Math.min(workers, MOST_CONTROLS) }, () => watchRun(measurement)),
  );
  if (controls.length > 1 && !controls.every(isPass)) {
    workers = 1;
    controls = [await watchRun(measurement)];
    warnings.push({
      message: 'Clean runs failed when they went side by side, so the breaks were tried one at a time.',
    });
  }
  const laterFailure = controls.find((run) => !isPass(run))?.result;
  if (laterFailure) return { survey, laterFailure };
  const runs = [survey, ...controls];
  const unreadable = new Set(
    [...survey.checkpoints.values()].flatMap(Object.values).flatMap((frame) => frame.survey?.unreadableSheets ?? []),
  );
  for (const url of unreadable) {
    warnings.push({
      message: `No rule of ${url} was broken: a page can't read another origin's stylesheet unless its <link> has "crossorigin".`,
    });
  }
  return { survey, reference: { runs, waits: waitsFrom(runs, measurement.loaded.spec.steps) }, workers, warnings };
}
