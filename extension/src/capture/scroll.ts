// Records scrolling and the mouse wheel.
import type { StepInput } from '@witness/shared-schema';
import { isElement } from '../page/dom/tree.ts';
import type { Gestures } from './gestures.ts';
import type { Listeners } from './listeners.ts';
import { isOnScrollbar } from './pointer.ts';
import { intendedTarget, modifiersOf, pointOf, positionUnlessMiddle, targetOf } from './targets.ts';

/** A scroll this long after the wheel turned is the page's own. Momentum keeps sending wheel events. */
const SCROLL_FOLLOWS_MS = 700;
/** A list has loaded more when it has grown by this much; a spinner is smaller. */
const LEAST_BATCH_PX = 120;

type Edge = 'top' | 'bottom';
const scrollerOf = (element: Element): Element =>
  element === document.documentElement ? (document.scrollingElement ?? element) : element;

/** A list begins to load up to a screen ahead of its edge. */
function edgeNear({ scrollTop, scrollHeight, clientHeight }: Element, isDownward: boolean): Edge | undefined {
  const ahead = isDownward ? scrollHeight - clientHeight - scrollTop : scrollTop;
  return ahead < clientHeight ? (isDownward ? 'bottom' : 'top') : undefined;
}

/** Records scrolling only where it changes what the page holds, as in a virtual list; a replay scrolls to its targets by itself. */
export class Scrolls {
  readonly #gestures: Gestures;
  #intendedUntil = 0;
  #isOnBar = false;
  readonly #tops = new WeakMap<Element, number>();
  /** The edge that the person last scrolled to, and how high the list was then. */
  #approach: { element: Element; edge: Edge; height: number } | undefined;
  readonly #followed = new WeakSet<Node>();
  readonly #signal: AbortSignal;

  constructor(gestures: Gestures, signal: AbortSignal) {
    this.#gestures = gestures;
    this.#signal = signal;
    gestures.beforeEach.push(() => {
      if (this.#approach && this.#hasLoaded(this.#approach.element)) this.record(this.#approach.element);
      this.#approach = undefined;
    });
  }

  readonly listeners: Listeners = {
    wheel: (event) => {
      if (Date.now() > this.#intendedUntil) this.#gestures.watcher.close();
      this.#intend(event);
      const hit = targetOf(event);
      const position = hit && positionUnlessMiddle(intendedTarget(hit), pointOf(event));
      setTimeout(
        () => hit?.isConnected && event.defaultPrevented && this.#recordWheel(intendedTarget(hit), position, event),
      );
    },
    touchmove: (event) => this.#intend(event),
    pointerdown: (event) => {
      const hit = targetOf(event);
      this.#isOnBar = hit !== undefined && isOnScrollbar(hit, event);
      this.#intendedUntil = 0;
      if (this.#isOnBar) this.#intend(event);
    },
    keydown: () => {
      this.#isOnBar = false;
      this.#intendedUntil = 0;
    },
    scroll: (event) => this.#scrolled(event),
  };

  #intend(event: Event): void {
    this.#intendedUntil = Date.now() + SCROLL_FOLLOWS_MS;
    // Scroll events don't leave a shadow root.
    for (const root of event.composedPath().filter((node) => node instanceof ShadowRoot && !this.#followed.has(node))) {
      this.#followed.add(root as Node);
      root.addEventListener('scroll', (inner) => this.#scrolled(inner), { capture: true, signal: this.#signal });
    }
  }

  #scrolled({ target }: Event): void {
    if (Date.now() > this.#intendedUntil && !this.#isOnBar) return this.#gestures.watcher.noteScroll();
    const element = isElement(target) ? target : document.documentElement;
    const { last, watcher } = this.#gestures;
    if (last?.step?.action === 'wheel') return;
    // One that follows another, such as a header or a drawn scrollbar, is the page's doing.
    const leader = watcher.triggers.last;
    if (leader?.kind === 'scroll' && leader.element !== element && watcher.triggers.isFresh) return;
    watcher.trigger({ kind: 'scroll', element });
    if (this.#hasLoaded(element) || (last?.element === element && last.step?.action === 'scroll')) this.record(element);
    const scroller = scrollerOf(element);
    const edge = edgeNear(scroller, scroller.scrollTop >= (this.#tops.get(element) ?? 0) && scroller.scrollTop > 0);
    this.#tops.set(element, scroller.scrollTop);
    if (edge && this.#approach?.element !== element) this.#approach = { element, edge, height: scroller.scrollHeight };
    else if (edge && this.#approach) this.#approach.edge = edge;
  }

  #hasLoaded(element: Element): boolean {
    const approach = this.#approach;
    return approach?.element === element && scrollerOf(element).scrollHeight - approach.height >= LEAST_BATCH_PX;
  }

  /** Where a list loads more at its edge, the step counts the batches: pixels would depend on the height of its rows. */
  #placeOf(element: Element, earlier: StepInput<'scroll'> | undefined): Partial<StepInput<'scroll'>> {
    const { scrollLeft, scrollTop } = scrollerOf(element);
    if (!this.#hasLoaded(element))
      return earlier?.edge ? {} : { x: Math.round(scrollLeft) || undefined, y: Math.round(scrollTop) };
    const { edge } = this.#approach!;
    this.#approach = undefined;
    return { x: undefined, y: undefined, edge, count: earlier?.edge === edge ? (earlier.count ?? 1) + 1 : undefined };
  }

  record(element: Element): void {
    const { last } = this.#gestures;
    const earlier = last?.step?.action === 'scroll' && last.element === element ? last.step : undefined;
    const place = this.#placeOf(element, earlier);
    if (last && earlier) return this.#gestures.amend(last, { ...earlier, ...place });
    if (!element.isConnected) return;
    const isUnnamed = element === document.documentElement;
    this.#gestures.begin({ kind: 'scroll', element, isUnnamed }, (target) => ({
      action: 'scroll',
      ...target,
      ...place,
    }));
  }

  /** The page handles the wheel itself: a map's zoom, a scroller of its own. */
  #recordWheel(element: Element, position: { x: number; y: number } | undefined, event: WheelEvent): void {
    const { last } = this.#gestures;
    const earlier = last?.step?.action === 'wheel' && this.#gestures.watcher.isRecent ? last.step : undefined;
    const turn = {
      x: Math.round((earlier?.x ?? 0) + event.deltaX) || undefined,
      y: Math.round((earlier?.y ?? 0) + event.deltaY) || undefined,
    };
    if (last && earlier) {
      this.#gestures.amend(last, { ...earlier, ...turn });
      return this.#gestures.watcher.touch();
    }
    // The page has had the event already, and may have changed the element's words.
    const target = this.#gestures.name(element, true);
    this.#gestures.begin({ kind: 'pointer', element, target }, () => ({
      action: 'wheel',
      ...target,
      position,
      ...turn,
      modifiers: modifiersOf(event),
    }));
  }
}
