// Builds the `drag` step: where a drag starts, where it ends, and the path between.
import type { Modifier, Point, StepInput } from '@witness/shared-schema';
import { SelectorWriter, type Target } from '../page/selectors/selector-writer.ts';
import { type LiveSnapshot, nodeOf } from '../page/snapshot/live-snapshot.ts';
import { holds, ancestry } from '../page/dom/tree.ts';
import type { Gestures } from './gestures.ts';
import { waypointsOf } from './path.ts';
import { distance, elementAt, middleOf, positionUnlessMiddle } from './targets.ts';

export interface Drag {
  source: Element;
  target: Target;
  /** Where the source was taken hold of; undefined for its middle. */
  position: Point | undefined;
  points: Point[];
  modifiers: Modifier[] | undefined;
  /** The page before the drag. */
  before: LiveSnapshot | undefined;
  /** The browser's own drag and drop, in which only the element under the pointer matters. */
  isNativeDrag: boolean;
}

/** Closer than this to an element's middle is the middle: a driving program rounds it to two decimals. */
const MIDDLE_PX = 0.02;
/** An editor may begin a shape at the first move past a threshold, which is at most this far from the press. */
const THRESHOLD_PX = 10;

const exactly = (pixels: number): number => Number(pixels.toFixed(3));

/** A drag's end within an element. It is not rounded to pixels, as the element may stand between two. */
export function exactPosition(element: Element, point: Point): Point | undefined {
  // The page's own height depends on its text, so its middle is no fixed point.
  if (distance(middleOf(element), point) < MIDDLE_PX && !element.matches('html, body')) return undefined;
  const { left, top } = element.getBoundingClientRect();
  return { x: exactly(point.x - left), y: exactly(point.y - top) };
}

/** The corners of the path; in an SVG drawing, first each move up to the one that passes the threshold. */
function pathOf(source: Element, points: Point[]): Point[] | undefined {
  const start = points[0]!;
  const past = 'ownerSVGElement' in source ? points.findIndex((point) => distance(start, point) > THRESHOLD_PX) : 0;
  if (past <= 0) return waypointsOf(points);
  const firstMoves = points
    .slice(1, past + 1)
    .map(({ x, y }) => ({ x: exactly(x - start.x), y: exactly(y - start.y) }));
  const { x, y } = firstMoves.at(-1)!;
  const corners = waypointsOf(points.slice(past)) ?? [];
  return [...firstMoves, ...corners.map((corner) => ({ x: exactly(x + corner.x), y: exactly(y + corner.y) }))];
}

function hasStayed(element: Element, before: LiveSnapshot | undefined): boolean {
  const box = nodeOf(before, element)?.box;
  const { x, y, width } = element.getBoundingClientRect();
  return box !== undefined && Math.hypot(x + scrollX - box.x, y + scrollY - box.y, width - box.width) < 0.5;
}

/**
 * A replay measures both ends before it starts, so the drag ends on the innermost element under the pointer that the
 * drag has not moved: not on the dragged thing, nor on a row that made way for it.
 */
export function dragStep(gestures: Gestures, drag: Drag): StepInput {
  const { source, target, position, points, modifiers, before, isNativeDrag } = drag;
  const end = points.at(-1)!;
  const { unstable } = gestures.watcher.writer.selectors(gestures.watcher.latest);
  // Words that the drag has moved can't name a place beforehand.
  const selectors = new SelectorWriter({
    ...unstable,
    text: (text, element) => !hasStayed(element, before) || (unstable.text?.(text, element) ?? false),
  });
  const stack = [elementAt(end), ...document.elementsFromPoint(end.x, end.y)].flatMap((element) => element ?? []);
  const under = stack.find(
    (element) => nodeOf(before, element) && (element === source ? hasStayed(source, before) : !holds(source, element)),
  );
  const ground =
    ancestry(under ?? null).find((element) => {
      if (!hasStayed(element, before)) return false;
      return element === source || selectors.isStable(element);
    }) ?? document.documentElement;
  const to = ground === source ? target.selector : selectors.best(ground).selector;
  const toPosition =
    isNativeDrag && !ground.matches('html, body') ? positionUnlessMiddle(ground, end) : exactPosition(ground, end);
  return { action: 'drag', ...target, position, to, toPosition, path: pathOf(source, points), modifiers };
}
