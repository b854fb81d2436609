// Reads a page as its running transitions will leave it.
import { finiteAnimations } from '../activity/animations.ts';

/** At its very end an animation would finish, and the page would hear of it. */
const SHORT_OF_END_MS = 0.01;
/** A transition of an inherited property sets off others further down. */
const ROUNDS = 3;

/**
 * Runs `read` with every finite animation at its end, then puts them back. No frame is drawn between, so neither the
 * person nor the page notices. It lets a gesture have its checks when the next one comes during its transitions.
 */
export function atAnimationsEnd<Result>(
  shadowRoots: ShadowRoot[],
  unfinished: Set<Element>,
  read: () => Result,
): Result {
  const times = new Map<Animation, Pick<Animation, 'startTime' | 'currentTime'>>();
  for (let round = 0; round < ROUNDS; round++) {
    const fresh = finiteAnimations(shadowRoots).filter(
      (animation) => !times.has(animation) && animation.playbackRate > 0,
    );
    if (fresh.length === 0) break;
    for (const animation of fresh) {
      const { startTime, currentTime, effect } = animation;
      times.set(animation, { startTime, currentTime });
      animation.currentTime = Number(effect?.getComputedTiming().endTime) - SHORT_OF_END_MS;
      const { target } = effect as KeyframeEffect;
      if (target) unfinished.add(target);
    }
  }
  try {
    return read();
  } finally {
    for (const [animation, { startTime, currentTime }] of times) {
      if (animation.playState === 'idle') continue;
      if (startTime === null) animation.currentTime = currentTime;
      else animation.startTime = startTime;
    }
  }
}
