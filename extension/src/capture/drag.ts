import type { Modifier, Point, StepInput } from '@witness/shared-schema';
import { SelectorWriter, type Target } from '../page/selectors/selector-writer.ts';
import { type LiveSnapshot, nodeOf } from '../page/snapshot/live-snapshot.ts';
import { holds, ancestry } from '../page/dom/tree.ts';
import type { Gestures } from './gestures.ts';
import { waypointsOf } from './path.ts';
import { elementAt, offsetIn, positionUnlessMiddle } from './targets.ts';

export interface Drag {
  source: Element;
  target: Target;
  /** Where the source was taken hold of; undefined for its middle. */
  position: Point | undefined;
  points: Point[];
  modifiers: Modifier[] | undefined;
  /** The page before the drag. */
  before: LiveSnapshot | undefined;
}

function hasStayed(element: Element, before: LiveSnapshot | undefined): boolean {
  const box = nodeOf(before, element)?.box;
  const { x, y, width } = element.getBoundingClientRect();
  return box !== undefined && Math.hypot(x + scrollX - box.x, y + scrollY - box.y, width - box.width) < 2;
}

/**
 * A replay measures both ends before it starts, so the drag ends on the innermost element under the pointer that the
 * drag has not moved: not on the dragged thing, nor on a row that made way for it.
 */
export function dragStep(gestures: Gestures, { source, target, position, points, modifiers, before }: Drag): StepInput {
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
  // The page's own height depends on its text, so its middle is no fixed point.
  const toPosition = ground.matches('html, body') ? offsetIn(ground, end) : positionUnlessMiddle(ground, end);
  return { action: 'drag', ...target, position, to, toPosition, path: waypointsOf(points), modifiers };
}
