// Replays `expect_effect`, which asserts that a gesture changed an element.
import type { Point, Step } from '@witness/shared-schema';
import { startsGesture } from '../../spec/gestures.ts';
import { NoVerdict } from '../../support/errors.ts';
import { StepFailure } from '../failure.ts';
import { retry, settle } from '../retry.ts';
import { type Handler, StepRun } from '../step-run.ts';
import { pointAt } from './pointer.ts';

const AIMED_GESTURES = new Set(['click', 'dblclick', 'drag', 'wheel']);

/** Before a gesture: notes how the elements of its `expect_effect` steps look, with the pointer already in place. */
export async function rememberLooks(gesture: StepRun, followers: [number, Step][]): Promise<void> {
  const { session, step } = gesture;
  const checks = followers.filter(([, { action }]) => action === 'expect_effect');
  if (checks.length === 0) return;
  if (AIMED_GESTURES.has(step.action)) await pointAt(gesture, (step as { position?: Point }).position);
  session.settling.noteActivity();
  await settle(new StepRun(session, gesture.index), { thorough: true });
  for (const [index] of checks) {
    const run = new StepRun(session, index);
    const gist = await run.ask('rememberLook', index).catch((error: unknown) => {
      if (error instanceof StepFailure) return null;
      throw error;
    });
    session.looksBefore.set(index, gist);
  }
  gesture.restartClock();
}

export const expectEffect: Handler<'expect_effect'> = async (_step, run) => {
  const { looksBefore, spec } = run.session;
  const gist = looksBefore.get(run.index);
  if (gist === undefined) throw new NoVerdict('expect_effect needs a gesture before it.');
  const gesture = spec.steps.slice(0, run.index).findLastIndex(startsGesture);
  const countsHover = spec.steps[gesture]?.action === 'hover';
  return retry(run, async () => {
    if (gist === null) {
      if (await run.ask('shown')) return 'It appeared.';
      throw new StepFailure({ detail: `${run.subject} is not visible.`, topic: { about: 'hidden' } });
    }
    const { count, value } = await run.query('lookChanged', { step: run.index, gist, countsHover });
    if (count === 0 || value) return count === 0 ? 'It went away.' : 'It changed.';
    throw new StepFailure({
      detail: `${run.subject} looks the same as before step ${gesture + 1}.`,
      topic: { about: 'effect' },
    });
  });
};
