// Retries a step until it passes or times out.
import type { Busy } from '@witness/extension/page';
import { kindOf } from '@witness/shared-schema';
import { NO_LONG_TIMERS, TIMERS_DUE_SOON_MS } from '../spec/timeouts.ts';
import type { Clock } from './clock.ts';
import { type FailureDetails, StepFailure } from './failure.ts';
import { findFallback } from './fallback.ts';
import { describeBusy } from './settling.ts';
import type { StepRun } from './step-run.ts';

/** Quick at first, as most waits are short; the last is well under the life of any toast. */
const POLL_MS = [10, 20, 30, 50];
/** Work that is known to end later is looked at this often, in case it is called off. */
const LONGEST_POLL_MS = 100;

export interface Waiting {
  /** For absences, captures and the end of a spec: settle even without `settle`, and wait for timers nearly due. */
  thorough?: boolean;
  /** Settle even without `settle`, but wait for no long timer. */
  always?: boolean;
  /** Don't settle at all. */
  atOnce?: boolean;
  /** No fallback is sought for the selector. */
  isAbsence?: boolean;
}

function timerLookaheadOf(
  { step, session }: StepRun,
  { thorough, isAbsence, atOnce, always }: Waiting,
): number | undefined {
  if (atOnce || step.transient) return undefined;
  if (thorough || isAbsence) return TIMERS_DUE_SOON_MS;
  return session.spec.settle || always ? NO_LONG_TIMERS : undefined;
}

function pauseFor(poll: number, busy: Busy[]): number {
  const usual = POLL_MS[poll] ?? POLL_MS.at(-1)!;
  if (busy.length === 0) return usual;
  const lastEnd = Math.max(...busy.map(({ endsIn }) => (endsIn !== undefined && endsIn > 0 ? endsIn + 1 : usual)));
  return Math.min(lastEnd, LONGEST_POLL_MS);
}

const awaitsAnswerToInput = ({ kind, afterInput }: Busy): boolean => kind === 'request' && afterInput === true;

/** Whether to stop waiting for a page that is still busy, and see if the step holds. */
function hasWaitedEnough(clock: Clock, busy: Busy[], poll: number): boolean {
  // However little time a step has, the page gets the moment that it takes to be seen to be quiet.
  if (poll < POLL_MS.length && busy.every(({ kind }) => kind === 'change')) return false;
  if (busy[0]?.signature === 'follow-up') return clock.remaining < -LONGEST_POLL_MS;
  if (clock.remaining <= 0) return true;
  // A request that the page made by itself and that is still open is most likely a long poll: no reason to stretch.
  // One of its own scripts is not, and a gesture would meet a page that is only half set up.
  if (busy.some(({ isOwnScript }) => isOwnScript)) return false;
  const requests = busy.filter(({ kind }) => kind === 'request');
  return clock.elapsed >= clock.limit.ms && requests.length > 0 && !requests.some(awaitsAnswerToInput);
}

/** The step holds, but on a page that never settled. `endless` is what kept it busy late in the wait. */
function acceptUnsettled(run: StepRun, busy: Busy[], endless: Busy[]): void {
  const lasting = busy.filter(({ signature }) => signature !== 'follow-up');
  if (lasting.length === 0) return;
  run.session.settling.ignoreAsEndless(endless.filter((work) => work.kind !== 'request' || lasting.includes(work)));
  // What was sent and not yet answered may still be refused, and the check undone.
  const unanswered = lasting.filter((work) => awaitsAnswerToInput(work) && !work.label.startsWith('GET '));
  if (unanswered.length > 0 && kindOf(run.step) === 'check') {
    run.session.settling.ignoreAsEndless(unanswered);
    const detail = `The page did not settle: ${describeBusy(unanswered)} was never answered.`;
    throw new StepFailure({
      detail,
      causes: ['If that request is meant to stay open, add its URL to "ignore".'],
      final: true,
    });
  }
  run.session.warn(`The page did not settle. Still busy: ${describeBusy(lasting)}.`, run.place);
}

async function keepTrying<Result>(run: StepRun, attempt: () => Promise<Result>, lookahead?: number): Promise<Result> {
  const { session, clock } = run;
  const look = async (within: number): Promise<Busy[]> => {
    const busy = await run.guard(session.settling.busy(within));
    clock.observe(busy, session.settling.isStreaming);
    return busy;
  };
  // Work counts as endless only after a timeout long enough for a slow page to settle.
  const hasFullTime = clock.limit.ms >= 2 * TIMERS_DUE_SOON_MS;
  const seen = new Map<string, Busy>();
  for (let poll = 0; ; poll++) {
    let busy = lookahead === undefined ? [] : await look(lookahead);
    if (clock.elapsed > clock.limit.ms / 2) for (const work of busy) seen.set(work.signature, work);
    if (busy.length === 0 || hasWaitedEnough(clock, busy, poll)) {
      try {
        const result = await attempt();
        if (busy.length > 0) acceptUnsettled(run, busy, hasFullTime ? [...seen.values()] : []);
        return result;
      } catch (error) {
        if (!(error instanceof StepFailure) || error.details.final) throw error;
        // Any timer that could still fire in time is a reason to use the full timeout.
        if (lookahead === undefined || clock.limit.hurried) busy = await look(clock.remaining);
        // A selector that has drifted before gets a shortened timeout only while it finds nothing.
        const mayHurry = session.hasFailed || error.details.topic?.about === 'missing';
        if (mayHurry ? clock.isUp : clock.remaining <= 0) throw withBusy(run, error.details, busy);
        busy = [];
      }
    }
    await session.sleep(pauseFor(poll, busy));
  }
}

function withBusy({ session, clock, step }: StepRun, details: FailureDetails, busy: Busy[]): StepFailure {
  // Unless a fallback may still match, the step has failed, and later steps don't wait for this pending work.
  if (!('fallbacks' in step && step.fallbacks && details.topic?.about === 'missing'))
    session.settling.ignoreAsEndless(busy);
  const requests = busy.filter(({ kind }) => kind === 'request');
  if (requests.length === 0) return new StepFailure(details);
  const cause = `Still unanswered after ${Number((clock.elapsed / 1000).toFixed(1))} s: ${describeBusy(requests)}.`;
  return new StepFailure({ ...details, causes: [...(details.causes ?? []), cause] });
}

/**
 * Repeats an attempt until it stops throwing StepFailures or the step's time is up, on a settled page if the step
 * or the spec asks for that. When the selector has found nothing in all that time, a fallback may take over.
 */
export async function retry<Result>(
  run: StepRun,
  attempt: () => Promise<Result>,
  waiting: Waiting = {},
): Promise<Result> {
  const lookahead = timerLookaheadOf(run, waiting);
  // An absence would always hold for a selector that is known to find nothing any more.
  if (waiting.isAbsence) run.selector = run.session.drifted.get(run.subject) ?? run.selector;
  try {
    return await keepTrying(run, attempt, lookahead);
  } catch (error) {
    const own = 'selector' in run.step ? run.step.selector : undefined;
    const isMissing = error instanceof StepFailure && error.details.topic?.about === 'missing' && run.sought === own;
    if (!isMissing || own === undefined || run.selector !== own || waiting.isAbsence) throw error;
    const { selector, refusals } = await findFallback(run);
    run.sought = own;
    if (!selector) throw new StepFailure({ ...error.details, causes: [...(error.details.causes ?? []), ...refusals] });
    run.session.drifted.set(own, selector);
    run.selector = selector;
    run.restartClock();
    return keepTrying(run, attempt, lookahead);
  }
}

/** Waits for the page to settle, if the spec or `waiting` asks for that. */
export const settle = (run: StepRun, waiting?: Waiting): Promise<void> => retry(run, async () => {}, waiting);
