// Tells when a page begins a smooth scroll. The first `scroll` event may come several frames later.
import { intercept } from '../activity/intercept.ts';
import { isElement } from '../dom/tree.ts';

export function followSmoothScrolls(onBegin: () => void): void {
  function note(proceed: (...args: unknown[]) => unknown, args: unknown[], self: unknown): unknown {
    const { behavior = 'auto' } = (args[0] ?? {}) as ScrollOptions;
    const panes = [document.documentElement, self].filter(isElement);
    const isStyled = (): boolean => panes.some((pane) => getComputedStyle(pane).scrollBehavior === 'smooth');
    if (behavior === 'smooth' || (behavior === 'auto' && isStyled())) onBegin();
    return proceed(...args);
  }
  for (const name of ['scroll', 'scrollTo', 'scrollBy'] as const) {
    intercept(window, name, note);
    intercept(Element.prototype, name, note);
  }
  intercept(Element.prototype, 'scrollIntoView', note);
}
