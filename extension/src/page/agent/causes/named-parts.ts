// For a row, a cell or a labelled value that is missing: the rows, headers or labels that the page has.
import { isShown } from '../../dom/visibility.ts';
import { visibleText } from '../../dom/text.ts';
import { ENGINES, LIST_ROWS, wordsIn } from '../../selectors/engines.ts';
import { resolveSelector } from '../../selectors/resolve.ts';
import { listed, say, type Sentence } from './sentence.ts';
import { likeness } from './similarity.ts';

const MOST_NAMED = 8;
/** Trying a text as a label walks the page, so only the likeliest are tried. */
const MOST_LABELS_TRIED = 30;
const MOST_ELEMENTS = 3000;
const HEADERS = 'thead th, th[scope=col], [role=columnheader], tr:not(:has(> td)) > th';
const LAST_LINK = /^(?:([^]*) >> )?(row|cell|labelled|number)=("(?:[^"\\]|\\.)*"|[^">]*)$/;

const within = (scope: ParentNode, selector: string): Element[] =>
  [...scope.querySelectorAll(selector)].slice(0, MOST_ELEMENTS).filter((element) => isShown(element));
const textsOf = (elements: Element[]): string[] =>
  [...new Set(elements.map((element) => visibleText(element)))].filter(Boolean);
const leavesOf = (scope: ParentNode): string[] => textsOf(within(scope, ':not(:has(> :not(svg, img, i)))'));

/** Undefined for a selector of another kind, or where the page has none of its kind. */
export function namedPartsFor(selector: string): Sentence | undefined {
  const [, start, engine, body = ''] = LAST_LINK.exec(selector) ?? [];
  if (!engine) return undefined;
  const words = wordsIn(body);
  const scope = (start === undefined ? undefined : resolveSelector(start)[0]) ?? document.body;
  const byLikeness = (texts: string[]): string[] =>
    texts.toSorted((one, other) => likeness(words, other) - likeness(words, one));
  function sentence(lead: string, names: string[]): Sentence | undefined {
    const more = names.length > MOST_NAMED ? `, and ${names.length - MOST_NAMED} more` : '';
    const quotes = listed(names.slice(0, MOST_NAMED).map((quote) => [{ quote }]));
    return names.length > 0 ? say`${lead}: ${quotes}${more}.` : undefined;
  }

  if (engine === 'cell')
    return sentence(
      'The headers are',
      textsOf(within(scope.closest('table, [role$=grid], [role=table]') ?? document, HEADERS)),
    );
  if (engine === 'row') {
    const rows = within(scope, LIST_ROWS).filter((row) => !row.closest('nav') && !row.querySelector(HEADERS));
    return sentence('The rows begin with', byLikeness(rows.flatMap((row) => leavesOf(row)[0] ?? textsOf([row]))));
  }
  const labels = byLikeness(leavesOf(scope).filter((text) => /\p{L}{2}/u.test(text)))
    .slice(0, MOST_LABELS_TRIED)
    .filter((label) => ENGINES[engine as 'labelled' | 'number'](scope, label).length > 0);
  return sentence(`The nearest labels of ${engine === 'number' ? 'numbers' : 'values'} are`, labels);
}
