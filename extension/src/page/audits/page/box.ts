// Arithmetic on rectangles, in the coordinates of the viewport.
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const EVERYWHERE: Box = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };
/** The height of the rows by which `indexByRow` sorts boxes. */
const ROW_PX = 100;
/** A box that spans more rows, such as a virtual list's spacer, is offered for every query. */
const MOST_ROWS = 50;

export const widthOf = ({ left, right }: Box): number => Math.max(0, right - left);
export const heightOf = ({ top, bottom }: Box): number => Math.max(0, bottom - top);
export const areaOf = (box: Box): number => widthOf(box) * heightOf(box);
export const middleOf = (box: Box): [x: number, y: number] => [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
export const viewport = (): Box => ({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });

export const intersect = (one: Box, other: Box): Box => ({
  left: Math.max(one.left, other.left),
  top: Math.max(one.top, other.top),
  right: Math.min(one.right, other.right),
  bottom: Math.min(one.bottom, other.bottom),
});

/** How much of a box lies within another, from 0 to 1. */
export const shareIn = (box: Box, other: Box): number => areaOf(intersect(box, other)) / (areaOf(box) || 1);

/** Makes the function that gives the items at a box's height, so that a page's boxes needn't be compared in pairs. */
export function indexByRow<Item extends { box: Box }>(items: Item[]): (box: Box) => Item[] {
  const rows = new Map<number, Item[]>();
  const tall: Item[] = [];
  for (const item of items) {
    const [first, last] = [Math.floor(item.box.top / ROW_PX), Math.floor(item.box.bottom / ROW_PX)];
    if (last - first > MOST_ROWS) tall.push(item);
    else for (let row = first; row <= last; row++) (rows.get(row) ?? rows.set(row, []).get(row)!).push(item);
  }
  return (box) => [...tall, ...(rows.get(Math.floor(middleOf(box)[1] / ROW_PX)) ?? [])];
}
