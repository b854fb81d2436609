import { availableParallelism } from 'node:os';
import { isOnOrigin } from '../spec/address.ts';
import { examine, type Lead, neighboursOf, type Outcome, preludesFor, reexamine } from './examine.ts';
import { describeUse } from './faults.ts';
import type { Arrival } from './first-load.ts';
import type { Stage } from './probe-setup.ts';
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

/** What a first round leads to: the controls that it revealed, and those behind a banner that it can dismiss. */
function furtherLeads(outcomes: Outcome[]): Lead[] {
  const working = outcomes.filter(({ state }) => state === 'works');
  const path = working.find(({ control }) => control.dismisses)?.trial.steps;
  const uncovered = outcomes.flatMap(({ control, trial }) => (path && trial.isBehind ? { control, path } : []));
  const seen = new Set(outcomes.map(({ control }) => control.selector));
  const revealed = working
    .flatMap(({ trial }) => trial.revealed.map((control, rank) => ({ control, path: trial.steps, rank })))
    .toSorted((one, other) => one.rank - other.rank)
    .filter(({ control }) => !seen.has(control.selector) && seen.add(control.selector));
  return [...uncovered, ...revealed];
}

/** Tries the page's controls, and then those that they bring onto it. */
export async function explore(stage: Stage, arrival: Arrival, limits: Limits): Promise<Exploration> {
  const { maxControls, timeUp, onProgress } = limits;
  const signal = stage.signal ? AbortSignal.any([stage.signal, timeUp]) : timeUp;
  const [held, away] = [new Set(arrival.held), new Set<string>()];
  const firstTries = new Map<Lead, Promise<Outcome>>();
  let [planned, done] = [0, 0];

  async function run(plan: Plan): Promise<Trial> {
    onProgress?.({ done, total: Math.min(planned, maxControls), trying: describeUse(plan.control) });
    const trial = await runTrial({ ...stage, signal }, plan, arrival.known);
    for (const request of trial.held) held.add(request);
    return trial;
  }

  const tryOnce = (lead: Lead): Promise<Outcome> =>
    firstTries.get(lead) ?? firstTries.set(lead, examine(lead, run)).get(lead)!;

  async function decide(lead: Lead, leads: Lead[]): Promise<Outcome> {
    const first = await tryOnce(lead);
    const neighbours = neighboursOf(lead, leads).map((other) => () => tryOnce(other));
    return first.state === 'idle' ? reexamine(lead, preludesFor(lead, arrival.fills, neighbours), run) : first;
  }

  function staysHome({ control: { href } }: Lead): boolean {
    const isAway = !!href && !/^(javascript|blob|data|file):/.test(href) && !isOnOrigin(href, arrival.url);
    if (isAway) away.add(href);
    return !isAway;
  }

  /** In the order of the leads, without those that a limit cut short. */
  async function decideAll(found: Lead[]): Promise<Outcome[]> {
    const leads = found.filter(staysHome);
    const queue = leads.slice(0, Math.max(0, maxControls - planned)).entries();
    planned += leads.length;
    const outcomes: Outcome[] = [];
    async function work(): Promise<void> {
      for (const [index, lead] of queue) {
        outcomes[index] = await decide(lead, leads);
        done++;
      }
    }
    // Requests that change a server's data would disturb each other.
    const length = stage.allowWrites ? 1 : Math.min(availableParallelism(), MOST_WORKERS);
    const ends = await Promise.allSettled(Array.from({ length }, work));
    stage.signal?.throwIfAborted();
    const failure = ends.find((end) => end.status === 'rejected');
    if (failure && !timeUp.aborted) throw failure.reason;
    return outcomes.filter(Boolean);
  }

  const path: Lead['path'] = [];
  const first = await decideAll(arrival.controls.map((control) => ({ control, path })));
  const further = await decideAll(furtherLeads(first));
  const outcomes = [...first.filter(({ control }) => further.every((other) => other.control !== control)), ...further];
  return { outcomes, untried: planned - done + arrival.unlisted, away: away.size, held: [...held] };
}
