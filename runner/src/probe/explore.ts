// Chooses which controls the probe tries, in what order, and within what limits.
import { availableParallelism } from 'node:os';
import pMap, { pMapSkip } from 'p-map';
import { isOnOrigin } from '../spec/address.ts';
import { saysItDestroys, saysItSignsOut } from '../support/destructive-words.ts';
import { type Candidate, examine, neighboursOf, type Outcome, reexamine, setupStepsFor } from './examine.ts';
import { describeUse } from './faults.ts';
import type { FirstLoad } from './first-load.ts';
import type { ProbeSetup } from './probe-setup.ts';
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
  /** The selectors of the controls that say that they destroy something or sign out, and so were not tried. */
  destructive: string[];
}

/** What a first round leads to: the controls that it revealed, and those behind a banner that it can dismiss. */
function furtherCandidates(outcomes: Outcome[]): Candidate[] {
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
export async function explore(setup: ProbeSetup, firstLoad: FirstLoad, limits: Limits): Promise<Exploration> {
  const { maxControls, timeUp, onProgress } = limits;
  const signal = setup.signal ? AbortSignal.any([setup.signal, timeUp]) : timeUp;
  const [held, away] = [new Set(firstLoad.held), new Set<string>()];
  const destructive = new Set<string>();
  const firstTries = new Map<Candidate, Promise<Outcome>>();
  let [planned, done] = [0, 0];

  async function run(plan: Plan): Promise<Trial> {
    onProgress?.({ done, total: Math.min(planned, maxControls), trying: describeUse(plan.control) });
    const trial = await runTrial({ ...setup, signal }, plan, firstLoad.known);
    for (const request of trial.held) held.add(request);
    return trial;
  }

  const tryOnce = (candidate: Candidate): Promise<Outcome> =>
    firstTries.get(candidate) ?? firstTries.set(candidate, examine(candidate, run)).get(candidate)!;

  async function decide(candidate: Candidate, candidates: Candidate[]): Promise<Outcome> {
    const first = await tryOnce(candidate);
    const neighbours = neighboursOf(candidate, candidates).map((other) => () => tryOnce(other));
    return first.state === 'idle'
      ? reexamine(candidate, setupStepsFor(candidate, firstLoad.fills, neighbours), run)
      : first;
  }

  function staysHome({ control: { href } }: Candidate): boolean {
    const isAway = !!href && !/^(javascript|blob|data|file):/.test(href) && !isOnOrigin(href, firstLoad.url);
    if (isAway) away.add(href);
    return !isAway;
  }

  function isHarmless({ control: { purpose, selector } }: Candidate): boolean {
    const isDestructive = !setup.allowWrites && (saysItDestroys(purpose) || saysItSignsOut(purpose));
    if (isDestructive) destructive.add(selector);
    return !isDestructive;
  }

  /** In the order of the candidates, without those that a limit cut short. */
  async function decideAll(found: Candidate[]): Promise<Outcome[]> {
    const candidates = found.filter(staysHome).filter(isHarmless);
    const chosen = candidates.slice(0, Math.max(0, maxControls - planned));
    planned += candidates.length;
    const failures: unknown[] = [];
    // It never rejects, so that the pool waits for every open page before the browser is closed.
    async function decideOne(candidate: Candidate): Promise<Outcome | typeof pMapSkip> {
      if (failures.length > 0) return pMapSkip;
      const outcome = await decide(candidate, candidates).catch((error: unknown) => void failures.push(error));
      if (outcome) done++;
      return outcome ?? pMapSkip;
    }
    // Requests that change a server's data would disturb each other.
    const concurrency = setup.allowWrites || setup.reset ? 1 : Math.min(availableParallelism(), MOST_WORKERS);
    const outcomes = await pMap(chosen, decideOne, { concurrency });
    setup.signal?.throwIfAborted();
    if (failures.length > 0 && !timeUp.aborted) throw failures[0];
    return outcomes;
  }

  const path: Candidate['path'] = [];
  const first = await decideAll(firstLoad.controls.map((control) => ({ control, path })));
  const further = await decideAll(furtherCandidates(first));
  const outcomes = [...first.filter(({ control }) => further.every((other) => other.control !== control)), ...further];
  return {
    outcomes,
    untried: planned - done + firstLoad.unlisted,
    away: away.size,
    held: [...held],
    destructive: [...destructive],
  };
}
