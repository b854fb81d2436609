// Makes the outline of a page: its words, controls, pictures and painted or arranging boxes near the screen.
import { childrenOf, classesOf, descendantsOf, nodeIn, type SnapshotNode } from '../snapshot.ts';
import { SnapshotText } from '../snapshot-text.ts';
import { areaOf, flowOf, fromCorner } from './boxes.ts';
import { isLoadingSign, isTranslationKey, markupIn } from './code-words.ts';
import {
  isControl,
  isLandmark,
  isOutOfFlow,
  isPicture,
  namesOf,
  roleOf,
  textOf,
  withRole,
  wordsIn,
} from './elements.ts';
import { isNavigation, listsIn } from './lists.ts';
import { looksOf } from './looks.ts';
import { type Flag, type Line, linesOf, type Outline } from './outline.ts';
import { type HiddenChild, isPaint, type ViewedPage } from './viewed-page.ts';

/** What the recording knows that the page doesn't. */
export interface OutlineOptions {
  /** Whether a text may be another next time, or may not be kept: a date, what was typed, a secret. */
  isVolatile?(text: string): boolean;
  /** Whether the element is there by chance, such as under a resting pointer. */
  isLeftOut?(node: SnapshotNode): boolean;
  /** Whether the element may be gone, or be another, at replay. */
  isPassing?(node: SnapshotNode): boolean;
  /** Whether no earlier view has had its like. These come first when there are too many lines. */
  isNew?(node: SnapshotNode): boolean;
}

/** As much as a reviewer reads. */
const MOST_LINES = 150;
/** How far below the screen the outline reaches, in screens. */
const REACH_BELOW = 0.5;
/** Of a list, the first item is kept, and up to this many that look different: the selected one, an overdue one. */
const MOST_VARIANTS = 5;
/** A smaller drawing is an icon, whose shapes don't matter. */
const SMALLEST_DRAWING_PX = 100;
const MOST_HIDDEN_BY_ONE_RULE = 3;
/** Which lines are kept when there are too many. The square root of a line's area in pixels is added. */
const WORTH = { new: 2000, control: 400, firstOfItsRule: 300, firstBackground: 300, words: 50 };
/** Parts that come and go with time or with the amount of data. */
const PASSING =
  /(?<![a-z])(toast(er)?|snackbar|notifications?|flash|alert|tooltip|cookies?|consent|carousel|pagination|paginator|pager|breadcrumbs?)(?![a-z])/i;
/** Apps show these controls only in a browser that can do the thing, or has been allowed to. */
const BY_BROWSER = /notification|passkey|security key|install|share|full ?screen|microphone|camera|picture.in.picture/i;

interface Context {
  /** Its words are data. */
  isInList?: boolean;
  isInNavigation?: boolean;
  isInText?: boolean;
  isOptional?: boolean;
  /** In a list's later items: only what looks different from these is kept. */
  shown?: Set<string>;
}

const appearanceOf = ({ tag, attributes, styles }: SnapshotNode): string =>
  [
    tag,
    classesOf(attributes.class)[0],
    styles['background-color'],
    styles.color,
    styles['font-weight'],
    styles.opacity,
    styles['text-decoration-line'],
    styles.stroke,
  ].join();

function hiddenLine({ by, ...child }: HiddenChild): Line {
  const looks = by && !by.isInteractive ? [{ name: by.name, value: by.declared || '…', rule: by.rule }] : [];
  const box = { x: 0, y: 0, width: 0, height: 0 };
  return { tag: child.tag, ...namesOf(child), role: roleOf(child), flags: ['hidden'], box, looks, children: [] };
}

/** Keeps the lines that are worth most, with all that holds them. */
function shorten(root: Line, fresh: Set<Line>): void {
  const rules = new Set<string>();
  const worths = new Map<Line, number>();
  function weigh(line: Line): number {
    const firsts = line.looks.filter(({ rule }) => !rules.has(rule));
    for (const { rule } of line.looks) rules.add(rule);
    const own =
      Math.sqrt(areaOf(line.box)) +
      (fresh.has(line) ? WORTH.new : 0) +
      (isControl(withRole(line)) || isLandmark(withRole(line)) ? WORTH.control : 0) +
      (firsts.length > 0 ? WORTH.firstOfItsRule : 0) +
      // A badge is small, and yet the first thing that a person sees.
      (firsts.some(({ name }) => name === 'background') ? WORTH.firstBackground : 0) +
      (line.words ? WORTH.words : 0);
    worths.set(line, Math.max(own, ...line.children.map(weigh)));
    return worths.get(line)!;
  }
  weigh(root);
  const kept = new Set(
    linesOf(root)
      .sort((one, other) => worths.get(other)! - worths.get(one)!)
      .slice(0, MOST_LINES),
  );
  for (const line of kept) line.children = line.children.filter((child) => kept.has(child));
}

/** Undefined for a page that shows nothing. */
export function makeOutline(page: ViewedPage, options: OutlineOptions = {}): Outline | undefined {
  const { snapshot, screen } = page;
  const texts = new SnapshotText(snapshot);
  const fresh = new Set<Line>();
  const hiddenBy = new Map<string | undefined, number>();

  function isNear({ box, isUnread }: SnapshotNode): boolean {
    const { x, y, width, height } = fromCorner(box, screen);
    // A box without a size may hold positioned ones that are anywhere.
    const isInReach = y < screen.height * (1 + REACH_BELOW) && y + height > 0 && x < screen.width && x + width > 0;
    return !isUnread && (isInReach || width * height === 0);
  }

  function isPassing(node: SnapshotNode, children: SnapshotNode[]): boolean {
    const { attributes, role = '', layout, box, tag } = node;
    if (/^(html|body|main)$/.test(tag)) return false;
    if (options.isPassing?.(node)) return true;
    if (/dialog|menu/.test(role)) return false;
    const isSmall = areaOf(box) < areaOf(screen) / 4;
    const isFloating = layout.position === 'fixed' && isSmall && !descendantsOf(snapshot, node).some(isLandmark);
    // A link with a number or with free text in its address leads to a record.
    const isToRecord = /\d|%|\+/.test(attributes.href?.replace(/^\w+:\/\/[^/]+/, '') ?? '');
    const isByBrowser = isControl(node) && BY_BROWSER.test(textOf(node, texts));
    const isNamedSo =
      isSmall &&
      ('aria-live' in attributes ||
        role === 'status' ||
        PASSING.test(`${role} ${attributes.id} ${attributes.class} ${node.name}`));
    return (
      isFloating ||
      isToRecord ||
      isByBrowser ||
      isNamedSo ||
      'contenteditable' in attributes ||
      children.some(isLoadingSign)
    );
  }

  function wordsOf(node: SnapshotNode, { isInList }: Context): string | undefined {
    const text = textOf(node, texts);
    // Replay reports code only in the place of words, so a line that had code keeps none.
    if (!text || markupIn(text) || isTranslationKey(text)) return undefined;
    return isInList || options.isVolatile?.(text) ? '*' : wordsIn(text);
  }

  function linesOfList(items: SnapshotNode[], context: Context): Map<SnapshotNode, Line[]> {
    const lines = new Map<SnapshotNode, Line[]>();
    const shown = new Set<string>();
    const flow = flowOf(items.filter((item) => !isOutOfFlow(item)).map(({ box }) => box));
    for (const item of items) {
      const appearances = descendantsOf(snapshot, item).map(appearanceOf);
      if (
        lines.size > MOST_VARIANTS ||
        appearances.every((appearance) => (context.shown ?? shown).has(appearance) || shown.has(appearance))
      )
        continue;
      const flags: Flag[] = flow && lines.size === 0 ? ['repeated', flow] : ['repeated'];
      const inner = { ...context, isInList: true, isOptional: true, shown: lines.size > 0 ? shown : context.shown };
      lines.set(item, visit(item, inner, flags));
      for (const appearance of appearances) shown.add(appearance);
    }
    return lines;
  }

  function linesInside(node: SnapshotNode, children: SnapshotNode[], context: Context): Line[] {
    if (node.tag === 'svg' && node.box.height < SMALLEST_DRAWING_PX) return [];
    const lists = listsIn(snapshot, children, context.isInNavigation ?? false);
    const items = new Set(lists.flat());
    const folded = new Map(lists.flatMap((list) => [...linesOfList(list, context)]));
    const hidden = (context.shown ? [] : page.hiddenIn(node)).filter(({ by }) => {
      hiddenBy.set(by?.rule, (hiddenBy.get(by?.rule) ?? 0) + 1);
      return hiddenBy.get(by?.rule)! <= MOST_HIDDEN_BY_ONE_RULE;
    });
    const shown = children.flatMap((child) => (items.has(child) ? (folded.get(child) ?? []) : visit(child, context)));
    return [...shown, ...hidden.map(hiddenLine)];
  }

  /** An element that adds nothing to what it holds gives its children's lines. */
  function visit(node: SnapshotNode, context: Context, flags: Flag[] = []): Line[] {
    const children = childrenOf(snapshot, node).filter((child) => isNear(child) && !options.isLeftOut?.(child));
    const isOptional = !context.isOptional && isPassing(node, children);
    const words = wordsOf(node, context);
    const inside = linesInside(node, children, {
      ...context,
      isOptional: context.isOptional || isOptional,
      isInList: context.isInList || 'contenteditable' in node.attributes,
      isInNavigation: context.isInNavigation || isNavigation(node),
      isInText: words !== undefined || (context.isInText && !node.breaksText),
    });
    if (inside.length === 0 && flags.length === 0 && context.shown?.has(appearanceOf(node))) return [];
    const looks = looksOf(page, node);
    const isSeen =
      isControl(node) || isPicture(node) || (words && !context.isInText) || looks.some(({ name }) => isPaint(name));
    const isArranging =
      inside.length > 1 || (looks.length > 0 && (inside.length > 0 || words)) || inside[0]?.flags.includes('hidden');
    const isMarked = flags.length > 0 || (isOptional && inside.length > 0);
    if (!isSeen && !isArranging && !isMarked && !isLandmark(node) && node.parent !== undefined) return inside;
    const line: Line = {
      tag: node.tag,
      ...namesOf(node),
      role: roleOf(node),
      words,
      flags: isOptional ? [...flags, 'optional'] : flags,
      box: fromCorner(node.box, screen),
      looks,
      children: inside,
      node: node.id,
    };
    if (options.isNew?.(node)) fresh.add(line);
    return [line];
  }

  const top = nodeIn(snapshot, snapshot.root);
  const [root] = top ? visit(top, {}) : [];
  if (!root || root.children.length === 0) return undefined;
  // A replay scrolls only as far as it must, and a page may show and style things by how far it is scrolled.
  if (screen.y > 0) root.flags.push('optional');
  shorten(root, fresh);
  return { screen: { width: screen.width, height: screen.height }, root };
}
