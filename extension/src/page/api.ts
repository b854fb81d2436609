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
export type PageAdvice = typeof import('./bundles/advice.ts');
export type { Advice, Difference } from './breaks/advice.ts';
export type { Breaker, News, Observation, Plan, Question } from './breaks/breaker.ts';
export type { Listener } from './breaks/listeners.ts';
export type { Sample } from './breaks/rules.ts';
export type { Seen, Sight } from './breaks/sight.ts';
export type PageInspect = typeof import('./bundles/inspect.ts');
export type { ControlFacts, Inspection, TextFacts } from './inspect/inspect.ts';
