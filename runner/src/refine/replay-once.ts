// The one function through which `update`, `stabilize`, `enrich` and `strength` replay a spec.
import type { SpecResult, Step } from '@witness/shared-schema';
import { type ReplayHooks, type ReplayOptions, replaySpec } from '../replay/replay-spec.ts';
import type { LoadedSpec } from '../spec/loaded-spec.ts';
import { holdingWrites, WritesRefused } from './hold-writes.ts';

/** What all the replays of one command share. */
export interface ReplayContext {
  loaded: LoadedSpec;
  replay: Pick<
    ReplayOptions,
    'pool' | 'cwd' | 'outDir' | 'browser' | 'signal' | 'reset' | 'ignoreHttpsErrors' | 'offline' | 'onStep'
  >;
  allowWrites?: boolean;
}

/** What one replay does differently from the spec as it is written. */
export interface Variation {
  /** In place of the spec's, with the index that each has in the spec; an added check has none. */
  steps?: { step: Step; index?: number }[];
  settings?: Partial<Pick<LoadedSpec['spec'], 'version' | 'settle' | 'timeout' | 'variables'>>;
  /** The app is broken on purpose. A write that only this causes is held back, and is no reason to refuse. */
  isMutated?: boolean;
}

/** Throws `WritesRefused` at the journey's first write, unless the command has `reset`, `allowWrites` or `offline`. */
export async function replayOnce(
  { loaded, replay, allowWrites }: ReplayContext,
  hooks: ReplayHooks,
  { steps = loaded.spec.steps.map((step, index) => ({ step, index })), settings, isMutated }: Variation = {},
): Promise<SpecResult> {
  const spec = { ...loaded.spec, ...settings, steps: steps.map(({ step }) => step) };
  const varied = { ...loaded, spec, places: steps.map(({ index = 0 }) => loaded.places[index]!) };
  if (allowWrites || replay.reset || replay.offline) return replaySpec(varied, { ...replay, hooks });

  const writes = new Set<string>();
  const refusal = new AbortController();
  const guarded = holdingWrites(loaded, hooks, (write) => {
    if (isMutated) return;
    writes.add(write);
    refusal.abort();
  });
  const signal = replay.signal ? AbortSignal.any([replay.signal, refusal.signal]) : refusal.signal;
  const result = await replaySpec(varied, { ...replay, signal, hooks: guarded });
  if (writes.size > 0) throw new WritesRefused(loaded.name, [...writes]);
  return result;
}
