import type { Gesture } from '../checks/scene.ts';

/** Where the watched gesture stands. Times are in ms since 1970. */
export interface GestureTiming {
  gesture: Gesture;
  /** The person's last input. */
  inputAt: number;
  /** The gesture's last effect, or that input. */
  changedAt: number;
}

/** The page has had its say when it has been quiet this long. */
export const QUIET_MS = 60;
/** What happens this soon after an input is probably the input's doing. */
export const PROMPT_MS = 300;
