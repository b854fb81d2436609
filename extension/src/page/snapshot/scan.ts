// Walks the page's visible elements and builds a snapshot of them.
import { emptySnapshot, UNREAD } from './empty-snapshot.ts';
import { isSecretField } from '../dom/secret-fields.ts';
import type { NodeId, SnapshotNode } from '@witness/shared-schema/evidence';
import { builtInText } from '../dom/text.ts';
import { isElement, isText, renderedChildren } from '../dom/tree.ts';
import { hasVisibleBox, unreadable, type Visibility, visibilityOf, visibilityWithin } from '../dom/visibility.ts';
import { idOf, type LiveSnapshot } from './live-snapshot.ts';
import { readNode } from './read-node.ts';

export interface ScanOptions {
  /** Default: the whole page. */
  root?: Element;
  /** Read these whatever the page's size, such as what was touched or changed. Their ancestors must be among them. */
  mustRead: Set<Element> | 'all';
  /** Whether to leave the element out, with all that is in it. */
  isIgnored?(element: Element): boolean;
  /** Whether to mask the field's value. Default: a password field's. */
  isSecret?(field: Element): boolean;
}

/** Reading an element takes about 0.05 ms. Past this many, only what is near the screen or has changed is read. */
const LARGE_PAGE = 1500;
const MOST_CHILDREN_READ = 60;
const MOST_READ = 2000;
const SCREEN_MARGIN_PX = 200;

export const isLargePage = (): boolean => document.getElementsByTagName('*').length > LARGE_PAGE;

/** It yields after each element, so that its caller can let input through. */
export function* scan(options: ScanOptions): Generator<void, LiveSnapshot> {
  const { root = document.documentElement, mustRead, isIgnored, isSecret = isSecretField } = options;
  const snapshot: LiveSnapshot = { ...emptySnapshot(), url: location.href, title: document.title };
  const isLarge = isLargePage();
  const { innerWidth, innerHeight, scrollX, scrollY } = window;
  const isNearScreen = ({ top, bottom, left, right }: DOMRect, margin: number): boolean =>
    bottom >= -margin && top <= innerHeight + margin && right >= -margin && left <= innerWidth + margin;
  let read = 0;

  function add(element: Element, node: SnapshotNode): void {
    snapshot.nodes[node.id] = node;
    snapshot.elements.set(node.id, element);
  }

  function isWorthReading(child: Element, siblingsRead: number): boolean {
    if (mustRead === 'all' || (read < MOST_READ * 2 && mustRead.has(child))) return true;
    if (read >= MOST_READ) return false;
    return (
      !isLarge || (siblingsRead < MOST_CHILDREN_READ && isNearScreen(child.getBoundingClientRect(), SCREEN_MARGIN_PX))
    );
  }

  /** Gives whether the element is visible. */
  function* visit(element: Element, visibility: Visibility, parent?: NodeId): Generator<void, boolean> {
    if (element.shadowRoot) snapshot.shadowRoots.push(element.shadowRoot);
    if (visibility.hiddenWithContent) return false;
    read++;
    const id = idOf(element);
    const isReadable = !unreadable(element, visibility);
    const builtIn = builtInText(element);
    const parts: SnapshotNode['parts'] = builtIn && isReadable ? [builtIn] : [];
    let childrenRead = 0;
    for (const child of builtIn === undefined ? [...renderedChildren(element)] : []) {
      if (isText(child) && isReadable) parts.push(child.data);
      if (!isElement(child) || isIgnored?.(child)) continue;
      if (isWorthReading(child, childrenRead)) {
        yield;
        if (!child.isConnected || !(yield* visit(child, visibilityWithin(child, visibility.inside), id))) continue;
        childrenRead++;
      } else {
        snapshot.isSampled = true;
        add(child, { ...UNREAD, id: idOf(child), tag: child.localName, parent: id });
        if (snapshot.elements.size % 64 === 0) yield;
      }
      parts.push(idOf(child));
    }
    const hasContent = parts.some((part) => typeof part !== 'string' || part.trim() !== '');
    // A line break has no area, and yet it parts words.
    const isVisible = hasContent || hasVisibleBox(element, visibility) || element.matches('br, :root');
    // It may have been removed while its children were read.
    if (!isVisible || !element.isConnected) return false;
    const { rect } = visibility;
    const box = { x: rect.x + scrollX, y: rect.y + scrollY, width: rect.width, height: rect.height };
    add(element, {
      id,
      parent,
      parts,
      box,
      isOnScreen: isNearScreen(rect, -1),
      ...readNode(element, visibility, isSecret),
    });
    return true;
  }

  if (root && (yield* visit(root, visibilityOf(root)))) snapshot.root = idOf(root);
  return snapshot;
}

export function scanAtOnce(options: ScanOptions): LiveSnapshot {
  const reading = scan(options);
  for (let step = reading.next(); ; step = reading.next()) if (step.done) return step.value;
}
