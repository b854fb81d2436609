// The types of the page bundles, for the runner, which takes their code as built text.
export type PageCore = typeof import('./bundles/core.ts');
export type { Agent, Answer, Call, Operations } from './replay/agent.ts';
export type { Busy } from './replay/watch.ts';
export type { StyleReading } from './replay/readings.ts';
export type { Topic } from './explain/explain.ts';
export type { Phrase, RuleSource } from './explain/sentence.ts';
