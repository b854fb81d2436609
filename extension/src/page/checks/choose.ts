import type { StepInput } from '@witness/shared-schema';
import type { Candidate } from './scene.ts';
import { WATCHED } from '../snapshot/styles.ts';

/** A reviewer reads about this many checks a gesture. Each further one must be worth more than the one before. */
const USUAL_CHECKS = 4;
const MOST_CHECKS = 12;
const WORTH_ANYWAY = 3;
const WORTH_BEYOND_USUAL = 5.2;
const RISE = 0.2;

/** The same for a check that is written again with another value. */
export function keyOf(step: StepInput): string {
  const { selector, pseudo, name, exact, text, pattern, styles, tolerance } = step as Record<string, unknown>;
  const isLayout = Object.keys(styles ?? {}).some((prop) => !(prop in WATCHED));
  return [
    step.action,
    selector,
    pseudo,
    name,
    styles && tolerance ? 'place' : isLayout && 'layout',
    !exact && step.action === 'expect_text' && (text ?? pattern),
  ]
    .filter(Boolean)
    .join(' ');
}

/** The checks to write, in the order in which they were put forward. */
export function choose(candidates: Candidate[]): Candidate[] {
  const chosen = new Map<string, Candidate>();
  for (const candidate of candidates.toSorted((one, other) => other.worth - one.worth)) {
    const beyond = chosen.size - USUAL_CHECKS;
    const least = beyond >= 0 ? WORTH_BEYOND_USUAL + beyond * RISE : chosen.size < 2 ? 0 : WORTH_ANYWAY;
    const key = keyOf(candidate.step);
    if (chosen.size < MOST_CHECKS && candidate.worth >= least && !chosen.has(key)) chosen.set(key, candidate);
  }
  const kept = new Set(chosen.values());
  return candidates.filter((candidate) => kept.has(candidate));
}
