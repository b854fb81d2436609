// Replays mouse gestures.
import type { Modifier, Point } from '@witness/shared-schema';
import { StepFailure } from '../failure.ts';
import { settle } from '../retry.ts';
import type { Handler, Handlers, StepRun } from '../step-run.ts';
import { act, reach, scrollToAndSettle, send, whenReady } from './act.ts';
import { clickAtOnce } from './fast-click.ts';

export async function pointAt(run: StepRun, at?: Point): Promise<void> {
  const position = await reach(run, { position: at });
  await scrollToAndSettle(run);
  await act(run, (timeout) => run.locator().scrollIntoViewIfNeeded({ timeout }));
  // Playwright checks once more after the move, and would refuse an element that gives way to what it opens.
  const force = await whenReady(run, () => run.ask('isUncovered', at));
  await act(run, (timeout) => run.locator().hover({ position, force, timeout }));
}

export async function holding(run: StepRun, keys: Modifier[] | undefined, gesture: () => Promise<void>): Promise<void> {
  const { keyboard } = run.page();
  for (const key of keys ?? []) await send(run, keyboard.down(key));
  await gesture();
  for (const key of keys ?? []) await send(run, keyboard.up(key));
}

/**
 * While it waits for an element to stop moving, Playwright scrolls it to one edge after another, also in a box that no
 * person can scroll. The pointer would be left somewhere else than the person's was.
 */
async function actInPlace(
  run: StepRun,
  at: Point | undefined,
  action: (options: { timeout: number; scroll?: 'none' }) => Promise<void>,
): Promise<void> {
  if (await whenReady(run, () => run.ask('isAnimatedInView', at))) {
    try {
      return await act(run, (timeout) => action({ timeout, scroll: 'none' }));
    } catch (error) {
      // Unless it has gone on moving, it has moved out of reach, which a scroll may mend.
      if (!(error instanceof StepFailure) || !error.details.topic) throw error;
    }
  }
  await act(run, (timeout) => action({ timeout }));
}

/** A menu opens when the pointer enters its title, so a pointer that a click has left there must leave first. */
async function leaveElement(run: StepRun): Promise<void> {
  const { gestures, spec } = run.session;
  if (spec.steps[(gestures.at(-2)?.number ?? 0) - 1]?.action === 'hover') return;
  const beside = await whenReady(run, () => run.ask('pointBeside'));
  if (beside) await send(run, run.page().mouse.move(beside.x, beside.y));
}

const scrollOnce: Handler<'scroll'> = ({ x, y, edge }, run) =>
  whenReady(run, async () => {
    const { stoppedAt, problem } = await run.ask('scroll', { x, y, edge });
    if (problem) throw new StepFailure({ detail: `A person can't scroll there: ${problem}.` });
    if (!stoppedAt) return;
    const [expected, found] = [`${x ?? stoppedAt[0]}, ${y ?? stoppedAt[1]}`, stoppedAt.join(', ')];
    throw new StepFailure({
      detail: `${run.subject} scrolls only to ${found}, not to ${expected}.`,
      expected,
      found,
    });
  });

export const pointerGestures: Handlers<'click' | 'dblclick' | 'hover' | 'wheel' | 'scroll'> = {
  async click({ count, button, modifiers, position: at }, run) {
    // Playwright would wait for a navigation that a dismissed "Leave this page?" has cancelled.
    const noWaitAfter = run.session.dialogs.isToDismiss || undefined;
    for (let done = 0; done < count; done++) {
      if (done > 0) run.restartClock();
      const position = await reach(run, { position: at, enabled: true });
      if (!modifiers?.length && (await clickAtOnce(run, at, button))) continue;
      await scrollToAndSettle(run);
      await actInPlace(run, at, (how) => run.locator().click({ button, modifiers, position, noWaitAfter, ...how }));
    }
  },
  async dblclick({ modifiers, position: at }, run) {
    const position = await reach(run, { position: at, enabled: true });
    await scrollToAndSettle(run);
    const { isStockFirefox } = run.session.setup;
    if (isStockFirefox) await run.ask('beginDoubleClick', undefined, 'html');
    await actInPlace(run, at, (how) => run.locator().dblclick({ modifiers, position, ...how }));
    if (isStockFirefox && (await run.ask('endDoubleClick', undefined, 'html').catch(() => false))) {
      run.session.warn(
        "This Firefox can't double-click, so the page got two clicks and a scripted dblclick event.",
        run.place,
      );
    }
  },
  async hover({ position }, run) {
    if (!position) await leaveElement(run);
    await pointAt(run, position);
  },
  async wheel({ position, x, y, modifiers }, run) {
    await pointAt(run, position);
    await holding(run, modifiers, () => send(run, run.page().mouse.wheel(x, y)));
    // The wheel event is delivered with the next frame.
    await whenReady(run, () => run.ask('frame', undefined, 'html'));
  },
  async scroll(step, run) {
    for (let done = 0; done < (step.edge ? step.count : 1); done++) {
      if (done > 0) {
        run.session.settling.noteActivity();
        await settle(run, { always: true });
        run.restartClock();
      }
      await scrollOnce(step, run);
    }
  },
};
