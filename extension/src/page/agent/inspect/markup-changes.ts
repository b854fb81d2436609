// Describes the classes and attributes that a gesture changed with no visible effect.
import { toggledClasses } from '@witness/shared-schema/evidence';
import type { AttributeChange } from '../page-state.ts';
import { selectorFor } from '../../selectors/locate.ts';
import { isClassStyled } from '../../dom/rules/sheets.ts';

/** A change to the markup, which may explain why nothing was seen. */
export interface MarkupChange {
  sentence: string;
  /** The class, if no rule mentions it and it can only be meant to restyle the whole page. */
  pageClass?: string;
}

const MOST_DESCRIBED = 50;
const LONGEST_VALUE = 40;
const THEME = /dark|light|theme|night/i;
/** Classes that libraries put on a page for their own use. */
const BOOKKEEPING = /focus|hover|ripple|^(js|ng)-/i;
const PAGE_STATE = /open|modal|scroll|lock|load|busy|ready|active|^(is|has)-/i;

function describeClasses({ element, before }: AttributeChange): MarkupChange[] {
  return toggledClasses(before, element.getAttribute('class'))
    .filter((name) => !BOOKKEEPING.test(name))
    .map((name) => {
      const isUnstyled = isClassStyled(element, name) === false;
      const isPageWide = THEME.test(name) || (element.matches('html, body') && !PAGE_STATE.test(name));
      const outcome = isUnstyled ? `no CSS rule mentions .${name}` : `no rule for .${name} changes what is seen`;
      const sentence = `The class "${name}" was toggled on ${selectorFor(element)}, but ${outcome}.`;
      return { sentence, pageClass: isUnstyled && isPageWide ? name : undefined };
    });
}

function describe(change: AttributeChange): MarkupChange[] {
  const { element, name, before } = change;
  const value = element.getAttribute(name);
  if (!element.isConnected || value === before) return [];
  if (name === 'class') return describeClasses(change);
  const outcome = value === null ? 'was removed' : `became "${value.slice(0, LONGEST_VALUE)}"`;
  return [
    { sentence: `The attribute ${name} of ${selectorFor(element)} ${outcome}, but nothing looks different for it.` },
  ];
}

/** Words the changes of attributes that have lasted. */
export function describeMarkupChanges(changes: AttributeChange[]): MarkupChange[] {
  const isFirst = (change: AttributeChange): boolean =>
    changes.find(({ element, name }) => element === change.element && name === change.name) === change;
  return changes.filter(isFirst).slice(0, MOST_DESCRIBED).flatMap(describe);
}
