// Chooses which controls the probe tries, in what order, and within what limits.
import type { Control } from '@witness/extension/page';
import { availableParallelism } from 'node:os';
import pMap, { pMapSkip } from 'p-map';
import { isOnOrigin } from '../spec/address.ts';
import { saysItDestroys, saysItSignsOut } from '../support/destructive-words.ts';
import { PHONE } from './audit-view.ts';
import { type Candidate, examine, neighboursOf, type Outcome, reexamine, setupStepsFor } from './examine.ts';
import { describeUse } from './faults.ts';
import type { FirstLoad } from './first-load.ts';
import type { OpenPages } from './open-pages.ts';
import type { Fault, Landing, Plan, Trial } from './plan.ts';
import { pageKey, type ProbeSetup } from './probe-setup.ts';
import { runTrial } from './trial.ts';

const MOST_WORKERS = 4;
/** How many pages beyond the first have their controls tried. */
const MOST_PAGES = 12;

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
  /** What the audits found. */
  findings: Fault[];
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
  const uncovered = outcomes.flatMap(({ control, trial, landing }) =>
    path && trial.isBehind ? { control, path, landing } : [],
  );
  const seen = new Set(outcomes.map(({ control }) => control.selector));
  const revealed = working
    .filter(({ trial }) => !trial.landing)
    .flatMap(({ trial, landing }) =>
      trial.revealed.map((control, rank) => ({ control, path: trial.steps, landing, rank })),
    )
    .toSorted((one, other) => one.rank - other.rank)
    .filter(({ control }) => !seen.has(control.selector) && seen.add(control.selector));
  return [...uncovered, ...revealed];
}

/** A theme that a control switches on is the app's other colour scheme. For each page, the plans that show its views in it. */
function viewsInOtherTheme(outcomes: Outcome[]): Plan[][] {
  const switcher = outcomes.find(({ trial }) => trial.switchesTheme);
  if (!switcher) return [];
  const landings = new Set([undefined, ...outcomes.flatMap(({ trial }) => trial.landing ?? [])]);
  const urls = new Map(
    [...landings].map((landing) => [landing && pageKey(landing.url), landing?.url] as const).toReversed(),
  );
  return [...urls.values()].slice(-MOST_PAGES - 1).map((url) => {
    const openers = outcomes.filter(
      ({ landing, trial }) => landing?.url === url && trial.hasLayer && trial.revealed[0],
    );
    return [
      ...(url === switcher.landing?.url ? [] : [{ url, control: switcher.control, before: switcher.path }]),
      ...openers.map(({ control, trial }) => ({
        url,
        control,
        before: [...switcher.trial.steps, ...trial.steps.slice(0, -1)],
      })),
    ];
  });
}

/** Tries the page's controls, then those that they bring onto it, and then those of the pages that its links lead to. */
export async function explore(
  setup: ProbeSetup,
  pages: OpenPages,
  firstLoad: FirstLoad,
  limits: Limits,
): Promise<Exploration> {
  const { maxControls, timeUp, onProgress } = limits;
  const signal = setup.signal ? AbortSignal.any([setup.signal, timeUp]) : timeUp;
  signal.addEventListener('abort', () => pages.interrupt());
  // Requests that change a server's data would disturb each other.
  const concurrency = setup.allowWrites || setup.reset ? 1 : Math.min(availableParallelism(), MOST_WORKERS);
  const [held, away] = [new Set(firstLoad.held), new Set<string>()];
  const destructive = new Set<string>();
  const firstTries = new Map<Candidate, Promise<Outcome>>();
  const findings: Fault[] = [];
  const known = [...firstLoad.known];
  let [planned, done] = [0, 0];

  async function run(plan: Plan): Promise<Trial> {
    onProgress?.({ done, total: Math.min(planned, maxControls), trying: describeUse(plan.control) });
    signal.throwIfAborted();
    const trial = await runTrial({ ...setup, signal, pages, known }, plan);
    findings.push(...trial.findings);
    for (const request of trial.held) held.add(request);
    return trial;
  }

  const runFor =
    ({ landing }: Candidate) =>
    (plan: Plan): Promise<Trial> =>
      run({ ...plan, url: landing?.url });
  const tryOnce = (candidate: Candidate): Promise<Outcome> =>
    firstTries.get(candidate) ?? firstTries.set(candidate, examine(candidate, runFor(candidate))).get(candidate)!;

  async function decide(candidate: Candidate, candidates: Candidate[]): Promise<Outcome> {
    const first = await tryOnce(candidate);
    const neighbours = neighboursOf(candidate, candidates).map((other) => () => tryOnce(other));
    return first.state === 'idle'
      ? reexamine(
          candidate,
          setupStepsFor(candidate, (candidate.landing ?? firstLoad).fills, neighbours),
          runFor(candidate),
        )
      : first;
  }

  function staysHome({ control: { href } }: Candidate): boolean {
    const isAway = !!href && !/^(javascript|blob|data|file):/.test(href) && !isOnOrigin(href, firstLoad.url);
    if (isAway) away.add(href);
    return !isAway;
  }

  /** A button that says that it deletes is tried with its requests held back. A link is itself the request. */
  function isHarmless({ control: { purpose, selector, href } }: Candidate): boolean {
    const isDestructive =
      !setup.allowWrites && ((saysItDestroys(purpose) && href !== undefined) || saysItSignsOut(purpose));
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
    const outcomes = await pMap(chosen, decideOne, { concurrency });
    setup.signal?.throwIfAborted();
    if (failures.length > 0 && !timeUp.aborted) throw failures[0];
    return outcomes;
  }

  const outcomes: Outcome[] = [];
  /** What each page has, such as its header, is tried on the first only, and of the links to pages of one kind, one. */
  const offered = new Set<string>();
  const isFresh = ({ control: { selector, href, place } }: Candidate): boolean => {
    const key = href && pageKey(href).includes('*') ? pageKey(href) : `${selector} ${href ?? place.join()}`;
    return !offered.has(key) && !!offered.add(key);
  };
  const visited = new Set([pageKey(firstLoad.url)]);
  // Undefined stands for the first page.
  let round = [undefined as Landing | undefined];
  while (round.length > 0) {
    const candidates = round.flatMap((landing) => {
      const { controls, phoneControls } = landing ?? firstLoad;
      const after = (path: Candidate['path']) => (control: Control) => ({ control, path, landing });
      return [...controls.map(after([])), ...phoneControls.map(after([{ action: 'viewport', ...PHONE }]))];
    });
    const first = await decideAll(candidates.filter(isFresh));
    const byPage = round.flatMap((landing) =>
      furtherCandidates(first.filter((outcome) => outcome.landing === landing)),
    );
    const further = await decideAll(byPage);
    outcomes.push(...first.filter(({ control }) => further.every((other) => other.control !== control)), ...further);
    round = [];
    for (const {
      trial: { landing, pageErrors },
    } of [...first, ...further]) {
      if (!landing || visited.has(pageKey(landing.url)) || visited.size > MOST_PAGES) continue;
      known.push(...pageErrors.map(({ key }) => key));
      visited.add(pageKey(landing.url));
      round.push(landing);
    }
  }
  const auditOnly = (plan: Plan): Promise<unknown> =>
    run(plan).catch((error: unknown) => timeUp.aborted || Promise.reject(error));
  await pMap(viewsInOtherTheme(outcomes), (plans) => pMap(plans, auditOnly, { concurrency: 1 }), { concurrency });
  return {
    outcomes,
    findings,
    untried: planned - done + firstLoad.unlisted,
    away: away.size,
    held: [...held],
    destructive: [...destructive],
  };
}
