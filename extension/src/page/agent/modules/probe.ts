// What `probe` asks of a page. What a gesture visibly changes is told by the `observer` module, not by this one.
import { visibleText } from '../../dom/text.ts';
import { now, pause } from '../clock.ts';
import { type Control, fillsOfPage, listControls, usableControls } from '../inspect/control-plans.ts';
import { describeMarkupChanges, type MarkupChange } from '../inspect/markup-changes.ts';
import { loadLazyImages, pageTraits, state as stateOfPage } from '../inspect/page-traits.ts';
import { reachOf } from '../inspect/reach.ts';
import { noSideEffects, type SideEffects, watchSideEffects } from '../inspect/side-effects.ts';
import type { PageState } from '../page-state.ts';

interface GestureOutcome extends Pick<SideEffects, 'used' | 'held'> {
  markup: MarkupChange[];
  /** The controls that the gesture brought onto the page. */
  revealed: Control[];
}

/** How long a router may take to draw the page of its new address, on a busy machine. */
const ROUTER_PATIENCE_MS = 2000;
const ROUTER_POLL_MS = 50;

const pageText = (): string => visibleText(document.body);

export function install(state: PageState) {
  let gesture: { at: number; path: string; text: string; sideEffects: SideEffects } | undefined;
  let noted = new Set<Element>();
  const noteControls = (): void => void (noted = new Set(usableControls()));
  const newControls = (most: number): Control[] => listControls(most, noted).controls;
  return {
    loadLazyImages,
    pageTraits,
    state: stateOfPage,
    noteControls,
    newControls,
    reachOf,
    fillsOfPage,
    listControls,
    pageText,
    beginGesture(holdsWrites: boolean): void {
      noteControls();
      const sideEffects = gesture?.sideEffects ?? watchSideEffects(holdsWrites);
      gesture = {
        at: now(),
        path: location.pathname,
        text: pageText(),
        sideEffects: Object.assign(sideEffects, noSideEffects()),
      };
    },
    /** A router changes the address first, and may then draw in slices that no timer announces. */
    async waitForRoute(): Promise<void> {
      const until = now() + ROUTER_PATIENCE_MS;
      while (gesture && gesture.path !== location.pathname && gesture.text === pageText() && now() < until)
        await pause(ROUTER_POLL_MS);
    },
    waitForTimers: async (): Promise<void> => void (await gesture?.sideEffects.timers),
    /** Undefined if the gesture has loaded another document. */
    finishGesture(mostControls: number): GestureOutcome | undefined {
      if (!gesture) return undefined;
      const { at, sideEffects } = gesture;
      const markup = describeMarkupChanges(state.attributeChanges(at));
      return {
        used: sideEffects.used,
        held: sideEffects.held,
        markup,
        revealed: newControls(mostControls),
      };
    },
  };
}
