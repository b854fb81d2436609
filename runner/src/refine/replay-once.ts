// The one function through which `update`, `stabilize`, `enrich` and `strength` replay a spec.
import type { SpecResult, Step } from '@witness/shared-schema';
import { type ReplayHooks, type ReplayOptions, replaySpec } from '../replay/replay-spec.ts';
import type { LoadedSpec } from '../spec/loaded-spec.ts';

/** What all the replays of one command share. */
export interface ReplayContext {
  loaded: LoadedSpec;
  replay: Pick<ReplayOptions, 'pool' | 'cwd' | 'outDir' | 'browser' | 'signal'>;
}

/** What one replay does differently from the spec as it is written. */
export interface Variation {
  /** In place of the spec's, with the index that each has in the spec; an added check has none. */
  steps?: { step: Step; index?: number }[];
  settings?: Partial<Pick<LoadedSpec['spec'], 'settle' | 'timeout'>>;
}

export function replayOnce(
  { loaded, replay }: ReplayContext,
  hooks: ReplayHooks,
  { steps = loaded.spec.steps.map((step, index) => ({ step, index })), settings }: Variation = {},
): Promise<SpecResult> {
  const spec = { ...loaded.spec, ...settings, steps: steps.map(({ step }) => step) };
  const places = steps.map(({ index = 0 }) => loaded.places[index]!);
  return replaySpec({ ...loaded, spec, places }, { ...replay, hooks });
}
