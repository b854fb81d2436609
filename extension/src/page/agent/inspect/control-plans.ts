// Lists a page's controls, each with the steps by which `probe` tries it.
import { looksGenerated } from '../../selectors/generated-names.ts';
import { DECLARED } from '../../dom/controls.ts';
import type { StepInput } from '@witness/shared-schema';
import { selectorFor } from '../../selectors/locate.ts';
import { nameOf, Search } from '../../selectors/search.ts';
import { checkedOf, isDisabled, valueOf } from '../../dom/state.ts';
import { visibleText } from '../../dom/text.ts';
import { holds, isTag, ancestry, renderedChildren } from '../../dom/tree.ts';
import { destinationOf, fieldOf, findControls } from './controls.ts';
import { DISMISSES, openModal } from './reach.ts';
import { sampleFor } from './sample-values.ts';

/** A control, and how a person would try it. */
export interface Control {
  selector: string;
  /** Its name says that it sends a banner or a dialog away. */
  dismisses: boolean;
  /** Its name says that it acts on something that may take several steps to make. */
  needsMaterial: boolean;
  /** A menu's item whose name promises more than that the menu closes. A choice, such as Light, may be made already. */
  isMenuAction: boolean;
  /** What says what using it does: its name, its tooltip, its address, and for a line of a form that form's button. */
  purpose: string;
  gesture: StepInput;
  /** What is filled in first. */
  inputs: StepInput[];
  /** Whether using it should show something. A field needn't, and what is selected already needn't. */
  promisesEffect: boolean;
  /** Only its cursor says that it is a control. */
  isGuessed: boolean;
  /** A link's address. */
  href?: string;
  /** The `#name` that it links to, if nothing on the page has that name. */
  missingAnchor?: string;
  /** Its place in the tree, a child's index for each level. */
  place: number[];
}

const MOST_INPUTS = 12;
/** Outside a form, a button goes with the fields that stand within this many levels. */
const GROUP_DEPTH = 2;
const LONGEST_NAME = 60;
const NEEDS_MATERIAL =
  /\b(clear|undo|redo|delete|remove|stop|pause|cancel|selected|completed|all|filter|sort|refresh|results?|match(es)?|replace)\b/i;
const ACTION =
  /^(delete|remove|edit|rename|duplicate|archive|share|export|download|open|new|add|invite|settings|profile)\b/i;
const LINE = /^(text|search|email|url|tel|number|password)$/;
const CLOSES = /^(close|cancel)$/i;
const SELECTED = '[aria-selected=true], [aria-checked=true], [aria-current]:not([aria-current=false])';
const SELECTED_CLASS = /(^|[\s_-])(active|selected|current|checked|disabled)($|\s)/i;

function entryInto(element: Element, selector: () => string): StepInput | undefined {
  const field = fieldOf(element);
  if (isDisabled(field) || field.matches('[readonly]')) return undefined;
  if (isTag(field, 'select')) {
    const other = [...field.options].find((option) => !option.selected && !option.disabled && option.value !== '');
    return other && { action: 'select', selector: selector(), value: other.value };
  }
  const text = sampleFor(field);
  return text === undefined ? undefined : { action: 'fill', selector: selector(), text };
}

/** Steps that fill in the empty ones of these controls, and tick the boxes that must be. */
function fillsOf(controls: Element[], name: (element: Element) => string): StepInput[] {
  const isEmpty = (field: Element): boolean => (valueOf(field) ?? field.textContent.trim()) === '';
  return controls
    .filter((control) => isEmpty(control) || (checkedOf(control) === false && fieldOf(control).matches(':required')))
    .filter((control) => fieldOf(control).matches('input, select, textarea, [contenteditable]'))
    .slice(0, MOST_INPUTS)
    .flatMap((control): StepInput | StepInput[] =>
      checkedOf(control) === false
        ? { action: 'check', selector: name(control) }
        : (entryInto(control, () => name(control)) ?? []),
    );
}

export const usableControls = (): Element[] => findControls(openModal() ?? document.body ?? document.documentElement);

export const fillsOfPage = (): StepInput[] => fillsOf(usableControls(), selectorFor);

function missingAnchorOf(href: string | undefined): string | undefined {
  const [page, name] = href?.split('#') ?? [];
  // `#/path` and `#!path` are a router's.
  if (!name || page !== location.href.split('#')[0] || /^([/!]|top$)/i.test(name)) return undefined;
  const id = name.replace(/(%[\da-f]{2})+/gi, (code) => new URLSearchParams(`a=${code}`).get('a') ?? code);
  return document.getElementById(id) || document.getElementsByName(id).length > 0 ? undefined : `#${name}`;
}

function purposeOf(element: Element): string {
  const { form, type } = element as HTMLInputElement;
  const isLine = isTag(element, 'input') && !/^(button|submit|image|checkbox|radio)$/.test(type);
  const acting = (isLine && form?.querySelector('button:not([type]), [type=submit]')) || element;
  const name = (nameOf(fieldOf(acting)) || visibleText(acting)).slice(0, LONGEST_NAME);
  const address = URL.parse(destinationOf(acting) ?? '');
  const isElsewhere = address && address.pathname + address.search !== location.pathname + location.search;
  const attributes = ['title', 'data-method', 'data-turbo-method'].map((each) => acting.getAttribute(each));
  // An icon has no name, and then its class is all that there is.
  const icon = /\p{L}/u.test(name) ? '' : `${acting.id} ${acting.classList.value}`;
  return [name, icon, ...attributes, isElsewhere ? address.pathname + address.search : ''].join(' ');
}

function describe(
  element: Element,
  all: Element[],
  name: (element: Element) => string,
): Omit<Control, 'dismisses' | 'needsMaterial' | 'isMenuAction'> {
  const selector = name(element);
  const field = fieldOf(element);
  const entry = entryInto(element, () => selector);
  const isLine = entry?.action === 'fill' && field.matches('input:not([type=range], [type=color])');
  const isField = field.matches(
    'select, textarea, [contenteditable], input:not([type=button], [type=submit], [type=image])',
  );
  const group =
    (field as HTMLButtonElement).form ??
    ancestry(element)
      .slice(1, GROUP_DEPTH + 1)
      .findLast((outer) => !outer.matches('body, html'));
  const opensOrCloses = field.matches('[role=combobox], [aria-haspopup]') || CLOSES.test(nameOf(field));
  const isSender = isLine || (!isField && !opensOrCloses && field.matches('button, input, [role=button]'));
  const own = isSender && group ? all.filter((control) => control !== element && holds(group, control)) : [];
  const href = element.matches('a') ? destinationOf(element) : undefined;
  const isSelected = ancestry(element)
    .slice(0, 2)
    .some(
      (each, level) =>
        (level === 0 || each.matches('li')) && (each.matches(SELECTED) || SELECTED_CLASS.test(each.classList.value)),
    );
  // A bare `#` is a placeholder, not a place.
  const isHere = href === location.href && /#./.test(href);
  const chain = ancestry(element).toReversed();
  return {
    selector,
    purpose: purposeOf(element),
    gesture: isLine ? { action: 'press', selector, key: 'Enter' } : (entry ?? { action: 'click', selector }),
    inputs: [...fillsOf(own, name), ...(isLine ? [entry] : [])],
    promisesEffect:
      !isField && !isSelected && !isHere && !element.matches('[role=slider], [role=textbox], [draggable=true]'),
    isGuessed: !field.matches(DECLARED) && !(element as HTMLElement).onclick,
    href,
    missingAnchor: missingAnchorOf(href),
    place: chain.slice(1).map((each, level) => [...renderedChildren(chain[level]!)].indexOf(each)),
  };
}

/** Makes the test that passes one line of each form, since Enter in any sends it, and the controls of one row of each list. */
function firstOfEachRepeated(all: Element[]): (control: Element) => boolean {
  const seen = new Map<Element, Set<string>>();
  const isFirst = (group: Element, key: string): boolean => {
    const keys = seen.get(group) ?? seen.set(group, new Set()).get(group)!;
    return keys.size < keys.add(key).size;
  };
  return (control) => {
    if (isTag(control, 'input') && control.form && LINE.test(control.type)) return isFirst(control.form, 'line');
    const row = control.closest('tr, li, [role=row], [role=listitem]');
    const own = row ? all.filter((other) => row.contains(other)) : [];
    // The items of a menu are rows too, and each does something else.
    const isMenu = (item: Element): boolean => own.length < 2 || item.querySelector('li') !== null;
    if (!row?.parentElement || (!row.matches('tr, [role=row]') && isMenu(row))) return true;
    const id = /\d/.test(control.id) ? '' : control.id;
    const place = [own.length, own.indexOf(control), control.localName, control.classList[0]];
    return isFirst(row.parentElement, [...place, id, control.getAttribute('href')].join());
  };
}

/** Up to `most` of the page's controls, leaving out the `earlier` ones. */
export function listControls(most: number, earlier?: Set<Element>): { controls: Control[]; unlisted: number } {
  const search = new Search();
  const selectors = new Map<Element, string>();
  const selectorOf = (element: Element): string =>
    selectors.get(element) ?? selectors.set(element, selectorFor(element, { search })).get(element)!;
  const counts = new Map<string, number>();
  const count = (key: string): number => counts.set(key, (counts.get(key) ?? 0) + 1).get(key)!;
  const all = usableControls();
  const ranked = all
    .filter((element) => !earlier?.has(element))
    .filter(firstOfEachRepeated(all))
    .map((element) => ({
      element,
      name: (nameOf(fieldOf(element)) || visibleText(element)).slice(0, LONGEST_NAME),
      shape: [element, element.parentElement].map((each) => `${each?.localName}.${each?.classList[0]}`).join(),
    }))
    // Controls with one shape and one name, as in the rows of a list, are taken to work alike.
    .filter(
      ({ element, name, shape }) =>
        count(`${shape} ${name} ${looksGenerated(element.id) ? '' : element.id} ${element.getAttribute('href')}`) ===
          1 || name === '',
    )
    // One of each shape comes before the second of any, so that a long list doesn't use up the limit.
    .map((entry) => ({ ...entry, rank: count(entry.shape) }))
    .toSorted((one, other) => one.rank - other.rank);
  return {
    controls: ranked.slice(0, most).map(({ element, name }) => ({
      ...describe(element, all, selectorOf),
      dismisses: DISMISSES.test(name),
      isMenuAction: element.matches('[role=menuitem]') && ACTION.test(name),
      needsMaterial: NEEDS_MATERIAL.test(name),
    })),
    unlisted: Math.max(0, ranked.length - most),
  };
}
