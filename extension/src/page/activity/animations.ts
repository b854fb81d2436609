// Lists the running transitions and animations that are going to end.

/** A finite animation that lasts longer than this is decoration, such as a slow zoom or a countdown bar. */
const LONGEST_AWAITED_MS = 5000;

/** The transitions and animations that are going to end, in the document and in the given shadow roots. */
export function finiteAnimations(shadowRoots: Iterable<ShadowRoot> = []): Animation[] {
  return [document, ...shadowRoots]
    .flatMap((root) => root.getAnimations())
    .filter(({ playState, effect, timeline }) => {
      const endTime = effect?.getComputedTiming().endTime;
      const isTimed = timeline === document.timeline && typeof endTime === 'number';
      return playState === 'running' && isTimed && endTime <= LONGEST_AWAITED_MS;
    });
}
