// Finds a frame's place among its parent's frames, and the element that holds a frame.
import { Search } from '../page/selectors/search.ts';
import { focusedElement } from '../page/dom/tree.ts';
import type { FramePath } from '../recording/messages.ts';

/** A frame in a shadow root is not among its parent's `frames`. */
const UNLISTED = -1;

function indexOf(frame: Window): number {
  const index = Array.from({ length: frame.parent.length }, (_, at) => frame.parent[at]).indexOf(frame);
  return index < 0 ? UNLISTED : index;
}

/** Works across origins: a window may count its parent's frames, and compare them with itself. */
export function ownFramePath(): FramePath {
  const path: FramePath = [];
  for (let frame: Window = window; frame.parent && frame !== frame.parent; frame = frame.parent)
    path.unshift(indexOf(frame));
  return path;
}

/** The element that holds the frame at this path, if this document is its parent. */
export function frameElementAt(path: FramePath): Element | undefined {
  if (path.slice(0, -1).join() !== ownFramePath().join()) return undefined;
  const elements = [...new Search().css(document, 'iframe, frame')] as HTMLIFrameElement[];
  const matching = elements.filter(({ contentWindow }) => contentWindow && indexOf(contentWindow) === path.at(-1));
  return matching.length === 1 ? matching[0] : matching.find((element) => element === focusedElement());
}
