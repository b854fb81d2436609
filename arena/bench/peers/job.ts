// What run.ts asks of Playwright Test for one subject, and what it gets back.
import type { Failures } from './matchers.ts';
import type { Setting } from './settings.ts';

export interface Job {
  /** The URL of the module that exports `SETS`. */
  sets: string;
  subject: string;
  /** Gets the snapshots, the pictures of differences, and `RESULT_FILE`. */
  folder: string;
  executablePath: string;
  replays: number;
  /** How long a matcher retries, in ms. */
  timeout: number;
  cleanOnly: boolean;
  isTimed: boolean;
}

export interface PeerResult {
  /** Of all replays on the unchanged app. A setting that fails here is tried no further. */
  clean: Failures;
  /** By the edit's name. */
  faults: Record<string, Failures>;
  harmless: Record<string, Failures>;
  bytes: Partial<Record<Setting, number>>;
  /** Of a passing replay with that setting alone. */
  seconds: Partial<Record<Setting, number>>;
}

export const RESULT_FILE = 'peers.json';

export const currentJob = (): Job => JSON.parse(process.env.PEERS_JOB!);
