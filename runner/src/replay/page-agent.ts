// Calls the agent, which is Witness's own script in every frame.
import { randomUUID } from 'node:crypto';
import type { Agent, Answer, Busy, Call, Operations } from '@witness/extension/page';
import type { Frame } from 'playwright-core';
import { pageBundle } from '../support/assets.ts';

export type OperationName = keyof Operations;
export type ArgumentOf<Name extends OperationName> = Parameters<Operations[Name]>[1];
export type ValueOf<Name extends OperationName> = Awaited<ReturnType<Operations[Name]>>;

/** How a function that runs in the page gets the agent: `(window.captureEvents as AgentGetter)(AGENT_KEY)`. */
export type AgentGetter = (key: string) => Agent | undefined;
const AGENT_KEY = randomUUID();

/** Selectors that Playwright and the browser read alike. The agent queries these itself, in one round trip. */
const PLAIN_CSS = /^(?!.*>>)[\w#.*[](?:[\w #.*,>+~=-]|\[[\w-]+(?:=(?:[\w-]+|"[^"\\]*"))?\])*$/;

/** The operations that are not in every frame from the start, and the bundles that bring them. */
const LATE_BUNDLES: Partial<Record<OperationName, string>> = {
  explain: 'explain',
  rememberLook: 'effect',
  lookChanged: 'effect',
};

let script: string | undefined;

/** The init script of every frame. */
export const agentScript = (): string => (script ??= `${pageBundle('core')}.installAgent('${AGENT_KEY}');`);

/** Init scripts miss a few documents, such as a popup's first. The agent is then put in late, like a late bundle. */
async function withAgent<Result>(
  frame: Frame,
  ask: () => Promise<Result | undefined>,
  bundle?: string,
): Promise<Result> {
  const lesson = (): string => (bundle ? `window.captureEvents('${AGENT_KEY}').learn(${pageBundle(bundle)})` : '');
  const result = (await ask()) ?? (await frame.evaluate(agentScript() + lesson()).then(ask));
  if (result === undefined) throw new Error('The page was replaced while it was being read.');
  return result;
}

export const busyIn = (frame: Frame, lookahead: number): Promise<Busy[]> =>
  withAgent(frame, () =>
    frame.evaluate(([key, ms]) => (window.captureEvents as AgentGetter)(key)?.busy(ms), [
      AGENT_KEY,
      lookahead,
    ] as const),
  );

/** Runs one of the agent's operations on the matches of a selector. */
export function operate<Name extends OperationName>(
  frame: Frame,
  selector: string,
  operation: Name,
  argument?: ArgumentOf<Name>,
): Promise<Answer<ValueOf<Name>>> {
  const isPlain = PLAIN_CSS.test(selector.replace(/^\[/, '*['));
  const sent: [string, Call] = [AGENT_KEY, { operation, argument, css: selector }];
  const byAgent = (): Promise<Answer | null | undefined> =>
    frame.evaluate(([key, call]) => (window.captureEvents as AgentGetter)(key)?.run(call), sent);
  const byPlaywright = (): Promise<Answer | null | undefined> =>
    frame
      .locator(selector)
      .evaluateAll((matches, [key, call]) => (window.captureEvents as AgentGetter)(key)?.run(call, matches), sent);
  const ask = async (): Promise<Answer<ValueOf<Name>> | undefined> => {
    const answer = isPlain ? await byAgent() : null;
    return (answer === null ? await byPlaywright() : answer) as Answer<ValueOf<Name>> | undefined;
  };
  return withAgent(frame, ask, LATE_BUNDLES[operation]);
}
