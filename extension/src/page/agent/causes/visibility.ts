// Finds why an element or a text is hidden, still shown, or covered.
import { visibleText } from '../../dom/text.ts';
import { isElement, ancestry, renderedChildren } from '../../dom/tree.ts';
import { type Concealment, concealmentOf, isShown, visibilityOf, unreadable } from '../../dom/visibility.ts';
import { type ClassToggle, togglesAround, unstyledToggles } from './classes.ts';
import { named, say, type Sentence } from './sentence.ts';
import { setBy, ineffectiveRule } from './style.ts';

/** What hides an element, as the end of a sentence: "hidden by display: none on #panel, set by ...". */
export function hiddenBy(element: Element, { by, reason }: Concealment): Sentence {
  const prop = /^([a-z-]+):/.exec(reason)?.[1];
  return say`hidden by ${reason}${by === element ? [] : say` on ${named(by)}`}${prop ? setBy(by, prop) : []}`;
}

/** A class that should have revealed it: one with no rule, or whose rule loses. */
function failedReveal({ by, reason }: Concealment, recent: ClassToggle[]): Sentence[] {
  const toggles = togglesAround(by, recent);
  const prop = /^([a-z-]+):/.exec(reason)?.[1];
  return [...unstyledToggles(toggles), ...(prop ? ineffectiveRule(by, { prop }, toggles) : [])];
}

const otherMatch = (all: Element[], index: number, does: string): Sentence[] =>
  index > 0 ? [say`Only the first of ${String(all.length)} matches counts; ${named(all[index]!)} ${does}.`] : [];

export function whyHidden(element: Element, all: Element[], recent: ClassToggle[]): Sentence[] {
  const hidden = all.find((one) => !isShown(one)) ?? element;
  const concealment = concealmentOf(hidden);
  if (!concealment) return [];
  return [
    say`${hidden === element ? 'It' : named(hidden)} is ${hiddenBy(hidden, concealment)}.`,
    ...failedReveal(concealment, recent),
    ...otherMatch(all, all.findIndex(isShown), 'is visible'),
  ];
}

/** Why something that should have gone is still there. */
export function whyShown(all: Element[], recent: ClassToggle[]): Sentence[] {
  const element = all.find(isShown);
  if (!element) return [];
  if (element.hasAttribute('hidden')) {
    return [say`It has the hidden attribute, which its display overrides${setBy(element, 'display')}.`];
  }
  const toggles = togglesAround(element, recent);
  return [...unstyledToggles(toggles), ...ineffectiveRule(element, { prop: 'display', expected: 'none' }, toggles)];
}

/** The innermost element that has the text. */
export function holderOf(root: Element, text: string, includeHidden: boolean): Element | undefined {
  if (!visibleText(root, { includeHidden }).includes(text)) return undefined;
  for (const child of renderedChildren(root)) {
    const inner = isElement(child) && holderOf(child, text, includeHidden);
    if (inner) return inner;
  }
  return root;
}

export function whyNoText(element: Element, text: string, all: Element[], recent: ClassToggle[]): Sentence[] {
  const shown = visibleText(element);
  if (shown.includes(text)) return [];
  const holder = holderOf(element, text, true);
  const concealment = holder && (concealmentOf(holder) ?? unreadable(holder, visibilityOf(holder)));
  if (holder && concealment) {
    return [say`The text is there, but ${hiddenBy(element, concealment)}.`, ...failedReveal(concealment, recent)];
  }
  if (!isShown(element) && visibleText(element, { includeHidden: true }) !== '') return whyHidden(element, all, recent);
  if (shown.toLowerCase().includes(text.toLowerCase())) {
    return [say`The text is there in another case. Text is compared as it is written, before text-transform.`];
  }
  const other = otherMatch(
    all,
    all.slice(0, 100).findIndex((one) => visibleText(one).includes(text)),
    'has the text',
  );
  // A digit or two can be found anywhere.
  const elsewhere = text.length > 2 && document.body && holderOf(document.body, text, false);
  return other.length > 0 || !elsewhere ? other : [say`That text is shown in ${named(elsewhere)}.`];
}

export function whyBlocked(element: Element): Sentence[] {
  const unclickable = ancestry(element).findLast((outer) => getComputedStyle(outer).pointerEvents === 'none');
  if (unclickable && getComputedStyle(element).pointerEvents === 'none') {
    return [
      say`${unclickable === element ? 'It' : named(unclickable)} has pointer-events: none${setBy(unclickable, 'pointer-events')}.`,
    ];
  }
  const inert = element.closest('[inert]');
  if (inert) return [say`${inert === element ? 'It' : named(inert)} has the inert attribute.`];
  const { x, y, width, height } = element.getBoundingClientRect();
  const hit = (element.getRootNode() as Document).elementFromPoint(x + width / 2, y + height / 2);
  if (!hit || ancestry(hit).includes(element)) return [];
  const apart = ancestry(hit).filter((outer) => !ancestry(element).includes(outer));
  const cover = apart.findLast((outer) => getComputedStyle(outer).position !== 'static') ?? hit;
  const { position, zIndex, opacity } = getComputedStyle(cover);
  const traits = [`position: ${position}`, zIndex !== 'auto' && `z-index: ${zIndex}`, opacity === '0' && 'opacity: 0'];
  return [say`It is covered by ${named(cover)} (${traits.filter(Boolean).join(', ')})${setBy(cover, 'position')}.`];
}
