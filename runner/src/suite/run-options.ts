// The options of a run, and their validation.
import { BROWSERS, type BrowserName, didYouMean, nearMiss } from '@witness/shared-schema';
import type { SpecResult, StepResult } from '@witness/shared-schema';
import type { BrowserPool } from '../browser/pool.ts';
import type { Config } from '../spec/config.ts';
import type { LoadOptions } from '../spec/load-spec.ts';
import type { Viewport } from '../spec/viewport.ts';

/** One spec in one browser. */
export interface Job {
  /** Its place in the result's `specs`. */
  index: number;
  name: string;
  browser?: BrowserName;
  /** Its size, such as 390x844, where the spec runs at several. */
  viewport?: string;
  /** How many steps it has; 0 if it could not be loaded. */
  steps: number;
}

export interface RunProgress {
  /** The specs are loaded, and none has begun. */
  onPlan?(jobs: Job[]): void;
  onSpecStart?(job: Job): void;
  onStep?(step: StepResult, job: Job): void;
  /** The spec's report has been written. */
  onSpecEnd?(result: SpecResult, job: Job): void;
}

export interface RunOptions extends LoadOptions, RunProgress {
  /** Where reports and pictures go. Default: `witness-out`. */
  out?: string;
  /** @internal The caller has claimed `out`, to write the spec there. */
  isOutClaimed?: boolean;
  /** Every spec runs in each of these. Default: the spec's own `browser`. */
  browsers?: BrowserName[];
  /** Every spec without a device runs at each of these. A view's arrangements are compared only at the size at which it was recorded. */
  viewports?: Viewport[];
  browserPath?: string;
  headed?: boolean;
  /** Browsers that are already running. The caller closes them. */
  pool?: BrowserPool;
  /** How many specs run at once. */
  workers?: number;
  /** Runs each spec this many times, and names its flaky steps. */
  repeat?: number;
  /** How long each step is retried, in ms. */
  timeout?: number;
  /** Accept any certificate, as is done anyway for an app on loopback. */
  ignoreHttpsErrors?: boolean;
  /** Answer data requests from the HAR file beside the spec, and send none to a server. */
  offline?: boolean;
  /** Store the data requests of a passing run in a HAR file beside the spec. */
  saveNetwork?: boolean;
  updateBaselines?: boolean;
  /** Keeps baselines as `<baselineDir>/<name>.png`, not beside the spec. */
  baselineDir?: string;
  /** Fails on warnings and on drift. */
  strict?: boolean;
  /** Keeps a Playwright trace of each spec. */
  trace?: boolean;
  /** Keeps a picture of every gesture for the report. */
  film?: boolean;
  /** A shell command that starts the app. It is stopped, with all that it started, when the run ends. */
  start?: string;
  /** A shell command that resets the app's data before each replay. The specs then run one at a time. */
  reset?: string;
  /** How long the app may take to answer, in ms. */
  startTimeout?: number;
  /** Use an app that already answers, in place of refusing to start another. */
  reuse?: boolean;
  /** @internal The app that the caller has started. */
  app?: { describeDeath(): Promise<string | undefined> };
  /** Runs only the specs whose title or path matches this regular expression, in any case. */
  grep?: string;
  /** Runs only the specs that did not pass in the output folder's last result, or all if there are none. */
  lastFailed?: boolean;
  /** Runs one part of the suite, written as `2/4`. */
  shard?: string;
  /** An earlier result, or its output folder, by whose times the shards are balanced. */
  durations?: string;
  /** The WebSocket URLs of Playwright servers to run on, in place of this machine's browsers. */
  connect?: string[];
  /** A file to which the result is also written, as JUnit XML. */
  junit?: string;
  /** Ends the run early. Finished specs keep their verdicts; the others get ERROR. */
  signal?: AbortSignal;
}

export const DEFAULT_OUT = 'witness-out';

/** The options of a run, with the config's for those that are not given. How the app is reached is for `withConfig`. */
export function runOptionsWith(given: RunOptions, config: Config | undefined): RunOptions {
  return {
    ...given,
    browsers: given.browsers?.length ? given.browsers : config?.browsers,
    viewports: given.viewports ?? config?.viewports,
    workers: given.workers ?? (given.headed ? undefined : config?.workers),
    out: given.out ?? config?.out,
    timeout: given.timeout ?? config?.timeout,
    strict: given.strict ?? config?.strict,
  };
}

/** Reads browser names as people give them: several, by commas, in any case, or `all`. */
export function parseBrowsers(written: readonly string[]): BrowserName[] {
  const names = written.flatMap((entry) => entry.toLowerCase().split(',')).map((name) => name.trim());
  const browsers = names.flatMap((name) => {
    const known = BROWSERS.filter((browser) => name === browser || name === 'all');
    if (known.length > 0) return known;
    const kin = { chrome: 'chromium', edge: 'chromium', safari: 'webkit' }[name];
    const next = didYouMean(nearMiss(name, BROWSERS) ?? (typeof kin === 'string' ? kin : undefined));
    throw new Error(`There is no browser ${JSON.stringify(name)}: choose from ${BROWSERS.join(', ')}.${next}`);
  });
  return [...new Set(browsers)];
}

/** Throws for a number that makes no sense, naming the flag. */
export function checkNumbers({ workers, repeat, timeout, startTimeout }: RunOptions): void {
  const LONGEST_MS = 3_600_000;
  const ranges = [
    ['workers', workers, 1, 256],
    ['repeat', repeat, 1, 10_000],
    ['timeout', timeout, 0, LONGEST_MS],
    ['start-timeout', startTimeout, 1, LONGEST_MS],
  ] as const;
  for (const [flag, value, least, most] of ranges) checkRange(flag, value, least, most);
}

export function checkRange(flag: string, value: number | undefined, least: number, most: number): void {
  if (value === undefined || (Number.isInteger(value) && value >= least && value <= most)) return;
  throw new Error(`--${flag} must be a whole number from ${least} to ${most}.`);
}
