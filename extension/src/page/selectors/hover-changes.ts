// Remembers what pointing adds to a page or rewrites in it, such as a tooltip's words. Selectors must not use any of it:
// a replay looks for an element before pointing at it, and runs a check with the pointer still there.
import { interactiveRules, isShownByHover } from '../dom/rules/interaction.ts';
import { ancestry, isElement, isText, markupParent } from '../dom/tree.ts';

const attributes = new WeakMap<Element, Set<string>>();
const added = new WeakSet<Element>();
const retexted = new WeakSet<Element>();

const textOf = (nodes: NodeList): string => Array.from(nodes, (node) => node.textContent).join('');

/** Takes one batch of mutations that a hover caused. */
export function noteHoverChanges(records: MutationRecord[]): void {
  // The parser adds elements whatever the pointer does.
  if (document.readyState === 'loading') return;
  const fresh = new Set(records.flatMap(({ addedNodes }) => [...addedNodes]));
  const removedText = records.map(({ removedNodes }) => textOf(removedNodes)).join('');
  for (const { target, type, attributeName, oldValue, addedNodes } of records) {
    const element = isElement(target) ? target : markupParent(target);
    // A new element that is being set up never appears in any other state.
    if (!element || ancestry(element, markupParent).some((outer) => fresh.has(outer))) continue;
    if (attributeName && element.getAttribute(attributeName) !== oldValue)
      attributes.set(element, (attributes.get(element) ?? new Set<string>()).add(attributeName));
    if (type === 'characterData') retexted.add(element);
    for (const node of addedNodes) {
      // A framework may render the same words anew.
      if (node.textContent && removedText.includes(node.textContent)) continue;
      if (isElement(node)) added.add(node);
      else if (isText(node)) retexted.add(element);
    }
  }
}

export const isAttributeSetByHover = (element: Element, name: string): boolean =>
  attributes.get(element)?.has(name) ?? false;

/** Whether a hover wrote the text of `part`, which is `whole` or something in it. */
export function isTextSetByHover(part: Element, whole: Element): boolean {
  const chain = ancestry(part, markupParent);
  return retexted.has(part) || chain.slice(0, chain.indexOf(whole)).some((element) => added.has(element));
}

/** Whether the part is a popup inside a control that a hover has restyled. Text for screen readers is one pixel wide. */
function isPopupShownByScript(part: Element, control: Element): boolean {
  const chain = ancestry(part, markupParent);
  if (!chain.slice(0, chain.indexOf(control) + 1).some((element) => attributes.has(element))) return false;
  const { position, width } = getComputedStyle(part);
  return /^(absolute|fixed)$/.test(position) && width !== '1px';
}

const hasHoverContent = (part: Element): boolean =>
  ['::before', '::after'].some((pseudo) =>
    interactiveRules(part, pseudo).some(({ style }) => /attr\(|"[^"]/.test(style.content)),
  );

/** Whether the control's accessible name, made from `parts`, may depend on where the pointer is. */
export function isNameSetByHover(control: Element, parts: Element[]): boolean {
  const isWorded = (part: Element): boolean => part !== control && part.textContent.trim() !== '';
  const namingAttributes = ['aria-label', 'aria-labelledby', ...(control.textContent.trim() ? [] : ['title'])];
  return (
    [control, ...parts].some((part) => namingAttributes.some((name) => isAttributeSetByHover(part, name))) ||
    parts.some(
      (part) =>
        retexted.has(part) ||
        hasHoverContent(part) ||
        (isWorded(part) && (added.has(part) || isShownByHover(part) || isPopupShownByScript(part, control))),
    )
  );
}
