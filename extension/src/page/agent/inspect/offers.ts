// Lists the controls that a page offers now by role and name, for an agent's live page.
import { isSecretField } from '../../dom/secret-fields.ts';
import { checkedOf, isDisabled, valueOf } from '../../dom/state.ts';
import { visibleText } from '../../dom/text.ts';
import { ancestry, holds, isTag } from '../../dom/tree.ts';
import { kindOfElement, selectorFor } from '../../selectors/locate.ts';
import { nameOf } from '../../selectors/search.ts';
import { usableControls } from './control-plans.ts';
import { fieldOf } from './controls.ts';

export interface Offer {
  role: string;
  name: string;
  /** For one of several with this role and name: the words of its row or card. */
  around?: string;
  value?: string;
  options?: string[];
  checked?: boolean;
  disabled?: true;
}

const MOST_OFFERS = 1000;
/** The runner cuts texts shorter, once it has masked them. */
const LONGEST_TEXT = 500;

let offered: Element[] = [];

function offerOf(control: Element): Offer {
  const field = fieldOf(control);
  const checked = checkedOf(control);
  const own = checked === undefined && !field.matches('[type=button], [type=submit]') ? valueOf(field) : undefined;
  // A custom dropdown shows its choice as its text.
  const value = own ?? (field.matches('[role=combobox]') ? visibleText(field) : undefined);
  return {
    role: kindOfElement(field),
    name: (nameOf(field) || visibleText(control)).slice(0, LONGEST_TEXT),
    value: value && (isSecretField(field) ? '…' : value.slice(0, LONGEST_TEXT)),
    options: isTag(field, 'select') ? [...field.options].map(({ label }) => label) : undefined,
    checked,
    disabled: isDisabled(field) || undefined,
  };
}

export function listOffers(): Offer[] {
  const isSetAside = (control: Element): boolean =>
    ancestry(control).some((outer) => outer.matches('[aria-hidden=true], [inert]'));
  offered = usableControls()
    .filter((control) => !isSetAside(control))
    .slice(0, MOST_OFFERS);
  const offers = offered.map(offerOf);
  const groups = new Map<string, Element[]>();
  const twins = offers.map(({ role, name }, at) => {
    const group = groups.get(`${role} ${name}`) ?? [];
    groups.set(`${role} ${name}`, group).get(`${role} ${name}`)!.push(offered[at]!);
    return group;
  });
  return offers.map((offer, at) => {
    const [control, group] = [offered[at]!, twins[at]!];
    if (group.length === 1) return offer;
    const neighbours = [-1, 1].flatMap((step) => group[group.indexOf(control) + step] ?? []);
    const own = ancestry(control).findLast((outer) => !neighbours.some((twin) => holds(outer, twin)));
    const around = visibleText(own ?? control).replace(offer.name, '');
    return { ...offer, around: around.trim().slice(0, LONGEST_TEXT) };
  });
}

/** `index` is into the last list. */
export const selectorOfOffer = (index: number): string => selectorFor(offered[index]!);
