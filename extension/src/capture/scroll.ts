// Records scrolling and the mouse wheel.
import type { Target } from '../page/selectors/selector-writer.ts';
import { isElement } from '../page/dom/tree.ts';
import type { Gestures } from './gestures.ts';
import type { Listeners } from './listeners.ts';
import { isOnScrollbar } from './pointer.ts';
import { intendedTarget, modifiersOf, pointOf, positionUnlessMiddle, targetOf } from './targets.ts';

/** A scroll this long after the wheel turned is the page's own. Momentum keeps sending wheel events. */
const SCROLL_FOLLOWS_MS = 700;

/** Records scrolling only where it changes what the page holds, as in a virtual list; a replay scrolls to its targets by itself. */
export class Scrolls {
  readonly #gestures: Gestures;
  #intendedUntil = 0;
  #isOnBar = false;
  readonly #followed = new WeakSet<Node>();
  readonly #signal: AbortSignal;

  constructor(gestures: Gestures, signal: AbortSignal) {
    this.#gestures = gestures;
    this.#signal = signal;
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
    if (last?.element === element && last.step?.action === 'scroll') this.record(element);
  }

  record(element: Element): void {
    const scroller = element === document.documentElement ? (document.scrollingElement ?? element) : element;
    const place = { x: Math.round(scroller.scrollLeft) || undefined, y: Math.round(scroller.scrollTop) };
    const { last } = this.#gestures;
    if (last?.step?.action === 'scroll' && last.element === element)
      return this.#gestures.amend(last, { ...last.step, ...place });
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
    this.#gestures.begin({ kind: 'pointer', element }, (target) => ({
      action: 'wheel',
      ...(target as Target),
      position,
      ...turn,
      modifiers: modifiersOf(event),
    }));
  }
}
