// Gathers what React's, Vue's and Svelte's development builds, and the page's listeners, tell of where an element was written.
// It runs at every input, so it only keeps references. `modules/sources.ts` turns them into data.
import { ancestry } from '../../dom/tree.ts';
import { listenersOn } from './listeners.ts';

type Props = Record<string, unknown> | null | undefined;

export interface Fiber {
  memoizedProps?: Props;
  _debugOwner?: Fiber | null;
  /** React 18. */
  _debugSource?: { fileName: string; lineNumber: number; columnNumber: number };
  /** React 19: an error that was made where the JSX ran. */
  _debugStack?: { stack?: string };
}

export interface VueNode {
  type: string | { name?: string; __name?: string; __file?: string };
  props: Props;
  /** The component whose template has this node. */
  ctx?: { type: { __file?: string }; vnode: VueNode } | null;
}

/** The line counts from 1, and the column from 0. */
interface SvelteTag {
  file: string;
  line: number;
  column: number;
}

interface SvelteBlock extends SvelteTag {
  type: string;
  parent?: SvelteBlock | null;
}

/** Each list has the element first, and then the components that own it. */
export interface Clues {
  element: Element;
  react: Fiber[];
  vue: VueNode[];
  svelte: SvelteTag[];
  /** The functions that take input on it or around it, the nearest first. */
  handlers: unknown[];
}

/** A component library nests a dozen components under each of the app's. */
const MOST_OWNERS = 40;
/** As far up as a field's form or a cell's table usually is. */
const HOLDERS_SEARCHED = 8;
const INPUT_TYPES = 'click dblclick submit change input keydown keyup pointerdown mousedown drop'.split(' ');

/** Frameworks keep their data in an element's own properties. */
const ownOf = <Value>(element: Element, key: RegExp): Value | undefined =>
  Reflect.get(element, Reflect.ownKeys(element).find((name) => key.test(name.toString())) ?? '');

function chainOf<Link>(first: Link | null | undefined, next: (link: Link) => Link | null | undefined): Link[] {
  const chain: Link[] = [];
  for (let link = first; link && chain.length < MOST_OWNERS; link = next(link)) chain.push(link);
  return chain;
}

/** React 19 also takes a function as a form's action. */
const handlersIn = (props: Props): unknown[] =>
  Object.entries(props ?? {}).flatMap(([name, value]) => (/^(on[A-Z]|action$|formAction$)/.test(name) ? value : []));

function handlersOn(element: Element): unknown[] {
  const ofSvelte = ownOf<Props>(element, /^Symbol\(events\)$/);
  return [
    ...handlersIn(ownOf(element, /^__reactProps\$/)),
    ...handlersIn(ownOf<VueNode>(element, /^__vnode$/)?.props),
    ...INPUT_TYPES.flatMap((type) => [ofSvelte?.[type], Reflect.get(element, `on${type}`)]),
    ...listenersOn(element).flatMap(({ type, listener }) => (INPUT_TYPES.includes(type) ? [listener] : [])),
  ];
}

export function cluesTo(element: Element): Clues {
  // Copies, because React empties the fiber of an element that is removed.
  const react = chainOf(ownOf<Fiber>(element, /^__reactFiber\$/), (fiber) => fiber._debugOwner).map(
    ({ memoizedProps, _debugSource, _debugStack }) => ({ memoizedProps, _debugSource, _debugStack }),
  );
  const meta = ownOf<{ loc: SvelteTag; parent?: SvelteBlock }>(element, /^__svelte_meta$/);
  const components = chainOf(meta?.parent, (block) => block.parent).filter(({ type }) => type === 'component');
  const [own = [], ...outer] = ancestry(element).slice(0, HOLDERS_SEARCHED).map(handlersOn);
  // A library's component wraps the handler that the app gives it.
  const given = react.flatMap(({ memoizedProps }) => handlersIn(memoizedProps));
  return {
    element,
    react,
    vue: chainOf(ownOf<VueNode>(element, /^__vnode$/), (node) => node.ctx?.vnode),
    svelte: meta ? [meta.loc, ...components] : [],
    handlers: [...own, ...given, ...outer.flat()],
  };
}
