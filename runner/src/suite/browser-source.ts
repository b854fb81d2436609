// Where a run gets its browsers: here the local ones, and in remote-source.ts those of `--connect`.
import { availableParallelism } from 'node:os';
import type { BrowserName, SpecResult } from '@witness/shared-schema';
import { createBrowserPool } from '../browser/pool.ts';
import type { ReplayOptions } from '../replay/options.ts';
import type { RunOptions } from './run-options.ts';

/** Beyond this, one Node process can't feed the pages, and a dev server starts to time out. */
const MOST_DEFAULT_WORKERS = 8;

export type Replay = (
  pool: ReplayOptions['pool'],
  signal?: AbortSignal,
  onWrite?: ReplayOptions['onWrite'],
) => Promise<SpecResult>;

export interface ReplayRequest {
  name: string;
  browser: BrowserName;
  signal?: AbortSignal;
}

/** Where the browsers of a run are. */
export interface BrowserSource {
  /** How many specs it takes at once, unless the user says. */
  workers: number;
  warmUp?(browser: BrowserName): void;
  host(request: ReplayRequest, replay: Replay): Promise<SpecResult>;
  close(): Promise<void>;
}

/** This machine's browsers. None is started yet. */
export function localBrowserSource({ pool: given, headed, browserPath }: RunOptions): BrowserSource {
  const pool = given ?? { ...createBrowserPool({ headed, browserPath }), closesLater: true };
  return {
    // A spec spends part of its time waiting for its page, so one more than the cores keeps them all at work.
    workers: Math.min(availableParallelism() + 1, MOST_DEFAULT_WORKERS),
    // A launch that fails is tried again, and reported, by the spec that needs it.
    warmUp: (browser) => void (given ?? pool.get(browser).catch(() => {})),
    host: ({ signal }, replay) => replay(pool, signal),
    close: async () => (given ? undefined : pool.close()),
  };
}
