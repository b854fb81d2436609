// What the watcher knows of the gesture whose effects it is watching.
import type { GestureKind } from '@witness/shared-schema/claims';
import type { Point } from '@witness/shared-schema';

/** The gesture whose effects are being watched. */
export interface Gesture {
  id: number;
  kind: GestureKind;
  key?: string;
  target?: Element;
  /** The target's selector from before the gesture. */
  selector?: string;
  isDrag?: boolean;
  /** Where the person pointed and where a replay will, in the page's coordinates. */
  points?: Point[];
  /** Where the page's script put the focus in answer. */
  focused?: Element | null;
}

/** When the watched gesture last had input and effects. Times are in ms since 1970. */
export interface GestureTiming {
  gesture: Gesture;
  /** The person's last input. */
  inputAt: number;
  /** The gesture's last effect, or that input. */
  changedAt: number;
}

/** The page has finished responding when nothing has changed for this long. */
export const QUIET_MS = 60;
/** What happens this soon after an input is probably the input's doing. */
export const PROMPT_MS = 300;
