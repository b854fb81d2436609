import { isElement } from '../dom/tree.ts';
import { type Blame, isLayout, PUSHED, type Stir } from '../attribution/attribution.ts';
import type { Judge } from './check-writer.ts';
import type { Ledger } from './pending-checks.ts';
import { type Moment, PROMPT_MS, QUIET_MS } from '../attribution/gesture-timing.ts';
import type { Batch } from '../attribution/mutation-feed.ts';
import type { Snapshot } from '../snapshot/scan.ts';
import type { Stirs } from './pointer-triggers.ts';

/** What changes this long after the input, with no timer or request behind it, may be pushed by a server. */
const UNPROMPTED_MS = 1500;
const AFTERTHOUGHT_MS = 500;

export interface Books {
  judge: Judge;
  ledger: Ledger;
  stirs: Stirs;
  latest: Snapshot | undefined;
}

function blameFor(
  { records, cause: { origin, via, loop, waited = 0 }, at }: Batch,
  { deed, inputAt }: Moment,
  { stirs, judge }: Books,
): Blame {
  // No timer is behind the end of a transition, at which a menu that a hover opened is changed once more.
  const sequelOf = ({ target }: MutationRecord): Stir | undefined =>
    isElement(target) ? judge.attribution.stirAround(target, inputAt) : undefined;
  const isSequel = via !== 'request' && records.every((record) => record.type === 'attributes' && sequelOf(record));
  const stir = stirs.byOrigin(origin) ?? (isSequel ? sequelOf(records[0]!) : undefined);
  if (stir) return { by: 'stir', stir };
  // What a page shows a while after loading, such as a tip or a banner, is no gesture's doing, and often not the same twice.
  if (origin === 0 && waited >= AFTERTHOUGHT_MS && loop === undefined) return { by: 'past' };
  // A loop that draws every frame may be drawing the answer to an input. Someone else's slow one is not.
  const mayAnswer = waited <= QUIET_MS || (origin !== 0 && origin === deed.id);
  if (loop !== undefined) return { by: 'loop', loop, isPrompt: mayAnswer && at - inputAt < PROMPT_MS };
  if (via === 'long timer' && (origin !== deed.id || deed.kind === 'load')) return { by: 'past' };
  if (via === 'input' && at - inputAt > UNPROMPTED_MS) return { by: 'loop', loop: PUSHED, isPrompt: false };
  return { by: 'gesture' };
}

/**
 * Books a batch of mutations, and withdraws the earlier checks that it shows to be unsound.
 * Returns whether it is an effect of the watched gesture, a change that only dates the last snapshot, or neither.
 */
export function takeIn(batch: Batch, moment: Moment, books: Books): 'effect' | 'aside' | undefined {
  const { judge, ledger, stirs, latest } = books;
  const { attribution, passing } = judge;
  const { deed } = moment;
  const { origin } = batch.cause;
  const blame = blameFor(batch, moment, books);
  const acquaintance = {
    isForeign: judge.context.isForeign,
    wasSeen: (element: Element) => latest?.looks.has(element) ?? false,
  };
  const changed = [...attribution.take(batch.records, blame, batch.at, acquaintance)];
  if (changed.length === 0) return undefined;

  // Well after the server's answer the page drew lots and wrote something: a tip or a quote, and another next time.
  const { drewLots, hasAsked, waited = 0 } = batch.cause;
  if (drewLots && (hasAsked || origin === 0) && waited >= AFTERTHOUGHT_MS) {
    for (const element of changed) if (attribution.touches.get(element)?.isContent) attribution.distrust(element);
  }

  if (blame.by === 'stir') {
    if (blame.stir.kind === 'hover' && waited > QUIET_MS)
      for (const element of changed) attribution.hoverTimed.add(element);
    if (blame.stir.kind === deed.kind && (deed.kind === 'scroll' || stirs.isRecorded(blame.stir))) return 'effect';
    stirs.noteChange(
      blame.stir,
      changed.some((element) => attribution.touches.get(element)?.isContent),
    );
    return 'aside';
  }
  if (blame.by === 'past') {
    // A class on the whole layout, such as one that hides an idle cursor, takes nothing away.
    const parts = changed.filter((element) => !isLayout(element));
    for (const element of parts) passing.add(element);
    ledger.unsettle(parts, origin, 'passed');
    return 'aside';
  }
  const restless = changed.filter((element) => attribution.isRestless(element));
  if (restless.length > 0) {
    ledger.unsettle(
      restless.filter((element) => !passing.has(element)),
      blame.by === 'loop' ? origin : deed.id,
      'restless',
    );
    if (origin !== deed.id) for (const element of restless) passing.add(element);
  } else if (blame.by === 'gesture' && origin > 0 && origin < deed.id) ledger.unsettle(changed, origin, 'late');
  return restless.length < changed.length ? 'effect' : undefined;
}
