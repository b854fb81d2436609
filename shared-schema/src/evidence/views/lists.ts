// Tells which of an element's children are the items of a list, whose number and words are data.
import { childrenOf, classesOf, descendantsOf, type Snapshot, type SnapshotNode } from '../snapshot.ts';
import { isControl, isField, namesOf } from './elements.ts';

const ITEM = /^(li|tr|dt|dd|article|listitem|row|option|treeitem)$/;
const CELL = /^(td|th|cell|gridcell|columnheader|rowheader)$/;
/** More like controls than this in one menu or bar were not written one by one. */
const MOST_WRITTEN_CONTROLS = 12;

const is = (kind: RegExp, { tag, role = '' }: SnapshotNode): boolean => kind.test(tag) || kind.test(role);

/** Whether what an element holds is the app's navigation, and so the same whatever the data. */
export const isNavigation = ({ role = '', attributes }: SnapshotNode): boolean =>
  /^(navigation|menu|menubar|tablist|toolbar|banner|contentinfo)$/.test(role) ||
  /(?<![a-z])(nav|navbar|menu|toolbar|tabs)(?![a-z])/i.test(`${attributes.id} ${attributes.class}`);

function shapeOf(snapshot: Snapshot, node: SnapshotNode, depth: number): string {
  const inside = depth > 0 ? childrenOf(snapshot, node).map((child) => shapeOf(snapshot, child, depth - 1)) : [];
  return `${node.tag}(${[...new Set(inside)].join()})`;
}

/** The rows of a form, a row of headings, and the entries of a menu look alike, but each was written by itself. */
function areWritten(snapshot: Snapshot, items: SnapshotNode[], isInNavigation: boolean): boolean {
  const contents = items.slice(0, MOST_WRITTEN_CONTROLS + 1).map((item) => descendantsOf(snapshot, item));
  const controls = contents.map((nodes) => nodes.filter(isControl));
  if (
    items.length === 1 &&
    childrenOf(snapshot, items[0]).filter(({ tag, role }) => tag === 'th' || role === 'columnheader').length > 1
  )
    return true;
  const fields = controls.flatMap(
    (own) => own.find((control) => isField(control) && !/checkbox|radio/.test(control.role ?? '')) ?? [],
  );
  if (fields.length * 2 >= contents.length && new Set(fields.map(({ name }) => name)).size === fields.length)
    return true;
  if (items.length > MOST_WRITTEN_CONTROLS || items[0]!.role === 'option') return false;
  return isInNavigation ? controls.some(({ length }) => length > 0) : items.every(({ role }) => role === 'button');
}

/** Someone gave it an id of its own, so it is a part of the layout, whatever classes it shares with the next. */
const isOneOfAKind = (node: SnapshotNode): boolean => !is(ITEM, node) && namesOf(node).id !== undefined;

/** An item may have a class or two that the others lack, such as `active`. */
function haveLikeClasses(one: SnapshotNode, other: SnapshotNode): boolean {
  const [ones = [], others = []] = [one, other].map(({ attributes }) => classesOf(attributes.class));
  const shared = ones.filter((name) => others.includes(name)).length;
  return shared * 2 >= Math.min(ones.length, others.length) && shared * 3 >= Math.max(ones.length, others.length);
}

export function listsIn(snapshot: Snapshot, children: SnapshotNode[], isInNavigation: boolean): SnapshotNode[][] {
  const groups: SnapshotNode[][] = [];
  for (const child of children.filter((each) => !is(CELL, each) && !isOneOfAKind(each))) {
    const group = groups.find(
      ([first]) => first!.tag === child.tag && (is(ITEM, child) || haveLikeClasses(first!, child)),
    );
    if (!group?.push(child)) groups.push([child]);
  }
  return groups.filter((items) => {
    const first = items[0]!;
    const hasClass = classesOf(first.attributes.class).length > 0;
    const areAlike = (): boolean => items.every((item) => shapeOf(snapshot, item, 2) === shapeOf(snapshot, first, 2));
    const isList = is(ITEM, first) || (items.length >= (hasClass ? 2 : 3) && (items.length > 3 || areAlike()));
    return isList && !areWritten(snapshot, items, isInNavigation);
  });
}
