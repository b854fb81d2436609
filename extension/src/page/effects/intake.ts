import { type Blame, PUSHED } from './attribution.ts';
import type { Judge } from './judge.ts';
import type { Ledger } from './ledger.ts';
import { type Moment, PROMPT_MS } from './moment.ts';
import type { Batch } from './mutation-feed.ts';
import type { Stirs } from './stirs.ts';

/** What changes this long after the input, with no timer or request behind it, may be pushed by a server. */
const UNPROMPTED_MS = 1500;

export interface Books {
  judge: Judge;
  ledger: Ledger;
  stirs: Stirs;
}

function blameFor({ cause: { origin, via, loop }, at }: Batch, { deed, inputAt }: Moment, stirs: Stirs): Blame {
  const stir = stirs.byOrigin(origin);
  if (stir) return { by: 'stir', stir };
  if (loop !== undefined) return { by: 'loop', loop, isPrompt: at - inputAt < PROMPT_MS };
  if (via === 'long timer' && (origin !== deed.id || deed.kind === 'load')) return { by: 'past' };
  if (via === 'input' && at - inputAt > UNPROMPTED_MS) return { by: 'loop', loop: PUSHED, isPrompt: false };
  return { by: 'gesture' };
}

/**
 * Books a batch of mutations, and withdraws the earlier checks that it shows to be unsound.
 * Returns whether it is an effect of the watched gesture, a change that only dates the last snapshot, or neither.
 */
export function takeIn(batch: Batch, moment: Moment, { judge, ledger, stirs }: Books): 'effect' | 'aside' | undefined {
  const { attribution, passing } = judge;
  const { deed } = moment;
  const { origin } = batch.cause;
  const blame = blameFor(batch, moment, stirs);
  const changed = [...attribution.take(batch.records, blame, batch.at, judge.context.isForeign)];
  if (changed.length === 0) return undefined;

  if (blame.by === 'stir') {
    if (blame.stir.kind === deed.kind && (deed.kind === 'scroll' || stirs.isRecorded(blame.stir))) return 'effect';
    stirs.noteChange(
      blame.stir,
      changed.some((element) => attribution.touches.get(element)?.isContent),
    );
    return 'aside';
  }
  if (blame.by === 'past') {
    for (const element of changed) if (!element.matches('html, body')) passing.add(element);
    ledger.unsettle(changed, origin, true);
    return 'aside';
  }
  const restless = changed.filter((element) => attribution.isRestless(element));
  if (restless.length > 0) {
    ledger.unsettle(
      restless.filter((element) => !passing.has(element)),
      blame.by === 'loop' ? origin : deed.id,
      false,
    );
    if (origin !== deed.id) for (const element of restless) passing.add(element);
  } else if (blame.by === 'gesture' && origin > 0 && origin < deed.id) ledger.unsettle(changed, origin, false);
  return restless.length < changed.length ? 'effect' : undefined;
}
