// Lists the ways to select an element (test id, role, text, id, class), each with its cost.
import { quoteInSelector } from '@witness/shared-schema/evidence';
import { calendarDayOf } from './calendar-day.ts';
import { ENGINES, LIST_ROWS } from './engines.ts';
import { collapseSpace } from '@witness/shared-schema/pattern';
import { isTag } from '../dom/tree.ts';
import { isDescriptiveClass, looksGenerated, namesState } from './generated-names.ts';
import { isAttributeSetByHover, isTextSetByHover } from './hover-changes.ts';
import { isExposed, isNameDisputed, nameOf, ownTexts, roleOf, type Scope, type Search } from './search.ts';

/** How likely each way of naming an element is to break on a harmless edit; lower is sturdier. */
export const COST = {
  testId: 0,
  roleAndName: 10,
  placeholder: 20,
  text: 30,
  id: 35,
  row: 38,
  attribute: 42,
  role: 50,
  className: 56,
  index: 62,
  tag: 70,
  position: 100,
};

/** One part of a selector, and how to find what it matches. */
export interface Query {
  source: string;
  cost: number;
  find(search: Search, scope: Scope): Iterable<Element>;
}

export interface Unstable {
  /** Text that may be different next time, or is secret. */
  text?(text: string, element: Element): boolean;
  /** A class that has been seen to come and go. */
  className?(name: string): boolean;
}

const LONGEST_TEXT = 60;
const TEST_IDS = ['data-testid', 'data-test-id', 'data-test', 'data-cy', 'data-qa'];
const WORDED_ATTRIBUTES = ['aria-label', 'title', 'alt'];
const NAMING_ATTRIBUTE = /^(name|for|part|href|slot|panel|label|data-.+|(?!aria-|ng-)\w+-(id|key|name|type))$/;
/** Other `data-` attributes are more often settings than names. */
const IDENTIFYING_DATA =
  /-(id|key|name|ref|path|action|role|type|value|field|tab|target|slot|label|placeholder|filter|page|view)$/;
const INDEX_ATTRIBUTE = /^(data-value|(data-|aria-)?(row|col|column|item|slide)?-?index|data-(row|col|x|y))$/;
/** Of these a page has one, or few, so the tag says enough. */
const TELLING_TAGS = /^(html|body|main|h1|canvas|video|iframe|dialog|textarea|table|form|nav|output)$|-/;
export const ROWS = 'li, tr, article, section, fieldset, details, label, [role=row], [role=listitem], [role=group]';

const css = (source: string, cost: number): Query => ({
  source,
  cost,
  find: (search, scope) => search.css(scope, source),
});

function isFit(text: string, element: Element, unstable: Unstable): boolean {
  // Private-use characters are icon fonts, which engines read differently.
  const isPlain = text.length > 0 && text.length <= LONGEST_TEXT && !/[\p{Co}\p{Cc}]/u.test(text);
  return isPlain && !unstable.text?.(text, element);
}

/** A component library gives each of its text boxes the test id "textbox", which the next one will have too. */
const namesOnlyKind = (testId: string, element: Element): boolean =>
  [roleOf(element), element.localName, element.getAttribute('type')].includes(testId.toLowerCase());

function attributeQueries(element: Element, unstable: Unstable): Query[] {
  return [...element.attributes].flatMap(({ name, value }) => {
    if (!/^[a-z][a-z\d-]*$/.test(name) || isAttributeSetByHover(element, name) || !isFit(value, element, unstable))
      return [];
    const query = (cost: number, tag = ''): Query => css(`${tag}[${name}=${quoteInSelector(value)}]`, cost);
    if (TEST_IDS.includes(name))
      return /\d{4}|[\da-f]{8}/.test(value) ? [] : query(namesOnlyKind(value, element) ? COST.role : COST.testId);
    if (name === 'placeholder') return query(COST.placeholder);
    if (WORDED_ATTRIBUTES.includes(name)) return query(COST.attribute);
    if (INDEX_ATTRIBUTE.test(name) && /^\d{1,5}$/.test(value)) return query(COST.index);
    if (name === 'type' && isTag(element, 'input')) return query(COST.role + 1, 'input');
    if (name === 'contenteditable' && value !== 'false') return query(COST.role + 1);
    const isState =
      namesState(name) || /^(true|false|#|top|bottom|left|right)$/.test(value) || /theme|side|placement/.test(name);
    if (!NAMING_ATTRIBUTE.test(name) || isState || looksGenerated(value) || namesState(value)) return [];
    const cost = name.startsWith('data-') && !IDENTIFYING_DATA.test(name) ? COST.index : COST.attribute + 1;
    return query(cost, name.includes('-') ? '' : CSS.escape(element.localName));
  });
}

function classesOf(element: Element, unstable: Unstable): string[] {
  return [...element.classList]
    .filter((name) => isDescriptiveClass(name) && !unstable.className?.(name))
    .slice(0, 4)
    .map((name) => `.${CSS.escape(name)}`);
}

/** The ways to name an element by what it is itself, sturdiest first. With `withoutText`, none relies on its text. */
export function ownQueries(element: Element, unstable: Unstable, withoutText: boolean): Query[] {
  const tag = CSS.escape(element.localName);
  if (tag === 'html' || tag === 'body') return [css(tag, COST.testId)];
  const queries = attributeQueries(element, unstable);
  const day = calendarDayOf(element);
  if (day) {
    const source = `[${day.name}=${quoteInSelector(day.relative)}]`;
    queries.push({ ...css(`[${day.name}=${quoteInSelector(day.value)}]`, COST.roleAndName - 1), source });
  }

  const role = element.matches('input[type=file]') ? undefined : roleOf(element);
  if (role && (!element.isConnected || isExposed(element))) {
    const name = nameOf(element);
    const isOwnText = !element.matches('input, select, textarea, [aria-label], [aria-labelledby]');
    if (isFit(name, element, unstable) && !(withoutText && isOwnText) && !isNameDisputed(element)) {
      const find: Query['find'] = (search, scope) => search.role(scope, role, name);
      queries.push({ source: `role=${role}[name=${quoteInSelector(name)}]`, cost: COST.roleAndName, find });
    }
    const cost =
      /^(main|dialog|alertdialog|alert|status|grid|navigation|banner|contentinfo|menu|listbox|tooltip)$/.test(role)
        ? COST.role
        : COST.tag - 4;
    queries.push({ source: `role=${role}`, cost, find: (search, scope) => search.role(scope, role) });
  }

  const isEdited =
    isTag(element, 'textarea') || element.matches('[contenteditable]') || isTextSetByHover(element, element);
  const text = withoutText || isEdited ? undefined : ownTexts(element).find((run) => isFit(run, element, unstable));
  if (text) {
    // A bare number or sign is data more often than a name.
    const cost = /\p{L}/u.test(text) ? COST.text : COST.attribute + 2;
    queries.push({ source: `text=${quoteInSelector(text)}`, cost, find: (search, scope) => search.text(scope, text) });
  }

  const id = element.getAttribute('id');
  if (id && !looksGenerated(id) && !isAttributeSetByHover(element, 'id'))
    queries.push(css(`#${CSS.escape(id)}`, COST.id));
  queries.push(...classesOf(element, unstable).map((name) => css(name, COST.className)));
  queries.push(
    css(tag, TELLING_TAGS.test(tag) ? COST.role + 2 : /^(div|span|g)$/.test(tag) ? COST.tag + 15 : COST.tag),
  );
  return queries.toSorted((one, other) => one.cost - other.cost);
}

const MOST_ROW_TEXTS = 3;
const MOST_ROW_ELEMENTS = 80;
/** More than a sentence describes a thing, and is reworded far more often than its name. */
const PROSE = / \p{Ll}{3,}[.!?] \p{Lu}\p{L}* \p{L}/u;

/** One at a time, since the second match ends a search. */
function* parentsOf(elements: Iterable<Element>): Generator<Element> {
  const seen = new Set<Element>();
  for (const { parentElement: parent } of elements) {
    if (!parent || seen.has(parent)) continue;
    seen.add(parent);
    yield parent;
  }
}

/** The ways to tell a row or card from its twins by its words. Text inside `except` is not used. */
export function rowQueries(row: Element, unstable: Unstable, except?: Element): Query[] {
  const inside = row.getElementsByTagName('*');
  if (inside.length > MOST_ROW_ELEMENTS || row.matches('html, body')) return [];
  // Words that the next row has too, such as its "Edit" and "Delete", tell nothing apart.
  const twin = [row.nextElementSibling, row.previousElementSibling].find(
    (other) => other?.localName === row.localName && other.getElementsByTagName('*').length <= MOST_ROW_ELEMENTS,
  );
  const shared = new Set(twin ? [twin, ...twin.getElementsByTagName('*')].flatMap(ownTexts) : []);
  const wordings = [row, ...inside]
    .filter((element) => !except?.contains(element) && !element.matches('script, style, textarea, option'))
    .flatMap((element) => ownTexts(element).map((text) => ({ element, text })))
    .filter(({ element, text }) => isFit(text, element, unstable) && !PROSE.test(text) && element.checkVisibility())
    .filter(({ element }) => !isTextSetByHover(element, row))
    .toSorted((one, other) => Number(shared.has(one.text)) - Number(shared.has(other.text)) || rank(one) - rank(other))
    .slice(0, MOST_ROW_TEXTS);

  const role = row.getAttribute('role');
  const tag = CSS.escape(row.localName);
  const ownKind = role && /^\w+$/.test(role) ? `[role="${role}"]` : tag;
  const isRow = row.matches(ROWS) || tag.includes('-') || row.matches('button, a');
  const kind = isRow ? ownKind : classesOf(row, unstable)[0];
  const cost = isRow ? COST.row : COST.className;
  return wordings.flatMap(({ element, text }): Query[] => {
    const queries: Query[] = [];
    if (row.matches(LIST_ROWS)) {
      const find: Query['find'] = (search, scope) => ENGINES.row(scope, text, search.shadowRootsIn(scope));
      queries.push({ source: `row=${quoteInSelector(text)}`, cost: /\p{L}/u.test(text) ? cost - 1 : cost + 7, find });
    }
    if (kind) {
      const find: Query['find'] = (search, scope) => search.hasText(scope, kind, text);
      // A number is part of too many others.
      queries.push({
        source: `${kind}:has-text(${quoteInSelector(text)})`,
        cost: /\p{L}/u.test(text) ? cost : cost + 8,
        find,
      });
    }
    if (element.parentElement === row) {
      // Not `:has(> ...)`, which takes Playwright seconds on a long list. A wrapper would break this, so it ranks low.
      const find: Query['find'] = (search, scope) => parentsOf(search.text(scope, text));
      queries.push({ source: `text=${quoteInSelector(text)} >> ..`, cost: COST.className + 2, find });
    }
    return queries;
  });
}

/** A row is known by its title before its buttons and numbers. */
function rank({ element, text }: { element: Element; text: string }): number {
  if (element.closest('h1, h2, h3, h4, h5, h6, th, legend')) return 0;
  if (element.closest('button, [role=button]')) return 3;
  if (!/\p{L}/u.test(text)) return 2;
  // Several words, or a link, are more often a name than one word, which is more often a status.
  return 1.5 - Number(collapseSpace(text).includes(' ')) / 4 - Number(element.closest('a') !== null) / 4;
}
