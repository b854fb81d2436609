// Reads the selectors, text, value and styles of a picked element.
import { Secrets } from '../capture/secrets.ts';
import { locate, type LocateOptions } from '../page/selectors/locate.ts';
import { checkedOf, valueOf } from '../page/dom/state.ts';
import { readStyle } from '../page/dom/style.ts';
import { visibleText } from '../page/dom/text.ts';
import type { Picked } from './messages.ts';

const SELECTORS_OFFERED = 4;

const selectorsOf = (element: Element, options?: LocateOptions): string[] =>
  locate(element, { wanted: SELECTORS_OFFERED, ...options }).map(({ selector }) => selector);

export function describeElement(element: Element): Picked {
  const secrets = new Secrets();
  const isSecret = secrets.isSecret(element);
  secrets.stop();
  const checked = checkedOf(element);
  // The map lists custom properties too.
  const props = [...element.computedStyleMap().keys()];
  return {
    selectors: selectorsOf(element),
    textSelectors: selectorsOf(element, { withoutText: true }),
    text: isSecret ? '' : visibleText(element),
    value: isSecret || checked !== undefined ? undefined : valueOf(element),
    checked,
    styles: Object.fromEntries(props.map((prop) => [prop, readStyle(element, prop)])),
  };
}
