// Gives each batch of mutations its cause: the gesture, a hover or scroll, an earlier gesture's timer, or a loop.
import { isElement } from '../dom/tree.ts';
import { type ChangeCause, isLayout, PUSHED, type Trigger } from '../attribution/attribution.ts';
import { noteHoverChanges } from '../selectors/hover-changes.ts';
import type { CheckWriter } from './check-writer.ts';
import type { PendingChecks } from './pending-checks.ts';
import { type GestureTiming, PROMPT_MS, QUIET_MS } from '../attribution/gesture.ts';
import type { Batch } from '../attribution/mutation-feed.ts';
import { type LiveSnapshot, nodeOf } from '../snapshot/live-snapshot.ts';
import type { PointerTriggers } from './pointer-triggers.ts';

/** What changes this long after the input, with no timer or request behind it, may be pushed by a server. */
const UNPROMPTED_MS = 1500;
const LATE_CONTENT_MS = 500;

export interface WatcherState {
  writer: CheckWriter;
  pendingChecks: PendingChecks;
  triggers: PointerTriggers;
  latest: LiveSnapshot | undefined;
}

function causeOfBatch(
  { records, cause: { origin, via, loop, waited = 0 }, at }: Batch,
  { gesture, inputAt }: GestureTiming,
  { triggers, writer }: WatcherState,
): ChangeCause {
  // No timer is behind the end of a transition, at which a menu that a hover opened is changed once more.
  const sequelOf = ({ target }: MutationRecord): Trigger | undefined =>
    isElement(target) ? writer.attribution.triggerAround(target, inputAt) : undefined;
  const isSequel = via !== 'request' && records.every((record) => record.type === 'attributes' && sequelOf(record));
  const trigger = triggers.byOrigin(origin) ?? (isSequel ? sequelOf(records[0]!) : undefined);
  if (trigger) return { by: 'trigger', trigger };
  // What a page shows a while after loading, such as a tip or a banner, is no gesture's doing, and often not the same twice.
  if (origin === 0 && waited >= LATE_CONTENT_MS && loop === undefined) return { by: 'past' };
  // A loop that draws every frame may be drawing the answer to an input. Someone else's slow one is not.
  const mayAnswer = waited <= QUIET_MS || (origin !== 0 && origin === gesture.id);
  if (loop !== undefined) return { by: 'loop', loop, isPrompt: mayAnswer && at - inputAt < PROMPT_MS };
  if (via === 'long timer' && (origin !== gesture.id || gesture.kind === 'load')) return { by: 'past' };
  if (via === 'input' && at - inputAt > UNPROMPTED_MS) return { by: 'loop', loop: PUSHED, isPrompt: false };
  return { by: 'gesture' };
}

/**
 * Attributes a batch of mutations, and withdraws the earlier checks that it shows to be unreliable.
 * Returns whether it is an effect of the watched gesture, another change that makes the last snapshot stale, or neither.
 */
export function attributeBatch(
  batch: Batch,
  timing: GestureTiming,
  state: WatcherState,
): 'effect' | 'aside' | undefined {
  const { writer, pendingChecks, triggers, latest } = state;
  const { attribution, transient } = writer;
  const { gesture } = timing;
  const { origin } = batch.cause;
  const changeCause = causeOfBatch(batch, timing, state);
  const known = {
    isForeign: writer.context.isForeign,
    wasSeen: (element: Element) => nodeOf(latest, element) !== undefined,
  };
  const changed = [...attribution.take(batch.records, changeCause, batch.at, known)];
  if (changed.length === 0) return undefined;

  // Well after the server's answer the page wrote something at random, such as a tip or a quote.
  const { usedRandom, hasRequested, waited = 0 } = batch.cause;
  if (usedRandom && (hasRequested || origin === 0) && waited >= LATE_CONTENT_MS) {
    for (const element of changed)
      if (attribution.elementChanges.get(element)?.isContent) attribution.markRandom(element);
  }

  if (changeCause.by === 'trigger') {
    if (changeCause.trigger.kind === 'hover') noteHoverChanges(batch.records);
    if (changeCause.trigger.kind === 'hover' && waited > QUIET_MS)
      for (const element of changed) attribution.hoverTimed.add(element);
    if (
      changeCause.trigger.kind === gesture.kind &&
      (gesture.kind === 'scroll' || triggers.isRecorded(changeCause.trigger))
    )
      return 'effect';
    triggers.noteChange(
      changeCause.trigger,
      changed.some((element) => attribution.elementChanges.get(element)?.isContent),
    );
    return 'aside';
  }
  if (changeCause.by === 'past') {
    // A class on the whole layout, such as one that hides an idle cursor, takes nothing away.
    const parts = changed.filter((element) => !isLayout(element));
    for (const element of parts) transient.add(element);
    pendingChecks.withdraw(parts, origin, 'passed');
    return 'aside';
  }
  const selfUpdating = changed.filter((element) => attribution.isSelfUpdating(element));
  if (selfUpdating.length > 0) {
    pendingChecks.withdraw(
      selfUpdating.filter((element) => !transient.has(element)),
      changeCause.by === 'loop' ? origin : gesture.id,
      'self-updating',
    );
    if (origin !== gesture.id) for (const element of selfUpdating) transient.add(element);
  } else if (changeCause.by === 'gesture' && origin > 0 && origin < gesture.id)
    pendingChecks.withdraw(changed, origin, 'late');
  return selfUpdating.length < changed.length ? 'effect' : undefined;
}
