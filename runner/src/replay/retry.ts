import type { Busy } from '@witness/extension/page';
import { kindOf } from '@witness/shared-schema';
import { NO_LONG_TIMERS, TIMERS_DUE_SOON_MS } from '../spec/timeouts.ts';
import type { Clock } from './clock.ts';
import { type Miss, StepFailure } from './failure.ts';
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
  /** No fallback may stand in for the selector. */
  isAbsence?: boolean;
}

function horizonOf({ step, session }: StepRun, { thorough, isAbsence, atOnce, always }: Waiting): number | undefined {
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
  if (busy[0]?.signature === 'aftermath') return clock.remaining < -LONGEST_POLL_MS;
  if (clock.remaining <= 0) return true;
  // A request that the page made by itself and that is still open is most likely a long poll: no reason to stretch.
  const requests = busy.filter(({ kind }) => kind === 'request');
  return clock.elapsed >= clock.allowance.ms && requests.length > 0 && !requests.some(awaitsAnswerToInput);
}

/** The step holds, but on a page that never settled. `endless` is what kept it busy late in the wait. */
function concede(run: StepRun, busy: Busy[], endless: Busy[]): void {
  const lasting = busy.filter(({ signature }) => signature !== 'aftermath');
  if (lasting.length === 0) return;
  run.session.settling.writeOff(endless.filter((work) => work.kind !== 'request' || lasting.includes(work)));
  // What was sent and not yet answered may still be refused, and the check undone.
  const unanswered = lasting.filter((work) => awaitsAnswerToInput(work) && !work.label.startsWith('GET '));
  if (unanswered.length > 0 && kindOf(run.step) === 'check') {
    run.session.settling.writeOff(unanswered);
    const detail = `The page did not settle: ${describeBusy(unanswered)} was never answered.`;
    throw new StepFailure({
      detail,
      causes: ['If that request is meant to stay open, add its URL to "ignore".'],
      final: true,
    });
  }
  run.session.warn(`The page did not settle. Still busy: ${describeBusy(lasting)}.`, run.place);
}

async function keepTrying<Result>(run: StepRun, attempt: () => Promise<Result>, horizon?: number): Promise<Result> {
  const { session, clock } = run;
  const look = async (within: number): Promise<Busy[]> => {
    const busy = await run.guard(session.settling.busy(within));
    clock.observe(busy);
    return busy;
  };
  // A page that is only slow to settle is not to be written off because a step was given little time.
  const hasFullTime = clock.allowance.ms >= 2 * TIMERS_DUE_SOON_MS;
  const seen = new Map<string, Busy>();
  for (let poll = 0; ; poll++) {
    let busy = horizon === undefined ? [] : await look(horizon);
    if (clock.elapsed > clock.allowance.ms / 2) for (const work of busy) seen.set(work.signature, work);
    if (busy.length === 0 || hasWaitedEnough(clock, busy, poll)) {
      try {
        const result = await attempt();
        if (busy.length > 0) concede(run, busy, hasFullTime ? [...seen.values()] : []);
        return result;
      } catch (error) {
        if (!(error instanceof StepFailure) || error.miss.final) throw error;
        // Any timer that could still fire in time is a reason not to hurry.
        if (horizon === undefined || clock.allowance.hurried) busy = await look(clock.remaining);
        // A selector that has drifted before is hurried only while it finds nothing.
        const mayHurry = session.hasFailed || error.miss.topic?.about === 'missing';
        if (mayHurry ? clock.isUp : clock.remaining <= 0) throw withBusy(run, error.miss, busy);
        busy = [];
      }
    }
    await session.sleep(pauseFor(poll, busy));
  }
}

function withBusy({ session, clock, step }: StepRun, miss: Miss, busy: Busy[]): StepFailure {
  // Unless a fallback may yet mend the step, the verdict is known, and what outlasted it is not waited for again.
  if (!('fallbacks' in step && step.fallbacks && miss.topic?.about === 'missing')) session.settling.writeOff(busy);
  const requests = busy.filter(({ kind }) => kind === 'request');
  if (requests.length === 0) return new StepFailure(miss);
  const cause = `Still unanswered after ${Number((clock.elapsed / 1000).toFixed(1))} s: ${describeBusy(requests)}.`;
  return new StepFailure({ ...miss, causes: [...(miss.causes ?? []), cause] });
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
  const horizon = horizonOf(run, waiting);
  try {
    return await keepTrying(run, attempt, horizon);
  } catch (error) {
    const own = 'selector' in run.step ? run.step.selector : undefined;
    const isMissing = error instanceof StepFailure && error.miss.topic?.about === 'missing' && run.sought === own;
    if (!isMissing || own === undefined || run.selector !== own || waiting.isAbsence) throw error;
    const { selector, refusals } = await findFallback(run);
    run.sought = own;
    if (!selector) throw new StepFailure({ ...error.miss, causes: [...(error.miss.causes ?? []), ...refusals] });
    run.session.drifted.add(own);
    run.selector = selector;
    run.restartClock();
    return keepTrying(run, attempt, horizon);
  }
}

/** Waits for the page to settle, if the spec or `waiting` asks for that. */
export const settle = (run: StepRun, waiting?: Waiting): Promise<void> => retry(run, async () => {}, waiting);
