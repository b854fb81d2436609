// What `probe` asks of a page. What a gesture visibly changes is told by the `observer` module, not by this one.
import { visibleText } from '../../dom/text.ts';
import { now } from '../clock.ts';
import { type Control, fillsOfPage, listControls, usableControls } from '../inspect/control-plans.ts';
import { describeMarkupChanges, type MarkupChange } from '../inspect/markup-changes.ts';
import { loadLazyImages, pageTraits } from '../inspect/page-traits.ts';
import { reachOf } from '../inspect/reach.ts';
import { type SideEffects, watchSideEffects } from '../inspect/side-effects.ts';
import type { PageState } from '../page-state.ts';

interface GestureOutcome extends Pick<SideEffects, 'used' | 'held'> {
  markup: MarkupChange[];
  /** The controls that the gesture brought onto the page. */
  revealed: Control[];
}

export function install(state: PageState) {
  let gesture: { at: number; controls: Set<Element>; sideEffects: SideEffects } | undefined;
  return {
    loadLazyImages,
    pageTraits,
    reachOf,
    fillsOfPage,
    listControls,
    pageText: (): string => visibleText(document.body),
    beginGesture(holdsWrites: boolean): void {
      gesture = { at: now(), controls: new Set(usableControls()), sideEffects: watchSideEffects(holdsWrites) };
    },
    waitForTimers: async (): Promise<void> => void (await gesture?.sideEffects.timers),
    /** Undefined if the gesture has loaded another document. */
    finishGesture(mostControls: number): GestureOutcome | undefined {
      if (!gesture) return undefined;
      const { at, controls, sideEffects } = gesture;
      const markup = describeMarkupChanges(state.attributeChanges(at));
      return {
        used: sideEffects.used,
        held: sideEffects.held,
        markup,
        revealed: listControls(mostControls, controls).controls,
      };
    },
  };
}
