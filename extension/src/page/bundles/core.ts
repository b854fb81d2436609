// What the runner puts in every frame before the page's own scripts. Keep it small: each navigation parses it.
export { finiteAnimations } from '../activity/animations.ts';
export { trackActivity } from '../activity/track.ts';
export { canvasFingerprint, fingerprintDistance } from '../read/canvas.ts';
export { checkedOf, isDisabled, valueOf } from '../read/state.ts';
export { readStyle } from '../read/style.ts';
export { visibleText } from '../read/text.ts';
export { concealmentOf, isOnScreen, isShown } from '../read/visibility.ts';
