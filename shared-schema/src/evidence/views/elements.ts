// What an element is to a person, and the names by which an outline finds it again.
import { classesOf, type SnapshotNode } from '../snapshot.ts';
import { ownTextOf, type SnapshotText } from '../snapshot-text.ts';
import { type Line, linesOf, tagOf } from './outline.ts';

type Element = Pick<Line, 'tag' | 'role'>;

const FIELD = /^(textbox|searchbox|combobox|spinbutton|slider|checkbox|radio|switch)$/;
const CONTROL = /^(button|link|tab|menuitem(checkbox|radio)?)$/;
const LANDMARK = /^(main|navigation|banner|contentinfo|complementary|search|form|(alert)?dialog|menu|tablist|toolbar)$/;
/** A longer text is prose or data. Half of it is not kept either, as that could be half of a secret. */
const LONGEST_WORDS = 48;
const MOST_CLASSES = 2;
/** An id or a class with a digit or a sign was most likely made by a program. */
const WRITTEN_NAME = /^(?!.*_r_)[a-z][a-z_-]{0,39}$/i;

export const isField = ({ tag, role = '' }: Element): boolean =>
  FIELD.test(role) || (/^(input|select|textarea)$/.test(tag) && role !== 'button');
export const isControl = (element: Element): boolean =>
  isField(element) || CONTROL.test(element.role ?? '') || element.tag === 'summary';
export const isLandmark = ({ role = '' }: Element): boolean => LANDMARK.test(role);
export const isPicture = ({ tag }: Element): boolean => /^(img|svg|canvas|video|iframe)$/.test(tag);

export const isOutOfFlow = ({ layout }: SnapshotNode): boolean =>
  /absolute|fixed|sticky/.test(layout.position ?? '') || !layout.display;

/** A role that says more than the tag does. */
export const roleOf = (element: Element): string | undefined =>
  (isControl(element) || isLandmark(element) || element.role === 'tabpanel') && element.role !== element.tag
    ? element.role
    : undefined;

/** A line's role, also where it is left out for being the same as the tag. */
export const withRole = ({ tag, role }: Element): Element => ({ tag, role: role ?? tag });

export function namesOf({ attributes }: Pick<SnapshotNode, 'attributes'>): Pick<Line, 'id' | 'classes'> {
  const classes = classesOf(attributes.class).filter((name) => WRITTEN_NAME.test(name));
  return {
    id: WRITTEN_NAME.test(attributes.id ?? '') ? attributes.id : undefined,
    classes: classes.slice(0, MOST_CLASSES),
  };
}

/** A control's or a picture's name, or the text that stands directly in any other element. Never what a field holds. */
export function textOf(node: SnapshotNode, texts: SnapshotText): string {
  if (isField(node) || node.tag === 'img') return node.name ?? '';
  // An icon font's characters are for private use.
  const text = (isControl(node) ? texts.of(node) : ownTextOf(node)).replace(/\p{Co} ?/gu, '').trim();
  return text || (isControl(node) ? node.name?.replace(/\p{Co} ?/gu, '').trim() || (node.attributes.title ?? '') : '');
}

/** A text as an outline keeps it: without numbers and addresses, which are data. */
export const wordsIn = (text: string): string =>
  text.length > LONGEST_WORDS || text.includes('\0')
    ? '*'
    : text.replace(/\S*[\d@]\S*( \S*[\d@]\S*)*/g, '*').replaceAll('|', '/');

export const hasWords = ({ words = '' }: Line): boolean => /\p{L}{2}/u.test(words);

/** How messages call an element. */
export function describe(line: Line): string {
  if (hasWords(line)) return `${tagOf(line)} "${line.words}"`;
  const inside = line.id || /^(html|body|main)$/.test(line.tag) ? undefined : linesOf(line).find(hasWords);
  return inside ? `${tagOf(line)} with "${inside.words}"` : tagOf(line);
}

/** The classes that a selector asks of the element itself. */
export function subjectClassesOf(selector: string): string[] {
  const plain = selector.replace(/(?<!\\)(\[[^\]]*\]|\([^()]*\)+)/g, '');
  const subject = plain.split(/(?<!\\)[ >+~]/).at(-1)!;
  return Array.from(subject.matchAll(/(?<!\\)\.((?:\\.|[\w-])+)/g), ([, name]) => name!.replace(/\\(.)/g, '$1'));
}
