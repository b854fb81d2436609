// Decides whether one control works, from one or more trials of it.
import type { Control } from '@witness/extension/page';
import type { StepInput } from '@witness/shared-schema';
import { idleFault, plainFaults, showedSomething, unstyledClassIn, unstyledFault } from './faults.ts';
import type { Fault, Landing, Plan, Trial } from './plan.ts';
import { REDRAWS } from './trial.ts';

/** How many other controls are used first, one at a time, to give an idle one something to do. */
const MOST_HELPERS = 3;
/** How many neighbouring controls are searched for those. */
const MOST_NEIGHBOURS = 10;

/** A control, and the steps that bring it onto the page. */
export interface Candidate {
  control: Control;
  path: StepInput[];
  /** For a control of another page than the first. */
  landing?: Landing;
}

export interface Outcome extends Candidate {
  /** `idle`: no visible effect so far, so it is tried again. `quiet`: no visible effect, and none is expected. */
  state: 'works' | 'broken' | 'idle' | 'quiet' | 'skipped';
  /** The trial that decided. */
  trial: Trial;
  faults: Fault[];
}

type Run = (plan: Plan) => Promise<Trial>;

function outcomeOf(candidate: Candidate, trial: Trial): Outcome {
  const { control } = candidate;
  const faults = plainFaults(control, trial);
  const stateOf = (): Outcome['state'] => {
    if (faults.length > 0) return 'broken';
    if (trial.excuse) return 'skipped';
    if (showedSomething(control, trial)) return 'works';
    return control.promisesEffect && !control.isGuessed ? 'idle' : 'quiet';
  };
  return { ...candidate, state: stateOf(), trial, faults };
}

/** Tries a control once, and again if it toggles a class that no rule mentions. */
export async function examine(candidate: Candidate, run: Run): Promise<Outcome> {
  const { control, path } = candidate;
  const plan = { control, before: [...path, ...control.inputs] };
  const first = outcomeOf(candidate, await run(plan));
  if (first.state === 'broken' || !unstyledClassIn(first.trial)) return first;
  const again = await run({ ...plan, isCareful: true });
  const message = unstyledClassIn(again);
  // Where the text changes the pixels do too, which says nothing about the class.
  const isHarmless = again.checks.length === 0 && again.sideEffects.includes(REDRAWS);
  if (!message || isHarmless) return outcomeOf(candidate, again);
  return { ...candidate, state: 'broken', trial: again, faults: [unstyledFault(control, again, message)] };
}

function distance(one: number[], other: number[]): number {
  const fork = one.findIndex((index, level) => index !== other[level]);
  if (fork < 0) return 0;
  // Among siblings, the next one is the nearest.
  return one.length + other.length - 2 * fork + Math.min(Math.abs(one[fork]! - (other[fork] ?? 0)), 99) / 100;
}

/** The controls beside this one, the nearest first. */
export const neighboursOf = (candidate: Candidate, candidates: Candidate[]): Candidate[] =>
  candidates
    .filter((other) => other !== candidate && other.path === candidate.path)
    .toSorted(
      (one, other) =>
        distance(candidate.control.place, one.control.place) - distance(candidate.control.place, other.control.place),
    )
    .slice(0, MOST_NEIGHBOURS);

/** It changes the page, stays on it, and has finished: what it did later would be taken for the next control's effect. */
function canHelp({ state, trial: { held, sideEffects, checks, isLasting } }: Outcome): boolean {
  if (state !== 'works' || held.length > 0 || isLasting || sideEffects.includes('loads a page')) return false;
  return checks.length > 0 || sideEffects.includes(REDRAWS);
}

/** What may give an idle control something to do: filled fields, and then each working neighbour, tried as it is needed. */
export async function* setupStepsFor(
  idle: Candidate,
  fills: StepInput[],
  neighbours: (() => Promise<Outcome>)[],
): AsyncGenerator<StepInput[]> {
  if (idle.path.length === 0 && fills.length > idle.control.inputs.length) yield fills;
  let helpers = 0;
  for (const tryNeighbour of neighbours) {
    const neighbour = await tryNeighbour();
    if (!canHelp(neighbour)) continue;
    yield neighbour.trial.steps;
    if (++helpers === MOST_HELPERS) return;
  }
}

/** Tries a control that had no effect again, after other steps, before it is reported as dead. */
export async function reexamine(idle: Candidate, preludes: AsyncIterable<StepInput[]>, run: Run): Promise<Outcome> {
  const { control, path } = idle;
  const plain = outcomeOf(idle, await run({ control, before: [...path, ...control.inputs], isCareful: true }));
  if (plain.state !== 'idle') return plain;

  for await (const before of preludes) {
    const outcome = outcomeOf(idle, await run({ control, before, isCareful: true, isLastChance: true }));
    // What a neighbour opens may cover the control, which is no fault of its.
    if (outcome.state === 'works' || (outcome.state === 'broken' && !outcome.trial.cover)) return outcome;
  }
  const { hasHandler, markup, logged } = plain.trial;
  if (control.needsMaterial && hasHandler && markup.length + logged.length === 0) return { ...plain, state: 'quiet' };
  return { ...plain, state: 'broken', faults: [idleFault(control, plain.trial)] };
}
