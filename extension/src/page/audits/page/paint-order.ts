// Works out which of two elements is painted on top. A hit test can't: it sees only the viewport, and not an element
// with `pointer-events: none`, which is what an open menu often gives to the rest of the page.
import { isInTopLayer, MEDIA, type Part } from './layout.ts';

/** For each enclosing layer, outermost first: its z level, and its place in the document. */
type Path = [level: number, index: number][];

interface Stacking {
  own: Path;
  /** The path of the stacking context that its positioned descendants belong to. */
  context: Path;
}

const CONTEXT_MAKERS = ['transform', 'translate', 'scale', 'rotate', 'filter', 'backdropFilter', 'clipPath'] as const;
const known = new WeakMap<Part, Stacking>();

function stack(part: Part): Stacking {
  const { style, position, parent, index, element } = part;
  if (!parent) return { own: [], context: [] };
  const outer = stackingOf(parent);
  const isItem = /flex|grid/.test(parent.style.display);
  const z = position !== 'static' || isItem ? Number.parseInt(style.zIndex) : Number.NaN;
  const isContext =
    !Number.isNaN(z) ||
    /fixed|sticky/.test(position) ||
    style.opacity !== '1' ||
    style.isolation === 'isolate' ||
    CONTEXT_MAKERS.some((prop) => style[prop] !== 'none');
  if (isContext || position !== 'static') {
    // Level 0 is that of the content in the flow.
    const level = z < 0 ? z : (z || 0) + 1;
    const own: Path = isInTopLayer(part) ? [[Number.MAX_SAFE_INTEGER, index]] : [...outer.context, [level, index]];
    return { own, context: isContext || isInTopLayer(part) ? own : outer.context };
  }
  const isPaintedWhole = isItem || style.display.startsWith('inline-') || element.matches(MEDIA);
  return isPaintedWhole ? { own: [...outer.own, [0, index]], context: outer.context } : outer;
}

const stackingOf = (part: Part): Stacking => known.get(part) ?? known.set(part, stack(part)).get(part)!;

/** Whether one element's background is painted over another's text. */
export function isPaintedOver(upper: Part, lower: Part): boolean {
  const [above, below] = [stackingOf(upper).own, stackingOf(lower).own];
  for (let depth = 0; depth < Math.max(above.length, below.length); depth++) {
    const [[level, index], [otherLevel, otherIndex]] = [above[depth] ?? [0, -1], below[depth] ?? [0, -1]];
    if (level !== otherLevel) return level > otherLevel;
    if (index !== otherIndex) return index > otherIndex;
  }
  return false;
}
