import type { Control } from '@witness/extension/page';
import type { StepInput } from '@witness/shared-schema';
import { type Fault, idleFault, plainFaults, showedSomething, unstyledClassIn, unstyledFault } from './faults.ts';
import type { Plan, Trial } from './trial.ts';

/** How many other controls are used first, one at a time, to give an idle one something to do. */
const MOST_HELPERS = 3;

/** A control, and the steps that bring it onto the page. */
export interface Lead {
  control: Control;
  path: StepInput[];
}

export interface Outcome extends Lead {
  /** `idle`: it showed nothing, and may yet. `quiet`: it showed nothing, and needn't. */
  state: 'works' | 'broken' | 'idle' | 'quiet' | 'skipped';
  /** The trial that decided. */
  trial: Trial;
  faults: Fault[];
}

type Run = (plan: Plan) => Promise<Trial>;

function outcomeOf(lead: Lead, trial: Trial): Outcome {
  const { control } = lead;
  const faults = plainFaults(control, trial);
  const stateOf = (): Outcome['state'] => {
    if (faults.length > 0) return 'broken';
    if (trial.excuse) return 'skipped';
    if (showedSomething(control, trial)) return 'works';
    return control.promisesEffect && !control.isGuessed ? 'idle' : 'quiet';
  };
  return { ...lead, state: stateOf(), trial, faults };
}

/** Tries a control once, and again if it toggles a class that no rule mentions. */
export async function examine(lead: Lead, run: Run): Promise<Outcome> {
  const { control, path } = lead;
  const plan = { control, before: [...path, ...control.inputs] };
  const first = outcomeOf(lead, await run(plan));
  if (first.state === 'broken' || !unstyledClassIn(first.trial)) return first;
  const again = await run({ ...plan, isCareful: true });
  const message = unstyledClassIn(again);
  // Where the text changes the pixels do too, which says nothing about the class.
  const isHarmless = again.checks.length === 0 && again.deeds.includes('redraws the page');
  if (!message || isHarmless) return outcomeOf(lead, again);
  return { ...lead, state: 'broken', trial: again, faults: [unstyledFault(control, again, message)] };
}

function distance(one: number[], other: number[]): number {
  const fork = one.findIndex((index, level) => index !== other[level]);
  if (fork < 0) return 0;
  // Among siblings, the next one is the nearest.
  return one.length + other.length - 2 * fork + Math.min(Math.abs(one[fork]! - (other[fork] ?? 0)), 99) / 100;
}

/** The working controls that are likeliest to give this one something to do: the near ones that leave it on the page. */
function helpersFor({ control, path }: Lead, outcomes: Outcome[]): Outcome[] {
  const apart = (other: Outcome): number => distance(control.place, other.control.place);
  return outcomes
    .filter(({ state, trial }) => state === 'works' && trial.held.length === 0 && !trial.deeds.includes('loads a page'))
    .filter(
      (other) =>
        other.path === path && (other.trial.checks.length > 0 || other.trial.deeds.includes('redraws the page')),
    )
    .toSorted((one, other) => apart(one) - apart(other))
    .slice(0, MOST_HELPERS);
}

/** Gives an idle control every fair chance: with the fields filled in, and after each of its neighbours. */
export async function reexamine(idle: Outcome, outcomes: Outcome[], fills: StepInput[], run: Run): Promise<Outcome> {
  const { control, path } = idle;
  const own = [...path, ...control.inputs];
  const plain = outcomeOf(idle, await run({ control, before: own, isCareful: true }));
  if (plain.state !== 'idle') return plain;

  const others = [
    ...(path.length === 0 && fills.length > control.inputs.length ? [fills] : []),
    ...helpersFor(idle, outcomes).map(({ trial }) => trial.steps),
  ];
  let tries = 2;
  for (const before of others) {
    const outcome = outcomeOf(idle, await run({ control, before, isCareful: true }));
    // What a neighbour opens may cover the control, which is no fault of its.
    if (outcome.state === 'works' || (outcome.state === 'broken' && !outcome.trial.cover)) return outcome;
    if (outcome.state === 'idle') tries++;
  }
  return { ...plain, state: 'broken', faults: [idleFault(control, plain.trial, tries)] };
}
