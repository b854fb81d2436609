import { intercept } from '../activity/intercept.ts';
import type { explainOperations } from './causes/explain.ts';
import { shadowRootsIn } from '../dom/tree.ts';
import { aimOperations } from './steps/fast-click.ts';
import { limitConsole } from './console-limit.ts';
import { followCanvases } from './steps/webgl-canvases.ts';
import type { effectOperations } from './steps/effect.ts';
import { inputOperations } from './steps/input.ts';
import { readings } from './steps/readings.ts';
import { type Watch, watchPage } from './page-state.ts';

/** Each takes the first match of a selector, an argument, and all the matches. */
export type Operations = typeof readings &
  typeof inputOperations &
  ReturnType<typeof aimOperations> &
  ReturnType<typeof effectOperations> &
  ReturnType<typeof explainOperations>;

export interface Call {
  operation: keyof Operations;
  argument?: unknown;
  /** Plain CSS for the agent to query by itself, when it isn't handed the matches. */
  css?: string;
}

export interface Answer<Value = unknown> {
  count: number;
  /** Missing when nothing matched. */
  value?: Value;
}

export interface Agent extends Watch {
  /** Null when the selector needs Playwright's engine after all; undefined for an operation not yet learnt. */
  run(call: Call, matches?: Element[]): Promise<Answer | null | undefined>;
  /** Takes on the operations of a bundle that is injected only when needed. */
  learn(bundle: { operations(watch: Watch): Partial<Operations> }): void;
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
  const watch = watchPage();
  const operations: Partial<Operations> = { ...readings, ...inputOperations, ...aimOperations(watch) };
  limitConsole();
  followCanvases();
  const agent: Agent = {
    ...watch,
    learn: (bundle) => void Object.assign(operations, bundle.operations(watch)),
    async run({ operation, argument, css }, matches = queryPlainly(css ?? ':root')) {
      if (!operations[operation]) return undefined;
      if (!matches) return null;
      watch.attach();
      const operate = operations[operation] as (first: Element, argument: unknown, all: Element[]) => unknown;
      return { count: matches.length, value: matches[0] && (await operate(matches[0], argument, matches)) };
    },
  };
  intercept(window, 'captureEvents', (proceed, args) => (args[0] === key ? agent : proceed(...args)));
}
