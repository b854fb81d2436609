// A snapshot of words and boxes alone. It is many times quicker than a whole one, and is all that finding text or a list needs.
import { type Reading, type SnapshotNode, SnapshotText } from '@witness/shared-schema/evidence';
import { breaksText, builtInText } from '../dom/text.ts';
import { isElement, isText, renderedChildren } from '../dom/tree.ts';
import { unreadable, type Visibility, visibilityOf, visibilityWithin } from '../dom/visibility.ts';
import { idOf } from './live-snapshot.ts';
import { emptySnapshot, UNREAD } from './empty-snapshot.ts';

/** `scope` is the root's node; absent if it is hidden. */
export function readTexts(root: Element): Reading & { scope: SnapshotNode | undefined } {
  const snapshot = emptySnapshot();
  function visit(element: Element, visibility: Visibility, parent?: number): SnapshotNode | undefined {
    if (visibility.hiddenWithContent) return undefined;
    const [id, builtIn, isReadable] = [idOf(element), builtInText(element), !unreadable(element, visibility)];
    const parts = [...(builtIn === undefined ? renderedChildren(element) : [])].flatMap(
      (child): SnapshotNode['parts'] => {
        if (isText(child)) return isReadable ? [child.data] : [];
        return isElement(child) && visit(child, visibilityWithin(child, visibility.inside), id) ? [idOf(child)] : [];
      },
    );
    if (builtIn && isReadable) parts.push(builtIn);
    const { x, y, width, height } = visibility.rect;
    const kind = {
      tag: element.localName,
      role: element.getAttribute('role') ?? undefined,
      attributes: { class: element.getAttribute('class') ?? '' },
    };
    const text = { parts, breaksText: breaksText(element, visibility.style.display), isUnread: undefined };
    return (snapshot.nodes[id] = { ...UNREAD, id, parent, ...kind, ...text, box: { x, y, width, height } });
  }
  const scope = visit(root, visibilityOf(root));
  return { snapshot, text: new SnapshotText(snapshot), scope };
}
