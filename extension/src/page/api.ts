// The types of the page bundles, for the runner, which takes their code as built text.
export type PageCore = typeof import('./bundles/core.ts');
export type { Agent, Answer, Call, Operations } from './replay/agent.ts';
export type { Briefing, Observer } from './observe/observer.ts';
export type { EffectWarning } from './effects/ledger.ts';
export type PageRestate = typeof import('./bundles/restate.ts');
export type { Busy } from './replay/watch.ts';
export type { StyleReading } from './replay/readings.ts';
export type { Topic } from './explain/explain.ts';
export type { Phrase, RuleSource } from './explain/sentence.ts';
