// The options of `strength`, and their validation.
import type { BrowserName } from '@witness/shared-schema';
import type { BrowserPool } from '../../browser/pool.ts';
import type { LoadOptions } from '../../spec/load-spec.ts';
import { checkNumbers } from '../../suite/run-options.ts';
import type { RepeatOptions } from '../hold-writes.ts';
import type { TriedBreak } from './strength-result.ts';

export interface StrengthProgress {
  /** The clean runs have passed, and `chosen` of `found` mutants are about to be tried. */
  onPlan?(plan: { found: number; chosen: number; seed: number; workers: number; cleanMs: number }): void;
  onBreak?(tried: TriedBreak, done: number, chosen: number): void;
  onStage?(stage: 'opening' | 'closing' | 'fixing'): void;
}

export interface StrengthOptions extends LoadOptions, RepeatOptions, StrengthProgress {
  /** Where the report and its pictures go. Default: `witness-out/strength`. */
  out?: string;
  /** The most mutants to try. Default: 30. */
  budget?: number;
  /** Decides which are tried when there are more. Default: 1. */
  seed?: number;
  /** The verdict is FAIL below this score, from 0 to 1. */
  min?: number;
  /** Adds proved checks for the survivors to the spec's file. */
  fix?: boolean;
  /** How many runs go at once. */
  workers?: number;
  browser?: BrowserName;
  browserPath?: string;
  /** Accept any certificate, as is done anyway for an app on loopback. */
  ignoreHttpsErrors?: boolean;
  headed?: boolean;
  /** Browsers that are already running. The caller closes them. */
  pool?: BrowserPool;
  signal?: AbortSignal;
}

export const DEFAULT_BUDGET = 30;
export const DEFAULT_SEED = 1;

export function checkStrengthOptions({
  workers,
  budget = DEFAULT_BUDGET,
  seed = DEFAULT_SEED,
  min = 0,
}: StrengthOptions): void {
  checkNumbers({ workers });
  if (!Number.isInteger(budget) || budget < 1) throw new Error('--budget must be a whole number of breaks, 1 or more.');
  if (!Number.isSafeInteger(seed)) throw new Error('--seed must be a whole number.');
  if (!(min >= 0 && min <= 1))
    throw new Error(`--min must be from 0 to 1${min > 1 && min <= 100 ? `: write ${min / 100} for ${min}%` : ''}.`);
}
