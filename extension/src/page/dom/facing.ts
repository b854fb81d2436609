// Finds whether a 3D transform has turned an element's hidden back to the viewer.
import { renderedParent } from './tree.ts';

const AXES: Record<string, string> = { x: '1 0 0', y: '0 1 0', z: '0 0 1' };

function matrixOf({ transform, rotate }: CSSStyleDeclaration): DOMMatrix {
  const [, axis, angle] = /^(.+) (\S+deg)$/.exec(rotate) ?? [];
  const turn = axis ? `rotate3d(${(AXES[axis] ?? axis).replaceAll(' ', ', ')}, ${angle})` : 'none';
  return new DOMMatrix(turn).multiply(new DOMMatrix(transform));
}

/** Whether the element shows its back, which it doesn't draw: the far side of a card that flips. */
export function isTurnedAway(element: Element, style: CSSStyleDeclaration): boolean {
  // Children that keep a depth of their own are drawn even so.
  if (style.backfaceVisibility !== 'hidden' || style.transformStyle === 'preserve-3d') return false;
  let matrix = matrixOf(style);
  for (let outer = renderedParent(element); outer; outer = renderedParent(outer)) {
    const around = getComputedStyle(outer);
    if (around.display === 'contents') continue;
    if (around.transformStyle !== 'preserve-3d' || around.overflow !== 'visible') break;
    matrix = matrixOf(around).multiply(matrix);
  }
  return matrix.inverse().m33 < 0;
}
