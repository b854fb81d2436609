// Tells what kind of thing a snapshot's node is, by its role and its tag.
import { childrenOf, type Snapshot, type SnapshotNode } from './snapshot.ts';

/** `names` is a list of roles and tags, by spaces. */
export function isOneOf(names: string): (node: SnapshotNode) => boolean {
  const set = new Set(names.split(' '));
  return ({ role, tag }) => set.has(tag) || (role !== undefined && set.has(role));
}

export const isRow = isOneOf('tr li row listitem option article treeitem');
export const isCell = isOneOf('td th cell gridcell columnheader rowheader');
export const isHeading = isOneOf('heading legend caption');
export const isDialog = isOneOf('dialog alertdialog');
export const isField = isOneOf('input textarea select');
export const isControl = isOneOf(
  'a button link tab menuitem menuitemcheckbox menuitemradio option label summary input select',
);
/** What surrounds the content on every page of an app. */
export const isChrome = isOneOf('navigation banner contentinfo complementary footer toolbar menubar tablist');

/** The names that its author gave it: its id and its classes. */
export const namesOf = ({ attributes }: SnapshotNode): string => `${attributes.id ?? ''} ${attributes.class ?? ''}`;

/** A `th` heads a column unless it stands in a row of data. */
export const isColumnHeader = (snapshot: Snapshot, node: SnapshotNode): boolean =>
  node.role === 'columnheader' ||
  (node.tag === 'th' &&
    !childrenOf(snapshot, snapshot.nodes[node.parent ?? 0]).some(
      ({ tag, parts }) => tag === 'td' && parts.some((part) => typeof part !== 'string' || part.trim()),
    )) ||
  (node.tag === 'th' && snapshot.nodes[snapshot.nodes[node.parent ?? 0]?.parent ?? 0]?.tag === 'thead');
