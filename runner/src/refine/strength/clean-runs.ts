import type { Notice, SpecResult, Step } from '@witness/shared-schema';
import { isStimulus } from '../../spec/gestures.ts';
import type { Reference } from './try-mutant.ts';
import { type Bench, type WatchedRun, watchRun } from './watched-run.ts';

/** A step of a broken run gets this many times what it took on the clean app, and then this much more. */
const WAIT_FACTOR = 3;
const SPARE_MS = { check: 600, gesture: 1200, navigation: 10_000 };
const MOST_CONTROLS = 2;

export type Opening =
  | { survey: WatchedRun; reference: Reference; workers: number; warnings: Notice[] }
  /** A later clean run that failed. */
  | { survey: WatchedRun; relapse?: SpecResult };

function waitsFrom(runs: WatchedRun[], steps: Step[]): number[] {
  return steps.map((step, index) => {
    const longest = Math.max(...runs.map(({ result }) => result.steps[index]?.ms ?? 0));
    const isNavigation = /^(goto|reload|back|forward)$/.test(step.action);
    return (
      WAIT_FACTOR * longest +
      (isNavigation ? SPARE_MS.navigation : isStimulus(step) ? SPARE_MS.gesture : SPARE_MS.check)
    );
  });
}

const isPass = ({ result }: WatchedRun): boolean => result.verdict === 'PASS';

/**
 * The first clean run finds what can be broken. The next show what varies by itself, how long each step takes under
 * load, and whether runs can go side by side: on a server that they share, one run could fail another.
 */
export async function openingRuns(bench: Bench, wanted: number): Promise<Opening> {
  const survey = await watchRun(bench, { surveys: true, goesOnAfterFailure: true });
  if (!isPass(survey)) return { survey };
  const warnings: Notice[] = [];
  let workers = wanted;
  let controls = await Promise.all(Array.from({ length: Math.min(workers, MOST_CONTROLS) }, () => watchRun(bench)));
  if (controls.length > 1 && !controls.every(isPass)) {
    workers = 1;
    controls = [await watchRun(bench)];
    warnings.push({
      message: 'Clean runs failed when they went side by side, so the breaks were tried one at a time.',
    });
  }
  const relapse = controls.find((run) => !isPass(run))?.result;
  if (relapse) return { survey, relapse };
  const runs = [survey, ...controls];
  const unreadable = new Set(
    [...survey.checkpoints.values()].flatMap(Object.values).flatMap((frame) => frame.survey?.unreadableSheets ?? []),
  );
  for (const url of unreadable) {
    warnings.push({
      message: `No rule of ${url} was broken: a page can't read another origin's stylesheet unless its <link> has "crossorigin".`,
    });
  }
  return { survey, reference: { runs, waits: waitsFrom(runs, bench.loaded.spec.steps) }, workers, warnings };
}
