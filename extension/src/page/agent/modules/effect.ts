// Takes the snapshots that `expect_effect` compares, without what changes by itself.
import { finiteAnimations } from '../../activity/animations.ts';
import { ancestry } from '../../dom/tree.ts';
import { plainSnapshot } from '../../snapshot/live-snapshot.ts';
import { scanAtOnce } from '../../snapshot/scan.ts';
import { markHoverAndFocusStyles } from '../../snapshot/unstable-styles.ts';
import { nextFrame, pause } from '../clock.ts';
import type { PageState } from '../page-state.ts';

export interface EffectReading {
  /** As JSON, which crosses to the runner many times faster than an object. */
  snapshot: string;
  /** Something was left out, and may move what is beside it. */
  hasSelfUpdating: boolean;
  /** Halfway through a transition, a look that is on its way back would pass for a change. */
  isInTransition: boolean;
  /** Undefined on a page that the gesture loaded. */
  lastChanges?: ReturnType<PageState['lastChanges']>;
}

export function install(state: PageState) {
  /** `since`, in ms since 1970: what has been animating or rewriting itself since before then is left out. */
  function read(root: Element, { since, countsHover }: { since: number; countsHover: boolean }): EffectReading {
    const pageTime = since - performance.timeOrigin;
    const spinning = document
      .getAnimations()
      .filter(
        ({ effect, startTime }) => effect?.getComputedTiming().endTime === Infinity && Number(startTime) < pageTime,
      )
      .map(({ effect }) => (effect as KeyframeEffect).target);
    let hasSelfUpdating = false;
    const isIgnored = (element: Element): boolean => {
      const isTicking = state.isSelfUpdating(element, pageTime) && !element.matches('html, body');
      hasSelfUpdating ||= isTicking || spinning.includes(element);
      return isTicking || spinning.includes(element);
    };
    const snapshot = scanAtOnce({ root, mustRead: 'all', isIgnored });
    if (ancestry(root).some(isIgnored)) snapshot.root = undefined;
    if (!countsHover) markHoverAndFocusStyles(snapshot);
    const isInTransition = finiteAnimations().some((animation) => 'transitionProperty' in animation);
    const lastChanges = pageTime > 0 ? state.lastChanges(pageTime) : undefined;
    return { lastChanges, snapshot: JSON.stringify(plainSnapshot(snapshot)), hasSelfUpdating, isInTransition };
  }

  return {
    readAfterGesture: read,
    /** Waits until the page's clocks have ticked once, which shows what they rewrite. */
    async readBeforeGesture(root: Element, countsHover: boolean): Promise<EffectReading & { since: number }> {
      await pause(state.firstTicksIn()).then(nextFrame);
      const since = performance.timeOrigin + performance.now();
      return { ...read(root, { since, countsHover }), since };
    },
  };
}
