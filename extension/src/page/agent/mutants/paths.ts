// Names an element by its place in the markup, which is the same in every run.
import { isText, markupParent } from '../../dom/tree.ts';

/**
 * Makes the function that gives an element's place in the markup, such as `html/body/ul/li:2`: the one name that an
 * element has in every run. It remembers, so it is good for one state of the page.
 */
export function pathFinder(): (element: Element) => string {
  const paths = new Map<Element, string>();
  return function pathOf(element: Element): string {
    if (!paths.has(element)) {
      const parent = markupParent(element);
      const stem = parent ? `${pathOf(parent)}/${element.parentElement ? '' : '#/'}` : '';
      const counts = new Map<string, number>();
      for (const sibling of element.parentNode?.children ?? [element]) {
        const twins = counts.get(sibling.localName) ?? 0;
        counts.set(sibling.localName, twins + 1);
        paths.set(sibling, stem + sibling.localName + (twins > 0 ? `:${twins}` : ''));
      }
    }
    return paths.get(element)!;
  };
}

export function elementAt(path: string): Element | undefined {
  let node: ParentNode | null | undefined = document;
  for (const part of path.split('/')) {
    const [, tag, twins = 0] = /^(.*?)(?::(\d+))?$/.exec(part)!;
    const children: Element[] = Array.from(node?.children ?? []);
    node =
      tag === '#'
        ? (node as Element | undefined)?.shadowRoot
        : children.filter(({ localName }) => localName === tag)[Number(twins)];
  }
  return (node ?? undefined) as Element | undefined;
}

export const textNodesOf = (element: Element): Text[] => Array.from(element.childNodes).filter(isText);

export const rawTextOf = (element: Element): string =>
  textNodesOf(element)
    .map(({ data }) => data)
    .join('');
