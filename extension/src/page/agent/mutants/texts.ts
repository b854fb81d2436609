// Finds the texts that a journey changes in place, and keeps one of them from changing.
import { collapseSpace } from '@witness/shared-schema/pattern';
import type { LiveSnapshot } from '../../snapshot/live-snapshot.ts';
import { circumstancesOf, generalize } from '@witness/shared-schema/evidence';
import { elementAt, rawTextOf, textNodesOf } from './paths.ts';

export interface ChangedText {
  path: string;
  /** Its tag and first class, which its like in a list or a grid share. */
  kind: string;
  from: string;
}

/** An editor may put back what it wrote, and the two would never stop. */
const MOST_REWRITES = 1000;

/** Follows which texts change in place, from one look at the page to the next. */
export class TextSurvey {
  #byPath = new Map<string, string>();
  #byElement = new WeakMap<Element, string>();

  take(snapshot: LiveSnapshot, pathOf: (element: Element) => string, typed: string[]): ChangedText[] {
    const circumstances = circumstancesOf(snapshot, typed);
    const gist = (text: string): string => generalize(collapseSpace(text), circumstances);
    const changed: ChangedText[] = [];
    const byPath = new Map<string, string>();
    for (const [id, element] of snapshot.elements) {
      const [path, text] = [pathOf(element), rawTextOf(element)];
      if (snapshot.nodes[id]!.isUnread || text.trim() === '' || element.matches(':read-write, textarea')) continue;
      byPath.set(path, text);
      // A framework may have made the element anew; an empty or hidden one was not among those seen.
      const from = this.#byElement.get(element) ?? this.#byPath.get(path);
      if (from === undefined || from === text || gist(from) === gist(text)) continue;
      changed.push({ path, kind: `${element.localName}.${element.classList[0] ?? ''}`, from });
    }
    this.#byPath = byPath;
    this.#byElement = new WeakMap();
    for (const root of [document, ...snapshot.shadowRoots]) {
      for (const element of root.querySelectorAll('*')) this.#byElement.set(element, rawTextOf(element));
    }
    return changed;
  }
}

/** Makes the function that puts an element's earlier text back, and says whether it had to. */
export function textFreezer({ path, from }: Pick<ChangedText, 'path' | 'from'>, undos: (() => void)[]): () => boolean {
  let rewrites = 0;
  return () => {
    const element = elementAt(path);
    const nodes = element ? textNodesOf(element) : [];
    if (nodes.length === 0 || rawTextOf(element!) === from || ++rewrites > MOST_REWRITES) return false;
    // The nodes stay, as a framework holds on to them.
    for (const [at, node] of nodes.entries()) {
      const { data } = node;
      undos.push(() => (node.data = data));
      node.data = at === 0 ? from : '';
    }
    return true;
  };
}
