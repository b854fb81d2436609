// Names a value by what it means: the cell of a row under a header, or what stands beside a label.
import {
  isField,
  childrenOf,
  descendantsOf,
  isCell,
  isColumnHeader,
  isControl,
  isHeading,
  isOneOf,
  isRow,
  isVolatile,
  namesOf,
  type SnapshotNode,
} from '../../evidence/index.ts';
import { isNumeric, quoteInSelector } from '../../text/selector-parts.ts';
import { chainIn, type Scene } from '../scene.ts';
import { MOST } from '../scores.ts';
import { keysOf } from './list-items.ts';

export interface Meaning {
  selector: string;
  /** The header or the label. */
  label: string;
  /** For a cell: its row's key. */
  row?: string;
  /** The element that the selector finds. */
  node: SnapshotNode;
}

const isTable = isOneOf('table grid treegrid');
const isButton = isOneOf('button tab menuitem');
const isTerm = isOneOf('dt th term rowheader label');

const isName = ({ circumstances }: Scene, text: string): boolean =>
  /^[^\0]*\p{L}[^\0]*$/u.test(text) && text.length <= MOST.name && !isVolatile(text, circumstances);

/** The selector, if it finds one element and that has just the node's words. */
function verified(scene: Scene, node: SnapshotNode, meaning: Omit<Meaning, 'node'>): Meaning | undefined {
  const [id, other] = scene.ask.finds(meaning.selector);
  const found = scene.after.snapshot.nodes[id ?? 0];
  const isSame = found && (chainIn(scene, node).includes(found) || chainIn(scene, found).includes(node));
  return isSame && other === undefined && scene.after.text.of(found) === scene.after.text.of(node)
    ? { ...meaning, node: found }
    : undefined;
}

export function headerOf(scene: Scene, cell: SnapshotNode): string | undefined {
  const { snapshot, text } = scene.after;
  const middle = cell.box.x + cell.box.width / 2;
  // Some grids keep their headers in a table of their own, beside that of the rows.
  const chain = chainIn(scene, cell);
  const tables = chain.slice(chain.findIndex(isTable)).slice(0, 6);
  const headers = tables
    .map((outer) => descendantsOf(snapshot, outer).filter((node) => isColumnHeader(snapshot, node)))
    .find(({ length }) => length > 0);
  const header = headers?.findLast(({ box }) => box.x <= middle && middle <= box.x + box.width && box.y < cell.box.y);
  // A sorted column's arrow is no part of its name.
  return header && text.of(header).replace(/^[^\p{L}\d#%]+|[^\p{L}\d#%)]+$/gu, '');
}

/** The selector of the row around a node, by words of the row that are not the node's own. */
export function rowAround(scene: Scene, node: SnapshotNode): (Meaning & { row: string }) | undefined {
  const row = chainIn(scene, node).find(isRow);
  const key = row && keysOf(scene, scene.after, row).get(row);
  if (
    !key ||
    !isName(scene, key.text) ||
    chainIn(scene, key.node).includes(node) ||
    chainIn(scene, node).includes(key.node)
  )
    return undefined;
  return verified(scene, row, {
    selector: `row=${quoteInSelector(key.text)}`,
    label: key.text,
    row: key.text,
  }) as Meaning & { row: string };
}

function asCell(scene: Scene, node: SnapshotNode): Meaning | undefined {
  const cell = chainIn(scene, node).find(isCell);
  const label = cell && headerOf(scene, cell);
  const row = label && isName(scene, label) ? rowAround(scene, node) : undefined;
  return (
    row &&
    verified(scene, node, {
      selector: `${row.selector} >> cell=${quoteInSelector(label!)}`,
      label: label!,
      row: row.row,
    })
  );
}

/** The words that label a node, if some do. A number takes any short words beside it; other values need a clear label. */
export function labelOf(scene: Scene, node: SnapshotNode): string | undefined {
  const { snapshot, text } = scene.after;
  const value = chainIn(scene, node).findLast((outer) => text.of(outer) === text.of(node))!;
  const siblings = childrenOf(snapshot, snapshot.nodes[value.parent ?? 0]);
  const worded = siblings.filter((child) => text.of(child) !== '');
  const isNumber = isNumeric(text.of(node));
  // A figure may stand above its label.
  const label = worded[worded.indexOf(value) - 1] ?? (isNumber ? worded[1] : undefined);
  if (!label || isColumnHeader(snapshot, label) || (isCell(label) && headerOf(scene, label) !== undefined))
    return undefined;
  const words = text.of(label);
  // A form's labels are its fields', and what stands in a button or a link is its name.
  const parts = [...descendantsOf(snapshot, label), ...descendantsOf(snapshot, value)];
  const isOfControl =
    parts.some((part) => isField(part) || isButton(part)) ||
    siblings.some(isField) ||
    chainIn(scene, label).slice(1).some(isControl);
  if (isOfControl || text.of(value).endsWith(':') || descendantsOf(snapshot, value).some(isTerm)) return undefined;
  const isPair = worded.length === 2 || label.tag === 'dt';
  const isClear =
    words.endsWith(':') || (isPair && (isTerm(label) || /(^|[ _-])(label|key)( |$)/.test(namesOf(label))));
  const isLoose =
    isNumber &&
    !isNumeric(words) &&
    !descendantsOf(snapshot, label).some(isControl) &&
    (worded.length <= 3 || isHeading(label));
  return (isClear || isLoose) && isName(scene, words) ? words.replace(/ ?:$/, '') : undefined;
}

export function meaningOf(scene: Scene, node: SnapshotNode): Meaning | undefined {
  const label = labelOf(scene, node);
  if (!label) return asCell(scene, node);
  const engine = isNumeric(scene.after.text.of(node)) ? 'number' : 'labelled';
  const selector = `${engine}=${quoteInSelector(label)}`;
  const inRow = (): Meaning | undefined => {
    const row = rowAround(scene, node);
    return row && row.row !== label
      ? verified(scene, node, { selector: `${row.selector} >> ${selector}`, label, row: row.row })
      : undefined;
  };
  return verified(scene, node, { selector, label }) ?? inRow();
}
