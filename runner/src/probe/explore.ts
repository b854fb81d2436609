import { availableParallelism } from 'node:os';
import { wordingOf } from '@witness/shared-schema';
import { isOnOrigin } from '../draft/guard.ts';
import type { Arrival } from './arrival.ts';
import { examine, type Lead, type Outcome, reexamine } from './examine.ts';
import type { Stage } from './stage.ts';
import { type Plan, runTrial, type Trial } from './trial.ts';

const MOST_WORKERS = 4;

export interface ProbeProgress {
  /** How many controls have been tried, and how many are planned so far. */
  done: number;
  total: number;
  /** What is being tried, in words. */
  trying: string;
}

export interface Limits {
  maxControls: number;
  /** Aborts when the time is up. */
  timeUp: AbortSignal;
  onProgress?(progress: ProbeProgress): void;
}

export interface Exploration {
  outcomes: Outcome[];
  /** Controls that a limit left untried or undecided. */
  untried: number;
  /** Links to other origins. */
  away: number;
  held: string[];
}

/** Tries the page's controls, and then those that they bring onto it. */
export async function explore(stage: Stage, arrival: Arrival, limits: Limits): Promise<Exploration> {
  const { maxControls, timeUp, onProgress } = limits;
  const signal = stage.signal ? AbortSignal.any([stage.signal, timeUp]) : timeUp;
  const [known, held, seen] = [new Set(arrival.known), new Set(arrival.held), new Set<string>()];
  const outcomes: Outcome[] = [];
  let [planned, away] = [0, 0];

  async function run(plan: Plan): Promise<Trial> {
    onProgress?.({
      done: outcomes.length,
      total: Math.min(planned, maxControls),
      trying: wordingOf(plan.control.gesture),
    });
    const trial = await runTrial({ ...stage, signal }, plan, known);
    for (const request of trial.held) held.add(request);
    return trial;
  }

  /** What the time limit cuts short is left out. */
  async function inParallel<Item>(
    items: Item[],
    work: (item: Item) => Promise<Outcome>,
    keep: (outcome: Outcome) => void,
  ): Promise<void> {
    const queue = items.values();
    // Requests that change a server's data would disturb each other.
    const length = stage.allowWrites ? 1 : Math.min(availableParallelism(), MOST_WORKERS);
    const worker = async (): Promise<void> => {
      for (const item of queue) keep(await work(item));
    };
    const ends = await Promise.allSettled(Array.from({ length }, worker));
    stage.signal?.throwIfAborted();
    const failure = ends.find((end) => end.status === 'rejected');
    if (failure && !timeUp.aborted) throw failure.reason;
  }

  async function tryAll(found: Lead[]): Promise<Outcome[]> {
    const fresh = found.filter(({ control }) => !seen.has(control.selector) && seen.add(control.selector));
    const leads = fresh.filter(
      ({ control: { href } }) =>
        !href ||
        /^(javascript|blob|data):/.test(href) ||
        isOnOrigin(href, arrival.url) ||
        arrival.url.startsWith('file:'),
    );
    away += fresh.length - leads.length;
    const room = Math.max(0, maxControls - planned);
    planned += leads.length;
    const from = outcomes.length;
    await inParallel(
      leads.slice(0, room),
      (lead) => examine(lead, run),
      (outcome) => outcomes.push(outcome),
    );
    // Workers finish in any order, and a probe's result shouldn't depend on that.
    const rank = ({ control }: Outcome): number => leads.findIndex((lead) => lead.control === control);
    const level = outcomes.splice(from).toSorted((one, other) => rank(one) - rank(other));
    outcomes.push(...level);
    await inParallel(
      level.filter(({ state }) => state === 'idle'),
      (idle) => reexamine(idle, level, arrival.fills, run),
      (outcome) => (outcomes[outcomes.findIndex(({ control }) => control === outcome.control)] = outcome),
    );
    return level;
  }

  const path: Lead['path'] = [];
  const top = await tryAll(arrival.controls.map((control) => ({ control, path })));
  const opened = top.flatMap(({ state, trial }) =>
    state === 'works' ? trial.revealed.map((control, rank) => ({ control, path: trial.steps, rank })) : [],
  );
  await tryAll(opened.toSorted((one, other) => one.rank - other.rank));

  const decided = outcomes.filter(({ state }) => state !== 'idle');
  return { outcomes: decided, untried: planned - decided.length + arrival.unlisted, away, held: [...held] };
}
