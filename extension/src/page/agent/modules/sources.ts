// Tells where an element and its handlers were written, as far as the page knows. The runner finds the files.
import { collapseSpace } from '@witness/shared-schema/pattern';
import { holderOf } from '../causes/visibility.ts';
import type { PageState } from '../page-state.ts';
import { type Clues, cluesTo, type Fiber, type VueNode } from '../sources/clues.ts';

/** Vue knows a node's file alone, so its line is found by what the template says of it. */
export interface TemplateTag {
  file: string;
  tag: string;
  props: Record<string, string>;
  text: string;
  /** Its place among the elements of the same component that have its tag and classes. */
  twins?: { index: number; count: number };
}

export type Origin =
  /** Where a tag opens in a source file. Both count from 1. */
  | { file: string; line: number; column: number }
  /** The second frame of this stack is where it was made. */
  | { stack: string }
  /** This text stands in a script or a page that was loaded. */
  | { code: string }
  | { template: TemplateTag };

export interface Origins {
  /** The element, then the components that own it. */
  markup: Origin[];
  handlers: Origin[];
}

/** Each is searched for in all the app's scripts. */
const MOST_HANDLERS = 30;
const TEXT_SENT = 500;

function fromFiber({ _debugSource: source, _debugStack: error }: Fiber): Origin | [] {
  if (source) return { file: source.fileName, line: source.lineNumber, column: source.columnNumber };
  return error?.stack ? { stack: error.stack } : [];
}

function fromVueNode({ type, props, ctx }: VueNode, element: Element): Origin | [] {
  const file = ctx?.type.__file;
  const tag =
    typeof type === 'string' ? type : (type.__name ?? type.name ?? /([^/]+)\.vue$/.exec(type.__file ?? '')?.[1]);
  if (!file || !tag) return [];
  const twins = [...(typeof type === 'string' ? document.getElementsByTagName(type) : [])].filter(
    (other) => other.className === element.className && cluesTo(other).vue[0]?.ctx === ctx,
  );
  const strings = Object.entries(props ?? {}).filter(
    (entry): entry is [string, string] => typeof entry[1] === 'string',
  );
  return {
    template: {
      file,
      tag,
      props: Object.fromEntries(strings),
      text: collapseSpace(element.textContent).slice(0, TEXT_SENT),
      ...(twins.includes(element) && { twins: { index: twins.indexOf(element), count: twins.length } }),
    },
  };
}

function originsOf({ element, react, vue, svelte, handlers }: Clues): Origins {
  const markup = [
    ...react.flatMap(fromFiber),
    ...vue.flatMap((node) => fromVueNode(node, element)),
    ...svelte.map(({ file, line, column }) => ({ file, line, column: column + 1 })),
  ];
  const id = element.getAttribute('id');
  const codes = handlers
    .flatMap((handler) => (typeof handler === 'function' ? Function.prototype.toString.call(handler) : []))
    .filter((code) => !code.includes('[native code]'));
  return {
    markup: markup.length === 0 && id ? [{ code: ` id="${id}"` }] : markup,
    handlers: [...new Set(codes)].slice(0, MOST_HANDLERS).map((code) => ({ code })),
  };
}

export const install = (state: PageState) => ({
  /** With `texts`, of the innermost element within it that shows one of them. */
  origins(element: Element, texts: string[] | undefined): Origins | null {
    const holder = texts ? texts.map((text) => holderOf(element, text, false)).find(Boolean) : element;
    return holder ? originsOf(cluesTo(holder)) : null;
  },
  inputOrigins(): Origins | null {
    const clues = state.lastInput();
    return clues ? originsOf(clues) : null;
  },
});
