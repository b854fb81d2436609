// Replays `expect_effect`, which asserts that a gesture changed an element.
import type { EffectReading } from '@witness/extension/page';
import type { Point, Step } from '@witness/shared-schema';
import { listDifferences, type Snapshot } from '@witness/shared-schema/evidence';
import { startsGesture } from '../../spec/gestures.ts';
import { NoVerdict } from '../../support/errors.ts';
import { StepFailure } from '../failure.ts';
import { retry, settle } from '../retry.ts';
import { type Handler, StepRun } from '../step-run.ts';
import { pointAt } from './pointer.ts';

const AIMED_GESTURES = new Set(['click', 'dblclick', 'drag', 'wheel']);

/** Before a gesture: takes a snapshot of the element of each of its `expect_effect` steps, with the pointer already in place. */
export async function snapshotBeforeGesture(gesture: StepRun, followers: [number, Step][]): Promise<void> {
  const { session, step } = gesture;
  const checks = followers.filter(([, { action }]) => action === 'expect_effect');
  if (checks.length === 0) return;
  if (AIMED_GESTURES.has(step.action)) await pointAt(gesture, (step as { position?: Point }).position);
  session.settling.noteActivity();
  await settle(new StepRun(session, gesture.index), { thorough: true });
  for (const [index] of checks) {
    const run = new StepRun(session, index);
    const before = await run.ask('readBeforeGesture', step.action === 'hover').catch((error: unknown) => {
      if (error instanceof StepFailure) return null;
      throw error;
    });
    session.snapshotsBefore.set(index, before);
  }
  gesture.restartClock();
}

function looksDifferent(before: EffectReading, after: EffectReading): boolean {
  const [earlier, later] = [before, after].map(({ snapshot }) => JSON.parse(snapshot) as Snapshot);
  const mayHaveBeenPushed = before.hasSelfUpdating || after.hasSelfUpdating;
  return listDifferences(earlier!, later!).some(
    ({ fact }) => fact !== 'focused' && !(fact === 'box' && mayHaveBeenPushed),
  );
}

/** Whether all that changed between two readings came from a timer that was set before the gesture, such as a banner's. */
const changedByItself = ({ lastChanges: earlier }: EffectReading, { lastChanges: later }: EffectReading): boolean =>
  !!earlier && !!later && later.byEarlierTimer > earlier.byEarlierTimer && later.byOthers === earlier.byOthers;

export const expectEffect: Handler<'expect_effect'> = async (_step, run) => {
  const { snapshotsBefore, spec, traffic } = run.session;
  const before = snapshotsBefore.get(run.index);
  if (before === undefined) throw new NoVerdict('expect_effect needs a gesture before it.');
  const gesture = spec.steps.slice(0, run.index).findLastIndex(startsGesture);
  const countsHover = spec.steps[gesture]?.action === 'hover';
  let [reference, previous]: (EffectReading | undefined)[] = [];
  return retry(run, async () => {
    if (before === null) {
      if (await run.ask('shown')) return 'It appeared.';
      throw new StepFailure({ detail: `${run.subject} is not visible.`, topic: { about: 'hidden' } });
    }
    const { value: after } = await run.query('readAfterGesture', { since: before.since, countsHover });
    if (!after) return 'It went away.';
    // After a write, an earlier timer may be the poll that brings its result.
    const hasWritten = [...traffic.exchanges.values()].some(({ method }) => method !== 'GET');
    if (previous && !hasWritten && changedByItself(previous, after)) reference = after;
    previous = after;
    if (!after.isInTransition && looksDifferent(reference ?? before, after)) return 'It changed.';
    throw new StepFailure({
      detail: `${run.subject} looks the same as before step ${gesture + 1}.`,
      topic: { about: 'effect' },
    });
  });
};
