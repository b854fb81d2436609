// Asks a model for an app over OpenAI's chat protocol, with the endpoint's defaults. Throws at once without a key.
import { createModelClient, ModelError } from 'witness-verify';
import { createRedactor } from '../records/redact.ts';
import { type Agent, SetupError } from './agent.ts';
import { filesIn } from './read-reply.ts';

/** A wrong key, an empty account, no access, and a wrong model or URL. */
const SETUP_STATUSES = [401, 402, 403, 404];
const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])(:\d+)?$/;

export interface ModelAgentOptions {
  model: string;
  env: NodeJS.ProcessEnv;
  timeLimitMs: number;
  say(line: string): void;
}

export function modelAgent({ model, env, timeLimitMs, say }: ModelAgentOptions): Agent {
  const client = createModelClient({ model, env, timeout: timeLimitMs });
  const redact = createRedactor(env);
  return {
    facts: { host: LOOPBACK.test(client.host) ? 'localhost' : client.host },
    delivery: 'reply',
    async work({ prompt, app, signal }) {
      const { text, usage, isCutOff } = await client
        .complete({
          messages: [{ role: 'user', content: prompt }],
          signal,
          onRetry: (reason) => say(`  ${reason} Trying again.`),
        })
        .catch((error: unknown) => {
          const isSetup = error instanceof ModelError && SETUP_STATUSES.includes(error.status ?? 0);
          throw isSetup ? new SetupError(error.message) : error;
        });
      const reply = redact.code(text);
      return {
        reply,
        ...(isCutOff && { note: 'The model ran out of tokens.' }),
        app: { ...app, ...filesIn(reply, app) },
        tokens: usage.input + usage.output > 0 ? usage : null,
      };
    },
  };
}
