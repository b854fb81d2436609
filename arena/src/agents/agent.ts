// The interface of an agent that builds an app: a model, or a command.
import type { App } from '../static-app.ts';
import type { AgentInfo, Round } from '../records/record.ts';
import type { Delivery } from './prompts.ts';

export interface AgentRequest {
  prompt: string;
  /** As the round before left it; empty at first. */
  app: App;
  signal: AbortSignal;
}

export type AgentResponse = Pick<Round, 'reply' | 'note' | 'app' | 'tokens'>;

export interface Agent {
  facts: Pick<AgentInfo, 'host' | 'command'>;
  delivery: Delivery;
  /** What it gives back holds no key and no local path. It throws when it gave no answer. */
  work(turn: AgentRequest): Promise<AgentResponse>;
}

/** The agent can't be used as it is set up, so no other attempt would go better. */
export class SetupError extends Error {}
