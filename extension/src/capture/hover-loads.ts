// Notices that a page fetched code or data when the pointer came to a control, which may not work before that.
import { holds } from '../page/dom/tree.ts';

/** A page may wait this long to see whether the pointer stays. */
const LOADS_WITHIN_MS = 200;
const ENTRIES_KEPT = 30;

export class HoverLoads {
  #entries: { element: Element; at: number; didLoad?: boolean }[] = [];

  constructor(signal: AbortSignal) {
    // Only resource timing shows an `import()`.
    const observer = new PerformanceObserver((list) => {
      for (const { initiatorType, startTime } of list.getEntries() as PerformanceResourceTiming[]) {
        if (!/^(script|fetch|xmlhttprequest|link)$/.test(initiatorType)) continue;
        const entry = this.#entries.findLast(({ at }) => at <= startTime);
        if (entry && startTime - entry.at <= LOADS_WITHIN_MS) entry.didLoad = true;
      }
    });
    observer.observe({ type: 'resource' });
    signal.addEventListener('abort', () => observer.disconnect());
  }

  /** The pointer has entered an element. `at` is by the page's clock. */
  noteEntry(element: Element, at: number): void {
    this.#entries = [...this.#entries.slice(1 - ENTRIES_KEPT), { element, at }];
  }

  forget(): void {
    this.#entries = [];
  }

  /** A link works without what is fetched ahead for it. */
  didLoadFor(control: Element): boolean {
    const isNear = (element: Element): boolean =>
      !element.matches('html, body') && (holds(control, element) || holds(element, control));
    return !control.matches('a[href]') && this.#entries.some(({ element, didLoad }) => didLoad && isNear(element));
  }
}
