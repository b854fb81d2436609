// The runner's end of the page: one object in every frame, through which it calls all page code.
import { intercept } from '../activity/intercept.ts';
import { shadowRootsIn } from '../dom/tree.ts';
import { limitConsole } from './console-limit.ts';
import { type PageState, trackPageState } from './page-state.ts';
import { aimOperations } from './steps/fast-click.ts';
import { inputOperations } from './steps/input.ts';
import { outsideOperations } from './steps/outside.ts';
import { readings } from './steps/readings.ts';
import { followCanvases } from './steps/webgl-canvases.ts';

/** What steps ask of elements. Each operation takes the first match of a selector, an argument, and all the matches. */
const stepOperations = (state: PageState) => ({
  ...readings,
  ...inputOperations,
  ...aimOperations(state),
  ...outsideOperations(),
});

/** The modules that every frame has from the start. The others are in `modules/`, and are injected when first needed. */
export interface BuiltInModules {
  steps: ReturnType<typeof stepOperations>;
  state: PageState;
}

export interface Call {
  module: string;
  operation: string;
  args: unknown[];
  /** For an operation on elements: plain CSS for the agent to query by itself, when it isn't handed the matches. */
  css?: string;
}

export interface Answer<Value = unknown> {
  /** How many elements matched. */
  count: number;
  /** Missing when nothing matched. */
  value?: Value;
}

export interface Agent {
  /** Null when the selector needs Playwright's engine after all; undefined when the module is not installed. */
  call(call: Call, matches?: Element[]): Promise<Answer | null | undefined>;
  install(name: string, module: { install(state: PageState, options: unknown): object }, options: unknown): void;
}

/** Playwright's CSS pierces shadow roots and the browser's doesn't, so they agree only on a page that has none. */
function queryPlainly(css: string): Element[] | undefined {
  try {
    return shadowRootsIn(document).length > 0 ? undefined : [...document.querySelectorAll(css)];
  } catch {
    return undefined;
  }
}

/**
 * Starts watching this frame. The runner reaches the agent by `captureEvents(key)`: every browser has that function,
 * it does nothing, and it survives `document.write`, so the page is left with no new global.
 */
export function installAgent(key: string): void {
  if (Reflect.apply(window.captureEvents, window, [key])) return;
  const state = trackPageState();
  const modules: Record<string, object> = { steps: stepOperations(state), state } satisfies BuiltInModules;
  limitConsole();
  followCanvases();
  const agent: Agent = {
    install: (name, module, options) => void (modules[name] ??= module.install(state, options)),
    async call({ module, operation, args, css }, given) {
      if (!modules[module]) return undefined;
      const run = Reflect.get(modules[module], operation) as (...args: unknown[]) => unknown;
      if (css === undefined) return { count: 0, value: await run(...args) };
      const matches = given ?? queryPlainly(css);
      if (!matches) return null;
      state.attach();
      return { count: matches.length, value: matches[0] && (await run(matches[0], args[0], matches)) };
    },
  };
  intercept(window, 'captureEvents', (proceed, args) => (args[0] === key ? agent : proceed(...args)));
}
