// Selector engines that find an element by what it means. Playwright runs them in a replay, and the recorder verifies
// its selectors with the same code.
import { isNumeric } from '@witness/shared-schema/evidence';
import { collapseSpace } from '@witness/shared-schema/pattern';
import { visibleText } from '../dom/text.ts';
import { ancestry, isText, markupParent, shadowRootsIn } from '../dom/tree.ts';

type Scope = Element | Document;
/** `shadowRoots`, where the caller knows those in the scope, saves a walk over it. */
type Engine = (scope: Scope, words: string, shadowRoots?: ShadowRoot[]) => Element[];

export const LIST_ROWS = 'tr, li, article, [role=row], [role=listitem], [role=option], [role=treeitem], [role=article]';
export const CELLS = 'td, th, [role=cell], [role=gridcell], [role=rowheader]';
const HEADERS = 'th, [role=columnheader]';
/** Some grids keep their headers in a table of their own, this many levels from that of the rows at most. */
const FARTHEST_HEADER = 8;

function ownRuns(element: Element): string[] {
  const runs = [''];
  for (const child of element.childNodes) {
    if (isText(child)) runs[runs.length - 1] += child.data;
    else if (child.nodeType === Node.ELEMENT_NODE) runs.push('');
  }
  return runs;
}

/** The innermost visible elements that read just these words, apart from a closing colon. */
function reading(scope: Scope, words: string, shadowRoots = shadowRootsIn(scope)): Element[] {
  const parts = words.split(' ');
  const reads = (text: string): boolean => [words, `${words}:`, `${words} :`].includes(collapseSpace(text));
  const within = (parent: ParentNode): Element[] =>
    [...parent.children].flatMap((child) => {
      const { textContent } = child;
      if (!parts.every((word) => textContent.includes(word))) return [];
      const inner = within(child);
      return inner.length > 0
        ? inner
        : [textContent, ...ownRuns(child)].some(reads) && visibleText(child) !== ''
          ? child
          : [];
    });
  return [scope, ...shadowRoots].flatMap(within);
}

const row: Engine = (scope, words, shadowRoots) => {
  const rowOf = (element: Element): Element | undefined => {
    const chain = ancestry(element, markupParent);
    return chain
      .slice(0, scope.nodeType === Node.ELEMENT_NODE ? chain.indexOf(scope as Element) : undefined)
      .find((outer) => outer.matches(LIST_ROWS));
  };
  const rows = [...new Set(reading(scope, words, shadowRoots).flatMap((element) => rowOf(element) ?? []))];
  // A message or a menu may name the same thing as a table's row does.
  const ofTables = rows.filter((each) => each.matches('tr, [role=row]'));
  return ofTables.length > 0 ? ofTables : rows;
};

const cell: Engine = (scope, words) => {
  const cells = [...scope.querySelectorAll(CELLS)].filter((each) => each.parentElement?.closest(LIST_ROWS) === scope);
  const isNamed = (header: Element): boolean =>
    visibleText(header).replace(/^[^\p{L}\d#%]+|[^\p{L}\d#%)]+$/gu, '') === words;
  for (const outer of cells.length > 0 ? ancestry(scope as Element, markupParent).slice(1, FARTHEST_HEADER + 2) : []) {
    const all = [...outer.querySelectorAll(HEADERS)].filter(
      (header) => !header.matches('[scope=row], tr:has(> td:not(:empty)) > th:not(thead *)'),
    );
    if (all.length === 0) continue;
    return all.filter(isNamed).flatMap((header) => {
      const { left, right } = header.getBoundingClientRect();
      return cells.filter((each) => {
        const box = each.getBoundingClientRect();
        return box.width > 0 && left <= box.left + box.width / 2 && box.left + box.width / 2 <= right;
      });
    });
  }
  return [];
};

/** What stands after a label and before it, each the nearest first. Wrappers around the label are looked past. */
function besideLabel(label: Element): { after: Element[]; before: Element[] } {
  const text = visibleText(label);
  let outer = label;
  while (outer.parentElement && visibleText(outer.parentElement) === text) outer = outer.parentElement;
  const worded = [...(outer.parentNode?.children ?? [])].filter((each) => each === outer || visibleText(each) !== '');
  return {
    after: worded.slice(worded.indexOf(outer) + 1),
    before: worded.slice(0, worded.indexOf(outer)).toReversed(),
  };
}

const labelsIn: Engine = (...args) =>
  reading(...args).filter((label) => !label.closest('thead, [role=columnheader], option'));

const labelled: Engine = (...args) => labelsIn(...args).flatMap((label) => besideLabel(label).after.slice(0, 1));

/** How many neighbours of a label may be its number, as when a caption stands between them. */
const FARTHEST_NUMBER = 2;

const number: Engine = (...args) =>
  labelsIn(...args).flatMap((label) => {
    const { after, before } = besideLabel(label);
    const near = [...after.slice(0, FARTHEST_NUMBER), ...before.slice(0, 1)];
    // A broken number is found too, so that the failure can quote it.
    const isFigure = (each: Element): boolean => isNumeric(visibleText(each).replace(/NaN|undefined|null/, '0'));
    const partsOf = (each: Element): Element[] =>
      each.childElementCount < 2 || ownRuns(each).join('').trim() ? [each] : [];
    return near.flatMap((each) => [...partsOf(each), ...each.children]).find(isFigure) ?? [];
  });

export const ENGINES = { row, cell, labelled, number };

/** What follows the `=` may be in quotes. */
export const wordsIn = (body: string): string =>
  collapseSpace(/^"[^]*"$/.test(body) ? body.slice(1, -1).replace(/\\(.)/g, '$1') : body);

/** An engine as Playwright takes it. */
export function forPlaywright(name: keyof typeof ENGINES): object {
  const queryAll = (scope: Scope, body: string): Element[] => [...new Set(ENGINES[name](scope, wordsIn(body)))];
  return { queryAll, query: (scope: Scope, body: string) => queryAll(scope, body)[0] };
}
