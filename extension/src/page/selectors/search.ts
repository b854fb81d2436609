// Runs the recorder's own selector forms quickly, with Playwright's results.
import { collapseSpace } from '@witness/shared-schema/pattern';
import { getAriaRole, getElementAccessibleName } from 'ivya/utils';
import { isElement, isTag, isText, ancestry, markupParent, shadowRootsIn } from '../dom/tree.ts';
import { isNameSetByHover } from './hover-changes.ts';

// Finds what Playwright would, for the few selector forms that the recorder writes. A general engine reads every
// element's role or text, which is too slow for an input handler on a large page.

export type Scope = Element | Document;

const TAGS_OF_ROLE: Record<string, string> = {
  article: 'article',
  banner: 'header',
  button: 'button, input',
  cell: 'td',
  checkbox: 'input',
  columnheader: 'th',
  combobox: 'select, input',
  complementary: 'aside',
  contentinfo: 'footer',
  dialog: 'dialog',
  figure: 'figure',
  form: 'form',
  gridcell: 'td',
  group: 'fieldset, details, optgroup',
  heading: 'h1, h2, h3, h4, h5, h6',
  img: 'img, svg',
  link: 'a, area',
  list: 'ul, ol, menu',
  listbox: 'select, datalist',
  main: 'main',
  navigation: 'nav',
  option: 'option',
  progressbar: 'progress',
  radio: 'input',
  region: 'section',
  rowheader: 'th',
  search: 'search',
  searchbox: 'input',
  slider: 'input',
  spinbutton: 'input',
  status: 'output',
  table: 'table',
  textbox: 'input, textarea',
};
const EXPLICIT_ROLES =
  'alert alertdialog grid log menu menubar menuitem menuitemcheckbox menuitemradio radiogroup switch tab tablist tabpanel toolbar tooltip tree treegrid treeitem';

/** The element's role, if it is one by which a person would name it. */
export function roleOf(element: Element): string | undefined {
  const role = getAriaRole(element) ?? '';
  return role in TAGS_OF_ROLE || EXPLICIT_ROLES.split(' ').includes(role) ? role : undefined;
}

export const nameOf = (element: Element): string =>
  collapseSpace(getElementAccessibleName(element, !isExposed(element)));

const MOST_NAME_PARTS = 40;

/** CSS content that is hidden, or has a text to stand in for it, counts in a name here as it doesn't in Playwright. */
function hasDisputedContent(element: Element, pseudo: string): boolean {
  const { content, display, visibility } = getComputedStyle(element, pseudo);
  if (!/^"[^"]|\/ "[^"]/.test(content)) return false;
  return display === 'none' || visibility !== 'visible' || !/^"[^"]*"$/.test(content);
}

/** Whether a replay may work out another name for the element than `nameOf` does. */
export function isNameDisputed(element: Element): boolean {
  const { labels, ariaLabelledByElements } = element as HTMLInputElement;
  const isLabelled = !ariaLabelledByElements?.length && element.getAttribute('aria-label')?.trim();
  const parts = (isLabelled ? [] : [...(ariaLabelledByElements ?? []), ...(labels ?? []), element])
    .flatMap((source) => [source, ...source.querySelectorAll('*')])
    .slice(0, MOST_NAME_PARTS);
  return (
    isNameSetByHover(element, parts) ||
    parts.some((part) => hasDisputedContent(part, '::before') || hasDisputedContent(part, '::after'))
  );
}

/** Whether `role=` selectors can find the element. */
export function isExposed(element: Element): boolean {
  if (ancestry(element, markupParent).some((outer) => outer.getAttribute('aria-hidden') === 'true')) return false;
  const isBoxless = element.localName === 'option' || getComputedStyle(element).display === 'contents';
  const box = (isBoxless && element.parentElement?.closest(':not(optgroup)')) || element;
  return box.checkVisibility({ visibilityProperty: true });
}

/** The stretches of text that stand directly in an element, which is what `text="..."` compares. */
export function ownTexts(element: Element): string[] {
  if (isTag(element, 'input')) return /^(submit|button)$/.test(element.type) ? [collapseSpace(element.value)] : [];
  const runs = [''];
  for (let child = element.firstChild; child; child = child.nextSibling) {
    if (isText(child)) runs[runs.length - 1] += child.data;
    else if (isElement(child)) runs.push('');
  }
  return runs.map(collapseSpace).filter(Boolean);
}

const longestWord = (text: string): string =>
  text.split(' ').reduce((longest, word) => (word.length > longest.length ? word : longest));

/** A bare tick box, as each row of a long table has, adds nothing to the name of what holds it. */
const partsThatMaySay = (word: string): string =>
  ['alt', 'aria-label', 'title'].map((name) => `[${name}*="${CSS.escape(word)}"], `).join('') +
  '[aria-labelledby], textarea, input[id], input:not([type=checkbox], [type=radio])';

/** One look at the page. It keeps what it learns, so it must not outlive a change. */
export class Search {
  readonly #shadowRoots = new Map<Scope, ShadowRoot[]>();
  #labels: Map<string, string> | undefined;

  /** `pageShadowRoots`, where the caller tracks them, saves a walk over the whole page. */
  constructor(pageShadowRoots?: ShadowRoot[]) {
    if (pageShadowRoots) this.#shadowRoots.set(document, pageShadowRoots);
  }

  #roots(scope: Scope): (Scope | ShadowRoot)[] {
    if (isElement(scope) && this.#shadowRoots.get(scope.ownerDocument)?.length === 0) return [scope];
    if (!this.#shadowRoots.has(scope)) this.#shadowRoots.set(scope, shadowRootsIn(scope));
    return [scope, ...this.#shadowRoots.get(scope)!];
  }

  shadowRootsIn(scope: Scope): ShadowRoot[] {
    return this.#roots(scope).slice(1) as ShadowRoot[];
  }

  *css(scope: Scope, css: string): Generator<Element> {
    for (const root of this.#roots(scope)) yield* root.querySelectorAll(css);
  }

  *role(scope: Scope, role: string, name?: string): Generator<Element> {
    const word = name && longestWord(name);
    for (const element of this.css(scope, [`[role~="${role}"]`, TAGS_OF_ROLE[role] ?? []].flat().join(', '))) {
      if (word && !this.#mayBeNamed(element, word)) continue;
      if (getAriaRole(element) === role && isExposed(element) && (!name || nameOf(element) === name)) yield element;
    }
  }

  /** Working out a name is slow, so most elements are ruled out by what a name could be made from. */
  #mayBeNamed(element: Element, word: string): boolean {
    if (element.textContent.includes(word) || element.shadowRoot) return true;
    // A name is seldom one word made from several nodes, or from CSS content; `locate` checks that its target is found.
    for (const attribute of ['aria-label', 'title', 'placeholder', 'alt', 'value']) {
      if (element.getAttribute(attribute)?.includes(word)) return true;
    }
    if (element.hasAttribute('aria-labelledby') || element.getRootNode() !== element.ownerDocument) return true;
    if (element.firstElementChild && element.querySelector(partsThatMaySay(word))) return true;
    if (!('labels' in element)) return false;
    if (!this.#labels) {
      this.#labels = new Map();
      for (const label of element.ownerDocument.querySelectorAll<HTMLLabelElement>('label[for]')) {
        this.#labels.set(label.htmlFor, (this.#labels.get(label.htmlFor) ?? '') + label.textContent);
      }
    }
    return Boolean(
      this.#labels.get(element.id)?.includes(word) || element.closest('label')?.textContent.includes(word),
    );
  }

  *text(scope: Scope, text: string): Generator<Element> {
    const word = longestWord(text);
    const seen = new Set<Element>();
    for (const root of this.#roots(scope)) {
      const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
      for (let node = walker.nextNode(); node; node = walker.nextNode()) {
        const { data } = node as Text;
        // Frameworks split one stretch of text into several nodes.
        if (!data.includes(word) && !(data.length < text.length && text.includes(data) && node.nextSibling)) continue;
        const element = node.parentElement;
        if (!element || seen.has(element) || !ownTexts(element).includes(text)) continue;
        seen.add(element);
        if (!element.closest('script, style, noscript, head')) yield element;
      }
    }
    for (const button of this.css(scope, 'input[type=submit], input[type=button]')) {
      if (ownTexts(button).includes(text)) yield button;
    }
  }

  *hasText(scope: Scope, css: string, text: string): Generator<Element> {
    const wanted = text.toLowerCase();
    const word = longestWord(wanted);
    for (const element of this.css(scope, css)) {
      const whole = this.#roots(element)
        .reduce((sum, root) => sum + root.textContent, '')
        .toLowerCase();
      if (whole.includes(word) && collapseSpace(whole).includes(wanted)) yield element;
    }
  }
}
