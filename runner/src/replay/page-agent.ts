// The one channel from the runner to page code. It calls the agent, which is Witness's own script in every frame.
import { randomUUID } from 'node:crypto';
import type { Agent, Answer, Call, InjectedModules, PageModules } from '@witness/extension/page';
import type { ElementHandle, Frame } from 'playwright-core';
import { pageBundle } from '../support/assets.ts';

type ModuleName = keyof PageModules;
type OptionsOf<Name> = Name extends keyof InjectedModules ? Parameters<InjectedModules[Name]>[1] : undefined;
type WithHandles<Args> = {
  [At in keyof Args]: NonNullable<Args[At]> extends Element ? ElementHandle | Exclude<Args[At], Element> : Args[At];
};
/** A module's operations as the runner calls them: asynchronous, and with handles in the place of elements. */
type Remote<Module> = {
  [Name in keyof Module]: Module[Name] extends (...args: infer Args) => infer Result
    ? (...args: WithHandles<Args>) => Promise<Awaited<Result>>
    : never;
};

export type PageModule<Name extends ModuleName> = Remote<PageModules[Name]>;

/** The operations that act on the matches of a selector. */
type Operations = PageModules['steps'] &
  PageModules['causes'] &
  PageModules['claims'] &
  PageModules['effect'] &
  Pick<PageModules['sources'], 'origins'>;
export type OperationName = keyof Operations;
export type ArgumentOf<Name extends OperationName> = Parameters<Operations[Name]>[1];
export type ValueOf<Name extends OperationName> = Awaited<ReturnType<Operations[Name]>>;

const INJECTED_OPERATIONS: Record<Exclude<OperationName, keyof PageModules['steps']>, ModuleName> = {
  explain: 'causes',
  origins: 'sources',
  readsInside: 'claims',
  list: 'claims',
  tokens: 'claims',
  showsFocus: 'claims',
  readBeforeGesture: 'effect',
  readAfterGesture: 'effect',
};

/** How a function that runs in the page gets the agent: `(window.captureEvents as AgentGetter)(AGENT_KEY)`. */
type AgentGetter = (key: string) => Agent | undefined;
const AGENT_KEY = randomUUID();

/** Selectors that Playwright and the browser read alike. The agent queries these itself, in one round trip. */
const PLAIN_CSS = /^(?!.*>>|\w+=)[\w#.*[](?:[\w #.*,>+~=-]|\[[\w-]+(?:=(?:[\w-]+|"[^"\\]*"))?\])*$/;

/** The init script of every frame. */
export const agentScript = (): string => `${pageBundle('agent')}.installAgent('${AGENT_KEY}');`;

/** Installs a module in a frame that has the agent. As an init script, it does so before the page's own scripts run. */
export function moduleScript<Name extends ModuleName>(name: Name, options?: OptionsOf<Name>): string {
  if (name === 'steps' || name === 'state') return '';
  return `window.captureEvents('${AGENT_KEY}').install('${name}', ${pageBundle(name)}, ${JSON.stringify(options)});`;
}

/** A module is injected when it is first called. So is the agent, in the few documents that init scripts miss. */
async function withModule<Result>(
  frame: Frame,
  script: () => string,
  ask: () => Promise<Result | undefined>,
): Promise<Result> {
  const result = (await ask()) ?? (await frame.evaluate(agentScript() + script()).then(ask));
  if (result === undefined) throw new Error('The page was replaced while it was being read.');
  return result;
}

const send = (frame: Frame, call: Call): Promise<Answer | null | undefined> =>
  frame.evaluate(([key, sent]) => (window.captureEvents as AgentGetter)(key)?.call(sent), [AGENT_KEY, call] as const);

/** A module of the page code, to be called like a local one: `await pageModule(frame, 'probe').pageText()`. */
export function pageModule<Name extends ModuleName>(
  frame: Frame,
  module: Name,
  options?: OptionsOf<Name>,
): PageModule<Name> {
  const call = async (operation: string, ...args: unknown[]): Promise<unknown> => {
    const answer = await withModule(
      frame,
      () => moduleScript(module, options),
      () => send(frame, { module, operation, args }),
    );
    return answer?.value;
  };
  return new Proxy({}, { get: (_target, operation: string) => call.bind(null, operation) }) as PageModule<Name>;
}

/** Runs an operation on the matches of a selector. */
export function operate<Name extends OperationName>(
  frame: Frame,
  selector: string,
  operation: Name,
  argument?: ArgumentOf<Name>,
): Promise<Answer<ValueOf<Name>>> {
  const module = (INJECTED_OPERATIONS as Record<string, ModuleName>)[operation] ?? 'steps';
  const call: Call = { module, operation, args: [argument], css: selector };
  const byPlaywright = (): Promise<Answer | null | undefined> =>
    frame
      .locator(selector)
      .evaluateAll((matches, [key, sent]) => (window.captureEvents as AgentGetter)(key)?.call(sent, matches), [
        AGENT_KEY,
        call,
      ] as const);
  const ask = async (): Promise<Answer<ValueOf<Name>> | undefined> => {
    const answer = PLAIN_CSS.test(selector.replace(/^\[/, '*[')) ? await send(frame, call) : null;
    return (answer === null ? await byPlaywright() : answer) as Answer<ValueOf<Name>> | undefined;
  };
  return withModule(frame, () => moduleScript(module), ask);
}

/** The selectors of the frames that hold this one, outermost first. */
export async function selectorsToFrame(frame: Frame): Promise<string[]> {
  const parent = frame.parentFrame();
  if (!parent) return [];
  const own = await pageModule(parent, 'inspect').selectorFor(await frame.frameElement());
  return [...(await selectorsToFrame(parent)), own];
}
