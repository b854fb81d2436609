// Describes a page's controls and texts, each with a selector, for a model or an agent that writes a spec.
import { HIDDEN } from '@witness/shared-schema/secrets';
import { isSecretField } from '../../dom/secret-fields.ts';
import { kindOfElement, selectorFor } from '../../selectors/locate.ts';
import { nameOf, Search } from '../../selectors/search.ts';
import { checkedOf, isDisabled, valueOf } from '../../dom/state.ts';
import { visibleText } from '../../dom/text.ts';
import { isTag, ancestry } from '../../dom/tree.ts';
import { isShown } from '../../dom/visibility.ts';
import { destinationOf, fieldOf, findControls, walk } from './controls.ts';

/** A control, with only the facts that its selector doesn't already give. */
export interface ControlFacts {
  selector: string;
  kind?: string;
  name?: string;
  value?: string;
  options?: string[];
  href?: string;
  checked?: boolean;
  disabled?: true;
  required?: true;
}

/** Something worth a check. Its selector doesn't depend on its text. */
export interface TextFacts {
  selector: string;
  text: string;
  hidden?: true;
}

export interface Inspection {
  controls: ControlFacts[];
  texts: TextFacts[];
  /** How many more there are of both. */
  omitted: number;
  /** All that can be read, as one line. */
  text: string;
}

/** The runner cuts texts shorter, once it has masked them. */
const LONGEST_TEXT = 8000;
const MOST_OPTIONS = 8;
const TELLING =
  'h1, h2, h3, output, dialog, [role=status], [role=alert], [role=dialog], [aria-live], [data-testid], [id]';
const NOT_CONTENT = 'script, style, template, noscript, link, meta, svg, iframe, label, datalist';

const short = (text: string): string => text.slice(0, LONGEST_TEXT);

function factsOf(element: Element, search: Search): ControlFacts {
  const field = fieldOf(element);
  const selector = selectorFor(element, { search });
  const isTyped = isTag(field, 'input') && !/^(text|button|submit)$/.test(field.type);
  const kind = isTyped ? field.type : kindOfElement(field);
  const name = nameOf(field) || visibleText(element);
  const checked = checkedOf(element);
  const hasValue = checked === undefined && !field.matches('[type=password], [type=button], [type=submit]');
  const value = hasValue ? valueOf(field) : undefined;
  const destination = element.matches('a') ? destinationOf(element) : undefined;
  const isHere = destination?.startsWith(`${location.origin}/`);
  return {
    selector,
    kind: selector.includes(`role=${kind}`) ? undefined : kind,
    name: selector.includes(name) ? undefined : short(name),
    value: value ? (isSecretField(field) ? HIDDEN : short(value)) : undefined,
    options: isTag(field, 'select')
      ? [...field.options].slice(0, MOST_OPTIONS).map(({ label }) => short(label))
      : undefined,
    href: destination && short(isHere ? destination.slice(location.origin.length) : destination),
    checked,
    disabled: isDisabled(field) || undefined,
    required: field.matches(':required') || undefined,
  };
}

function findTexts(root: Element, controls: Set<Element>): Element[] {
  const isContent = (element: Element): boolean => !controls.has(element) && !element.matches(NOT_CONTENT);
  const holders = new Set([...controls].flatMap((control) => ancestry(control)));
  const isOpen = (element: Element): boolean => isContent(element) && getComputedStyle(element).display !== 'none';
  return [...walk(root, isOpen)].filter(
    (element) =>
      isContent(element) &&
      element.matches(TELLING) &&
      // A wrapper that has an id says nothing that its parts don't.
      !(holders.has(element) && element.matches('body, div:not([role]), main, form')),
  );
}

/** Lists up to `most` controls under `root`, and half as many texts. */
export function inspect(root: Element, most: number): Inspection {
  const search = new Search();
  const controls = findControls(root);
  const texts = findTexts(root, new Set(controls)).map((element) => ({ element, isSeen: isShown(element) }));
  const listed = texts.toSorted((one, other) => Number(other.isSeen) - Number(one.isSeen)).slice(0, most / 2);
  return {
    controls: controls.slice(0, most).map((control) => factsOf(control, search)),
    texts: listed.map(({ element, isSeen }) => {
      const text = short(visibleText(element, { includeHidden: !isSeen }));
      const isHidden = !isSeen && (text !== '' || !element.checkVisibility());
      return { selector: selectorFor(element, { search, withoutText: true }), text, hidden: isHidden || undefined };
    }),
    omitted: Math.max(0, controls.length - most) + texts.length - listed.length,
    text: short(visibleText(root)),
  };
}
