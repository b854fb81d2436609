import { canvasFingerprint } from '../dom/canvas.ts';
import { checkedOf, valueOf } from '../dom/state.ts';
import { breaksText, builtInText } from '../dom/text.ts';
import { focusedElement, isElement, isTag, isText, renderedChildren } from '../dom/tree.ts';
import { hasVisibleBox, pageClips, visibilityWithin, type Clips, unreadable } from '../dom/visibility.ts';
import { isShownByHover } from '../dom/rules/interaction.ts';
import { readLayout } from './layout.ts';
import { type Pseudo, PSEUDO_ELEMENTS, readPlace, readPseudoStyles, readStyles, type Styles } from './styles.ts';

/** What a person perceives of one element that is shown. */
export interface Look {
  parent: Element | undefined;
  /** Its readable text and its shown children, in order. */
  parts: (string | Element)[];
  breaksText: boolean;
  /** In the page's coordinates, not the viewport's. */
  box: { x: number; y: number; width: number; height: number };
  isOnScreen: boolean;
  isPositioned: boolean;
  /** Shown only because the pointer is near. */
  isHoverOnly: boolean;
  styles: Styles;
  layout: Styles;
  pseudo: Partial<Record<Pseudo, Styles>>;
  /** Its value, tick and the like, by the name of the state. */
  states: Record<string, string>;
  /** Passed over on a large page: nothing is known of it, or of what is in it. */
  isUnread?: true;
}

export interface Snapshot {
  looks: Map<Element, Look>;
  shadowRoots: ShadowRoot[];
  url: string;
  title: string;
  focused: Element | null;
  /** When reading began, in ms since 1970. */
  takenAt: number;
  /** Whether parts of the page were passed over. */
  isSampled: boolean;
  /** Elements that were read as their running animations will leave them. */
  unfinished: Set<Element>;
}

export interface ScanOptions {
  /** Read these whatever the page's size: what was touched or changed, and their ancestors. */
  mustRead: Set<Element>;
  isForeign(element: Element): boolean;
}

/** Reading an element takes about 0.05 ms. Past this many, only what is near the screen or has changed is read. */
const LARGE_PAGE = 1500;
const MOST_CHILDREN_READ = 60;
const MOST_READ = 2000;
const SCREEN_MARGIN_PX = 200;
const LARGEST_KNOB_PX = 48;
const STATE_ATTRIBUTES = [
  'aria-selected',
  'aria-pressed',
  'aria-expanded',
  'aria-invalid',
  'aria-valuenow',
  'src',
  'type',
  'href',
];

function statesOf(element: Element): Record<string, string> {
  const states: Record<string, string> = {};
  const checked =
    isTag(element, 'label') && element.control?.checkVisibility({ opacityProperty: true })
      ? undefined
      : checkedOf(element);
  const value = element.matches('[type=checkbox], [type=radio], [type=submit], [type=button], [type=file]')
    ? undefined
    : valueOf(element);
  if (checked !== undefined) states.checked = String(checked);
  if (value !== undefined) states.value = value;
  if (element.matches(':disabled, [aria-disabled=true]')) states.disabled = 'true';
  if (isTag(element, 'canvas')) states.canvas = canvasFingerprint(element) ?? '';
  for (const name of element.getAttributeNames()) {
    if (STATE_ATTRIBUTES.includes(name)) states[name] = element.getAttribute(name) ?? '';
  }
  return states;
}

const UNREAD: Omit<Look, 'parent'> = {
  parts: [],
  breaksText: true,
  box: { x: 0, y: 0, width: 0, height: 0 },
  isOnScreen: false,
  isPositioned: false,
  isHoverOnly: false,
  styles: {},
  layout: {},
  pseudo: {},
  states: {},
  isUnread: true,
};

export function emptySnapshot(): Snapshot {
  return {
    looks: new Map(),
    shadowRoots: [],
    url: '',
    title: '',
    focused: focusedElement(),
    takenAt: Date.now(),
    isSampled: false,
    unfinished: new Set(),
  };
}

export const isLargePage = (): boolean => document.getElementsByTagName('*').length > LARGE_PAGE;

/** Reads the page. It yields after each element, so that its caller can let input through. */
export function* scan({ mustRead, isForeign }: ScanOptions): Generator<void, Snapshot> {
  const looks = new Map<Element, Look>();
  const snapshot: Snapshot = { ...emptySnapshot(), looks, url: location.href, title: document.title };
  const isLarge = isLargePage();
  const { innerWidth, innerHeight, scrollX, scrollY } = window;
  const isNearScreen = ({ top, bottom, left, right }: DOMRect, margin: number): boolean =>
    bottom >= -margin && top <= innerHeight + margin && right >= -margin && left <= innerWidth + margin;
  let read = 0;

  function* visit(element: Element, parent: Element | undefined, around: Clips): Generator<void, boolean> {
    yield;
    if (!element.isConnected) return false;
    const visibility = visibilityWithin(element, around);
    if (element.shadowRoot) snapshot.shadowRoots.push(element.shadowRoot);
    if (visibility.hiddenWithContent) return false;
    read++;
    const isReadable = !unreadable(element, visibility);
    const builtIn = builtInText(element);
    const parts: Look['parts'] = builtIn && isReadable ? [builtIn] : [];
    let childrenRead = 0;
    for (const child of builtIn === undefined ? [...renderedChildren(element)] : []) {
      if (isText(child) && isReadable) parts.push(child.data);
      if (!isElement(child) || isForeign(child)) continue;
      const isWorthReading = (): boolean =>
        childrenRead < MOST_CHILDREN_READ && isNearScreen(child.getBoundingClientRect(), SCREEN_MARGIN_PX);
      if (read < MOST_READ * 2 && (mustRead.has(child) || (read < MOST_READ && (!isLarge || isWorthReading())))) {
        if (!(yield* visit(child, element, visibility.inside))) continue;
        childrenRead++;
      } else {
        snapshot.isSampled = true;
        looks.set(child, { ...UNREAD, parent: element });
        if (looks.size % 64 === 0) yield;
      }
      parts.push(child);
    }
    const hasContent = parts.some((part) => typeof part !== 'string' || part.trim() !== '');
    const { rect, style } = visibility;
    // A line break has no area, and yet it parts words.
    if (!hasContent && !hasVisibleBox(element, visibility) && !isTag(element, 'br') && parent) return false;
    // It may have been removed while its children were read.
    if (!element.isConnected) return false;
    const isSvg = 'ownerSVGElement' in element;
    const isKnob = !isSvg && Math.max(rect.width, rect.height) <= LARGEST_KNOB_PX;
    looks.set(element, {
      parent,
      parts,
      breaksText: breaksText(element, style.display),
      box: { x: rect.x + scrollX, y: rect.y + scrollY, width: rect.width, height: rect.height },
      isOnScreen: isNearScreen(rect, -1),
      isPositioned: style.position === 'absolute',
      isHoverOnly: isShownByHover(element),
      styles: Object.assign(readStyles(style, isSvg), isKnob ? readPlace(style) : undefined),
      layout: isSvg ? {} : readLayout(element, style),
      pseudo: isSvg
        ? {}
        : Object.fromEntries(PSEUDO_ELEMENTS.map((pseudo) => [pseudo, readPseudoStyles(element, pseudo)])),
      states: statesOf(element),
    });
    return true;
  }

  if (document.documentElement) yield* visit(document.documentElement, undefined, pageClips(document));
  return snapshot;
}

export const childrenOf = (look: Look | undefined): Element[] =>
  look?.parts.filter((part) => typeof part !== 'string') ?? [];

/** An element and all that is shown in it, in order. */
export function* subtreeOf({ looks }: Snapshot, root: Element): Generator<[Element, Look]> {
  for (const stack = [root]; stack.length > 0;) {
    const element = stack.pop()!;
    const look = looks.get(element);
    if (!look || look.isUnread) continue;
    yield [element, look];
    stack.push(...childrenOf(look).toReversed());
  }
}

/** The element and its ancestors, as they were. */
export function ancestryIn({ looks }: Snapshot, element: Element): Element[] {
  const chain: Element[] = [];
  for (let current: Element | undefined = element; current; current = looks.get(current)?.parent) chain.push(current);
  return chain;
}
