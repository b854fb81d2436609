import { selectorFor } from '../../selectors/locate.ts';
import { isClassStyled } from '../../dom/rules/sheets.ts';

/** A change to the markup, which may explain why nothing was seen. */
export interface Mark {
  sentence: string;
  /** The class, if no rule mentions it and it can only be meant to restyle the whole page. */
  pageClass?: string;
}

const MOST_WATCHED = 50;
const LONGEST_VALUE = 40;
const THEME = /dark|light|theme|night/i;
/** Classes that libraries put on a page for their own use. */
const BOOKKEEPING = /focus|hover|ripple|^(js|ng)-/i;
const PAGE_STATE = /open|modal|scroll|lock|load|busy|ready|active|^(is|has)-/i;

function classMarks(element: Element, earlier: string | null): Mark[] {
  const [before, after] = [earlier?.split(/\s+/).filter(Boolean) ?? [], [...element.classList]];
  const toggled = [
    ...after.filter((name) => !before.includes(name)),
    ...before.filter((name) => !after.includes(name)),
  ];
  return toggled
    .filter((name) => !BOOKKEEPING.test(name))
    .map((name) => {
      const isUnstyled = isClassStyled(element, name) === false;
      const isPageWide = THEME.test(name) || (element.matches('html, body') && !PAGE_STATE.test(name));
      const outcome = isUnstyled ? `no CSS rule mentions .${name}` : `no rule for .${name} changes what is seen`;
      const sentence = `The class "${name}" was toggled on ${selectorFor(element)}, but ${outcome}.`;
      return { sentence, pageClass: isUnstyled && isPageWide ? name : undefined };
    });
}

function marksOf({ target, attributeName, oldValue }: MutationRecord): Mark[] {
  const [element, name] = [target as Element, attributeName ?? ''];
  const value = element.getAttribute(name);
  if (!element.isConnected || value === oldValue) return [];
  if (name === 'class') return classMarks(element, oldValue);
  const change = value === null ? 'was removed' : `became "${value.slice(0, LONGEST_VALUE)}"`;
  return [
    { sentence: `The attribute ${name} of ${selectorFor(element)} ${change}, but nothing looks different for it.` },
  ];
}

/** Notes changes of attributes from now on. The function that it gives words those that lasted. */
export function watchMarks(): () => Mark[] {
  const firsts: MutationRecord[] = [];
  new MutationObserver((records) => {
    for (const record of records) {
      if (firsts.length >= MOST_WATCHED) return;
      const isKnown = firsts.some(
        (first) => first.target === record.target && first.attributeName === record.attributeName,
      );
      if (!isKnown) firsts.push(record);
    }
  }).observe(document, { subtree: true, attributeOldValue: true });
  return () => firsts.flatMap(marksOf);
}
