import type { App } from '../app.ts';
import type { AgentFacts, Round } from '../records/record.ts';
import type { Delivery } from './prompts.ts';

export interface Turn {
  prompt: string;
  /** As the round before left it; empty at first. */
  app: App;
  signal: AbortSignal;
}

export type Work = Pick<Round, 'reply' | 'note' | 'app' | 'tokens'>;

export interface Agent {
  facts: Pick<AgentFacts, 'host' | 'command'>;
  delivery: Delivery;
  /** What it gives back holds no key and no local path. It throws when it gave no answer. */
  work(turn: Turn): Promise<Work>;
}

/** The agent can't be used as it is set up, so no other attempt would go better. */
export class SetupFault extends Error {}
