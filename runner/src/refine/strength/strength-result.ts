// The result of `strength`, as `--json` prints it.
import type { Failure, Notice, Place, StepInput, Verdict } from '@witness/shared-schema';
import type { MutantKind } from './mutants.ts';
import type { Outcome } from './try-mutant.ts';

export const STRENGTH_VERSION = 1;

/** A mutant that a person could perceive, and that the spec passed on. */
export interface Survivor {
  kind: MutantKind;
  /** Whole by itself: what was broken and where, and what came of it. */
  detail: string;
  /** Where the rule or listener stands, such as `style.css:12`. */
  source?: string;
  selector?: string;
  /** The check that would catch it, and the step, counted from 1, that it belongs after. */
  check?: { step: StepInput; after: number; place?: Place };
  /** With `fix`: whether a proved check for it was added to the spec. */
  fixed?: boolean;
}

export interface TriedBreak {
  kind: MutantKind;
  detail: string;
  outcome: Outcome;
  /** The step that caught it, counted from 1. */
  step?: number;
}

export interface StrengthResult {
  version: typeof STRENGTH_VERSION;
  /** FAIL: the spec fails on the clean app, or scores below `min`. ERROR: no score could be had. */
  verdict: Verdict;
  /** `caught / total`; null with nothing to break, or with no score. */
  score: number | null;
  caught: number;
  /** The mutants that were applied and changed something perceivable. */
  total: number;
  survivors: Survivor[];
  /** Every mutant that was tried, counted or not. */
  breaks: TriedBreak[];
  /** How many mutants there were to choose from, and how they were chosen. */
  budget: { found: number; limit: number; seed: number };
  /** With `fix`: how many checks were added, and the score with them. */
  fix?: { added: number; caught: number; score: number | null };
  /** The steps that failed on the clean app. */
  failed: Failure[];
  warnings: Notice[];
  /** Why there is no score, or why it isn't enough. */
  error?: string;
  /** The writes that would be repeated, when the error is that there is neither `reset` nor `allowWrites`. */
  writes?: string[];
  report: string | null;
  ms: number;
}
