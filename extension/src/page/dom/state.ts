// Reads a control's value, and whether it is checked or disabled.
import { controlOf, isTag, ancestry } from './tree.ts';

/** What a field holds; undefined for an element that is no field. */
export function valueOf(element: Element): string | undefined {
  if (isTag(element, 'input') || isTag(element, 'textarea') || isTag(element, 'select')) return element.value;
  return undefined;
}

/** Undefined for an element that can't be ticked. A label answers for its control. */
export function checkedOf(element: Element): boolean | undefined {
  const control = controlOf(element);
  if (isTag(control, 'input') && /^(checkbox|radio)$/.test(control.type)) return control.checked;
  const aria = control.getAttribute('aria-checked');
  return aria === null ? undefined : aria === 'true';
}

export const isDisabled = (element: Element): boolean =>
  element.matches(':disabled') || ancestry(element).some((outer) => outer.getAttribute('aria-disabled') === 'true');
