// Decides whether a finger's press was a tap, a long press, a swipe, or the browser's own scrolling.
import type { Point, StepInput } from '@witness/shared-schema';
import type { Gestures, RecordedGesture } from './gestures.ts';
import type { Listeners } from './listeners.ts';
import { waypointsOf } from './path.ts';
import { distance, pointOf, positionUnlessMiddle } from './targets.ts';

/** A finger slips this far in a tap; it is also where Chromium begins to scroll. */
const TAP_SLIP_PX = 15;
/** Pages and browsers take a longer rest for a long press. */
const LONG_PRESS_MS = 450;
/** The limit of a step's `hold` and `ms`. */
const LONGEST_TOUCH_MS = 10_000;

interface Stroke {
  gesture: RecordedGesture;
  points: Point[];
  position: Point | undefined;
  downAt: number;
  movedAt?: number;
  /** The browser has taken it for scrolling. Touch events go on even so, and a page may read a swipe from them. */
  isTaken?: boolean;
}

export class Touches {
  readonly #gestures: Gestures;
  #stroke: Stroke | undefined;

  constructor(gestures: Gestures) {
    this.#gestures = gestures;
  }

  readonly listeners: Listeners = {
    pointermove: (event) => event.pointerType === 'touch' && this.#move(pointOf(event), event),
    touchmove: (event) => this.#move({ x: event.touches[0]!.clientX, y: event.touches[0]!.clientY }, event),
    pointercancel: () => this.#stroke && (this.#stroke.isTaken = true),
    pointerup: (event) => this.#end(event),
    touchend: (event) => this.#end(event),
    touchcancel: (event) => this.#end(event),
    scroll: () => this.#stroke?.isTaken && this.#finish(undefined),
  };

  /** The press has been reported as a tap. */
  begin(gesture: RecordedGesture, event: PointerEvent): void {
    const point = pointOf(event);
    const position = positionUnlessMiddle(gesture.element!, point);
    this.#stroke = { gesture, points: [point], position, downAt: event.timeStamp };
  }

  #move(point: Point, { timeStamp }: Event): void {
    const stroke = this.#stroke;
    if (!stroke) return;
    stroke.points.push(point);
    if (distance(point, stroke.points[0]!) > TAP_SLIP_PX) stroke.movedAt ??= timeStamp;
    this.#gestures.watcher.touch(true);
  }

  #end({ timeStamp }: Event): void {
    if (!this.#stroke) return;
    const { gesture, points, position, downAt, movedAt } = this.#stroke;
    const duration = (ms: number): number => Math.min(Math.round(ms), LONGEST_TOUCH_MS);
    const rest = (movedAt ?? timeStamp) - downAt;
    const hold = rest > LONG_PRESS_MS ? duration(rest) : undefined;
    if (movedAt === undefined) return this.#finish({ ...(gesture.step as StepInput<'tap'>), hold });
    const [start, end] = [points[0]!, points.at(-1)!];
    const [x, y] = [end.x - start.x, end.y - start.y].map((pixels) => Math.round(pixels) || undefined);
    const ms = duration(timeStamp - (hold ? movedAt : downAt));
    this.#gestures.watcher.current.gesture.isDrag = true;
    this.#finish({ action: 'swipe', ...gesture.target!, position, x, y, path: waypointsOf(points), ms, hold });
  }

  #finish(step: StepInput | undefined): void {
    this.#gestures.amend(this.#stroke!.gesture, step);
    this.#stroke = undefined;
    this.#gestures.watcher.touch();
  }
}
