// Writes the outline of each settled state that shows something which this document has not shown before.
import { ownTextOf, type SnapshotNode } from '@witness/shared-schema/evidence';
import { formatOutline, type Line, type Outline } from '@witness/shared-schema/views';
import type { Gesture } from '../attribution/gesture.ts';
import type { LiveSnapshot } from '../snapshot/live-snapshot.ts';
import { outlinePage } from '../snapshot/outline-page.ts';
import type { WatcherState } from './mutation-batches.ts';

/** The page after one gesture. A later report replaces it. */
export interface ViewReport {
  gesture: number;
  outline: string[];
}

/** The same for elements that differ only in their place or their numbers. */
const kindOf = (node: SnapshotNode): string =>
  [node.tag, node.attributes.class, node.name, node.styles['background-color'], node.styles.color, ownTextOf(node)]
    .join()
    .replace(/\d+(?!\d*[,)])/g, '');

/** Makes the lines of elements that have gone optional. Gives whether anything has gone. */
function excuseGone(line: Line, snapshot: LiveSnapshot): boolean {
  if (line.node === undefined) return false;
  const node = snapshot.nodes[line.node];
  if (node) return !node.isUnread && line.children.map((child) => excuseGone(child, snapshot)).includes(true);
  line.node = undefined;
  if (!line.flags.includes('optional')) line.flags.push('optional');
  return true;
}

export class ViewWriter {
  readonly #watcher: WatcherState;
  readonly #report: (report: ViewReport) => void;
  /** The kinds of element that earlier gestures' views have had. */
  readonly #known = new Set<string>();
  /** Elements that a script has changed under the pointer, whose way a replay doesn't follow. */
  readonly #hovered = new WeakSet<Element>();
  #latest: { gesture: Gesture; outline: Outline; kinds: Set<string> } | undefined;

  constructor(watcher: WatcherState, report: (report: ViewReport) => void) {
    this.#watcher = watcher;
    this.#report = report;
  }

  /** Call it with each snapshot, while the page is still so. `isEffect`: the gesture has changed the page since the last. */
  note(snapshot: LiveSnapshot, gesture: Gesture, isEffect: boolean, isByTimer: boolean): void {
    if (this.#latest && this.#latest.gesture !== gesture) {
      for (const kind of this.#latest.kinds) this.#known.add(kind);
      this.#latest = undefined;
    }
    const latest = this.#latest;
    const kinds = new Set(isEffect ? Object.values(snapshot.nodes).map(kindOf) : []);
    const hasOthersThan = (earlier: Set<string>): boolean => [...kinds].some((kind) => !earlier.has(kind));
    // When a timer has only taken something away, such as a toast, the outline that has it is the better one.
    const mayKeep = latest && (!isEffect || (isByTimer && !hasOthersThan(latest.kinds)));
    const hasLost = mayKeep && excuseGone(latest.outline.root, snapshot);
    if (!hasLost) {
      if (!isEffect || (!latest && !hasOthersThan(this.#known))) return;
      const outline = this.#outline(snapshot, gesture);
      this.#latest = outline && { gesture, outline, kinds };
    }
    if (this.#latest) this.#report({ gesture: gesture.id, outline: formatOutline(this.#latest.outline) });
  }

  #outline(snapshot: LiveSnapshot, { kind }: Gesture): Outline | undefined {
    const { writer, triggers } = this.#watcher;
    for (const [element, { trigger }] of writer.attribution.elementChanges)
      if (trigger?.kind === 'hover') this.#hovered.add(element);
    const isIncidental = (element: Element): boolean =>
      this.#hovered.has(element) ||
      writer.transient.has(element) ||
      triggers.openedBy.has(element) ||
      writer.attribution.isSelfUpdating(element);
    return outlinePage(snapshot, writer.circumstances(), {
      isVolatile: writer.context.holdsSecret,
      isLeftOut: (node) => kind !== 'hover' && node.isHoverOnly,
      isPassing: (node) => isIncidental(snapshot.elements.get(node.id)!),
      isNew: (node) => !this.#known.has(kindOf(node)),
    });
  }
}
