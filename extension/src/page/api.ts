// The types of the page code, for the runner, which takes the code itself as built bundles.
import type { BuiltInModules } from './agent/agent.ts';

/** Each file in `agent/modules/` is built into a bundle of its own. */
export interface InjectedModules {
  audits: typeof import('./agent/modules/audits.ts').install;
  causes: typeof import('./agent/modules/causes.ts').install;
  claims: typeof import('./agent/modules/claims.ts').install;
  'current-values': typeof import('./agent/modules/current-values.ts').install;
  effect: typeof import('./agent/modules/effect.ts').install;
  inspect: typeof import('./agent/modules/inspect.ts').install;
  mutator: typeof import('./agent/modules/mutator.ts').install;
  observer: typeof import('./agent/modules/observer.ts').install;
  probe: typeof import('./agent/modules/probe.ts').install;
  renames: typeof import('./agent/modules/renames.ts').install;
  sources: typeof import('./agent/modules/sources.ts').install;
  'suggest-check': typeof import('./agent/modules/suggest-check.ts').install;
  view: typeof import('./agent/modules/view.ts').install;
}

/** All that the runner can call in a page, by module and operation. */
export type PageModules = BuiltInModules & { [Name in keyof InjectedModules]: ReturnType<InjectedModules[Name]> };

export type { Agent, Answer, Call } from './agent/agent.ts';
export type { Phrase, RuleSource } from './agent/causes/sentence.ts';
export type { Control } from './agent/inspect/control-plans.ts';
export type { ControlFacts, Inspection, TextFacts } from './agent/inspect/inspect.ts';
export type { MarkupChange } from './agent/inspect/markup-changes.ts';
export type { Offer } from './agent/inspect/offers.ts';
export type { Reach } from './agent/inspect/reach.ts';
export type { ProposedFinding } from './agent/modules/audits.ts';
export type { Topic } from './agent/modules/causes.ts';
export type { EffectReading } from './agent/modules/effect.ts';
export type { FrameCheckpoint, CheckpointRequest, MutationPlan, MutatorEvent } from './agent/modules/mutator.ts';
export type { GestureInfo } from './agent/modules/observer.ts';
export type { Rename } from './agent/modules/renames.ts';
export type { Origin, Origins, TemplateTag } from './agent/modules/sources.ts';
export type { PathDifference, Suggestion } from './agent/modules/suggest-check.ts';
export type { ViewReading } from './agent/modules/view.ts';
export type { Listener } from './agent/mutants/listeners.ts';
export type { Sample } from './agent/mutants/rules.ts';
export type { Busy } from './agent/page-state.ts';
export type { StyleReading } from './agent/steps/readings.ts';
export type { EffectWarning } from './evidence/warnings.ts';
