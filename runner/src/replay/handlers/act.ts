// What gesture handlers share: waiting for the element, acting once, and explaining a refusal.
import type { Point } from '@witness/shared-schema';
import { NO_LONG_TIMERS } from '../../spec/timeouts.ts';
import { firstLineOf, NoVerdict } from '../../support/errors.ts';
import { StepFailure } from '../failure.ts';
import { retry, settle } from '../retry.ts';
import type { StepRun } from '../step-run.ts';

/** An element that turns up at the last moment still gets this long to be acted on, on a machine under load. */
const SHORTEST_ACTION_MS = 2000;
/** A tab that closes itself makes the call fail a moment before it is reported closed. */
const CLOSED = /has been closed|Target closed|[Ff]rame (was|got) detached|no such frame|discarded/;

/** A gesture has waited for the page to settle before its handler is called. */
export const whenReady = <Result>(run: StepRun, attempt: () => Promise<Result>): Promise<Result> =>
  retry(run, attempt, { atOnce: true });

/** Waits for the element to be there for the pointer. Returns `position` as Playwright takes it. */
export async function reach(
  run: StepRun,
  { position, enabled = false, selector }: { position?: Point; enabled?: boolean; selector?: string } = {},
): Promise<Point | undefined> {
  const { border, isFaded } = await whenReady(run, async () => {
    const state = await run.ask('reach', undefined, selector);
    if (state.problem) throw new StepFailure({ detail: `${run.sought} ${state.problem}.`, topic: { about: 'hidden' } });
    if (enabled && state.disabled) throw new StepFailure({ detail: `${run.sought} is disabled.` });
    return state;
  });
  const inside = position && { x: position.x - border.x, y: position.y - border.y };
  if (isFaded && enabled) {
    // Playwright would act on what nobody can see. It may be one of the controls that fade in under the pointer.
    await act(run, (timeout) => run.locator(selector).hover({ position: inside, timeout }));
    await whenReady(run, async () => {
      if (!(await run.ask('reach', undefined, selector)).isFaded) return;
      throw new StepFailure({ detail: `${run.sought} is not visible.`, topic: { about: 'hidden' } });
    });
  }
  return inside;
}

/** Sends input to the page. If the page closes in answer, as a popup does, the input has done its work. */
export async function send(run: StepRun, input: Promise<unknown>, patience?: number): Promise<void> {
  try {
    await run.guard(input, patience);
  } catch (error) {
    const firstLine = firstLineOf(error);
    if (!run.session.ending && firstLine.startsWith('Unknown key'))
      throw new NoVerdict(`${firstLine}. Keys have names such as Enter or ArrowUp.`);
    if (run.session.ending || !CLOSED.test(firstLine)) throw error;
  }
}

/** The reason that Playwright last gave in its call log for not acting. */
const obstacleIn = (log: string): string | undefined =>
  log.match(/intercepts pointer events|element is (not \w+|outside of the viewport)/g)?.at(-1);

function failureFor(last: string | undefined, subject: string): StepFailure {
  if (last?.startsWith('intercepts')) {
    return new StepFailure({ detail: `The pointer can't reach ${subject}.`, topic: { about: 'blocked' } });
  }
  if (last === 'element is not stable') return new StepFailure({ detail: `${subject} does not stop moving.` });
  if (last === 'element is not editable') return new StepFailure({ detail: `${subject} is read-only.` });
  const detail = last ? `${last.replace('element', subject)}.` : `${subject} did not stay on the page.`;
  return new StepFailure({ detail, topic: { about: 'hidden' } });
}

/** Runs one of Playwright's actions, which wait for the element by themselves. It is never done twice. */
export async function act(run: StepRun, action: (timeout: number) => Promise<unknown>): Promise<void> {
  const { session, clock } = run;
  const subject = run.sought ?? run.subject;
  for (let attempt = 1; ; attempt++) {
    const timeout = Math.max(clock.remaining, SHORTEST_ACTION_MS * Math.min(attempt, 2));
    try {
      return void (await run.guard(action(timeout), Infinity));
    } catch (error) {
      if (session.ending || !(error instanceof Error)) throw error;
      const firstLine = firstLineOf(error);
      const log = error.message.slice(error.message.lastIndexOf('retrying') + 1);
      const wasDone = /performing .* action/.test(log) && !log.includes('intercepts');
      if (CLOSED.test(firstLine) && wasDone) return;
      if (!firstLine.startsWith('Timeout'))
        throw new StepFailure({ detail: `${subject} can't take this gesture: ${firstLine}` });
      // This also finds out whether the page has hung.
      clock.observe(await run.guard(session.settling.busy(NO_LONG_TIMERS)), session.settling.isStreaming);
      if (wasDone) return;
      const obstacle = obstacleIn(error.message);
      // With nothing in the way, it was the machine that was slow.
      if (clock.remaining <= 0 && (obstacle || attempt > 1)) throw failureFor(obstacle, subject);
    }
  }
}

/** A part of a page may load its script only when it comes into view, as it did well before the person's gesture. */
export async function scrollToAndSettle(run: StepRun): Promise<void> {
  if (!run.session.spec.settle || (await whenReady(run, () => run.ask('onScreen')))) return;
  await act(run, (timeout) => run.locator().scrollIntoViewIfNeeded({ timeout }));
  // Intersection observers are called after the next frame.
  await whenReady(run, () => run.ask('frame', undefined, 'html'));
  run.session.settling.noteActivity();
  await settle(run);
  run.restartClock();
}
