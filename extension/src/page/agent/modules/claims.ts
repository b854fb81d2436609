// What the checks of lists, of words within a part of the page, of tuned styles and of the focus ring read from the page.
import {
  compareList,
  descendantsOf,
  type ListExpectation,
  type ListFault,
  nodesReading,
  ownRunsOf,
  textsOf,
} from '@witness/shared-schema/evidence';
import type { TextExpectation } from '@witness/shared-schema/pattern';
import { showsFocus } from '../../dom/focus-ring.ts';
import { tokensOf } from '../../dom/rules/tokens.ts';
import { focusedElement } from '../../dom/tree.ts';
import { readTexts } from '../../snapshot/text-snapshot.ts';

/** A selector such as `role=status` may match a few parts of a page. */
const MOST_SCOPES = 20;
/** Of the texts among which a failure looks for the one that was meant. */
const MOST_TEXTS = 3000;
const LONGEST_TEXT = 400;

const scopesOf = (matches: Element[]): ReturnType<typeof readTexts>[] => matches.slice(0, MOST_SCOPES).map(readTexts);

export const install = () => ({
  /** The text of an element that reads just that; if none does, what the smallest elements read. */
  readsInside(_first: Element, expected: TextExpectation, matches: Element[]): { found?: string; texts: string[] } {
    const scopes = scopesOf(matches);
    const [found] = scopes.flatMap((reading) =>
      nodesReading(reading, reading.scope, expected).map((node) => reading.text.of(node)),
    );
    const texts = (found ? [] : scopes).flatMap((reading) =>
      descendantsOf(reading.snapshot, reading.scope).flatMap((node) =>
        ownRunsOf(node).length > 0 ? textsOf(reading, node) : [],
      ),
    );
    return { found, texts: texts.filter(({ length }) => length <= LONGEST_TEXT).slice(0, MOST_TEXTS) };
  },

  /** The text of each item of the list, and what is wrong with it. */
  list(_first: Element, expected: ListExpectation, matches: Element[]): { items: string[]; fault?: ListFault } | null {
    const found = scopesOf(matches).flatMap(({ scope, ...reading }) => {
      const { items, fault } = scope ? compareList(reading, scope, expected) : {};
      return items ? { items: items.map((item) => reading.text.of(item).slice(0, LONGEST_TEXT)), fault } : [];
    });
    const faulty = found.filter(({ fault }) => fault).toSorted((one, other) => other.items.length - one.items.length);
    // An absence must hold for every match.
    return (expected.items ? (found.find(({ fault }) => !fault) ?? faulty[0]) : (faulty[0] ?? found[0])) ?? null;
  },

  tokens: (element: Element, { prop, pseudo }: { prop: string; pseudo?: string }): string[] =>
    tokensOf(element, prop, pseudo),
  showsFocus: (element: Element): boolean => showsFocus(focusedElement() ?? element),
});
