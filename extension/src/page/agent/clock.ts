// Timers for the agent's own waits.
// Taken before the page's scripts run and before they are tracked, so that our own waits never count as its work.
const { setTimeout: later, requestAnimationFrame: onFrame } = window;

export const now = performance.now.bind(performance);

/** A tab in the background may draw no frames. */
const LONGEST_FRAME_MS = 100;

export const pause = (ms: number): Promise<void> => new Promise((resolve) => void later(resolve, ms));

export const nextFrame = (): Promise<void> =>
  new Promise((resolve) => {
    onFrame(() => later(resolve));
    later(resolve, LONGEST_FRAME_MS);
  });
