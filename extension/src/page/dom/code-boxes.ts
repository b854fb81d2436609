// Recognises a code or a card number that is entered into several small fields.
import { ancestry } from './tree.ts';

/** A card number's group has four digits. */
const LONGEST_PART = 4;
/** Some boxes set no `maxlength`, so that a paste fits. They are still this narrow. */
const WIDEST_BOX_PX = 80;
/** Each box may stand in a wrapper or two. */
const GROUP_DEPTH = 4;

function isSmall(field: HTMLInputElement): boolean {
  const { type, maxLength, offsetWidth } = field;
  const isShort = (maxLength > 0 && maxLength <= LONGEST_PART) || offsetWidth <= WIDEST_BOX_PX;
  return /^(text|tel|number|password)$/.test(type) && offsetWidth > 0 && isShort;
}

/** The boxes that the element is one of, in order; none if it is no such box. */
export function codeBoxesAround(element: Element | null): HTMLInputElement[] {
  if (element?.localName !== 'input' || !isSmall(element as HTMLInputElement)) return [];
  const groups = ancestry(element)
    .slice(1, GROUP_DEPTH + 1)
    .map((outer) => [...outer.querySelectorAll('input')].filter(isSmall));
  return groups.findLast((boxes) => boxes.length > 1) ?? [];
}

export const isCodeBox = (element: Element | null): boolean => codeBoxesAround(element).length > 0;
