// Walks the DOM across shadow roots and slots.
// Nodes may come from another frame, whose classes differ, so nothing here uses instanceof.
export const isElement = (node: unknown): node is Element => (node as Node | null)?.nodeType === 1;
export const isText = (node: Node): node is Text => node.nodeType === 3;

export function isTag<Tag extends keyof HTMLElementTagNameMap>(
  element: Element,
  tag: Tag,
): element is HTMLElementTagNameMap[Tag] {
  return element.localName === tag;
}

/** The parent in the markup; a shadow root's host stands for it. Selectors follow this. */
export const markupParent = (node: Node): Element | null =>
  node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host ?? null;

/** The parent as rendered: a slot for what is slotted. Styles and events follow this. */
export const renderedParent = (node: Node): Element | null => (node as Element).assignedSlot ?? markupParent(node);

export function renderedChildren(element: Element): Iterable<Node> {
  if (element.shadowRoot) return element.shadowRoot.childNodes;
  const assigned = isTag(element, 'slot') ? element.assignedNodes() : [];
  return assigned.length > 0 ? assigned : element.childNodes;
}

/** The element and its ancestors, innermost first. */
export function ancestry(element: Element | null, parentOf = renderedParent): Element[] {
  const chain: Element[] = [];
  for (let current = element; current; current = parentOf(current)) chain.push(current);
  return chain;
}

/** A label stands for its control. */
export const controlOf = (element: Element): Element => (isTag(element, 'label') && element.control) || element;

export const holds = (outer: Element, inner: Element): boolean => ancestry(inner).includes(outer);

export function focusedElement(owner: Document = document): Element | null {
  let focused = owner.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  return focused;
}

/** The open shadow roots under a node, nested ones included. */
export function shadowRootsIn(scope: Element | Document | ShadowRoot): ShadowRoot[] {
  const roots: ShadowRoot[] = [];
  const take = ({ shadowRoot }: Element): void => {
    if (shadowRoot) roots.push(shadowRoot, ...shadowRootsIn(shadowRoot));
  };
  if (isElement(scope)) take(scope);
  const all = scope.querySelectorAll('*');
  for (let index = 0; index < all.length; index++) take(all[index] as Element);
  return roots;
}
