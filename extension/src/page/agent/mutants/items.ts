// Keeps an item of a list from showing.
import { elementAt } from './paths.ts';

/** Makes the function that hides the item, and says whether it had to. It stays in place, as a framework holds on to it. */
export function itemHider(path: string, undos: (() => void)[]): () => boolean {
  return () => {
    const { style } = (elementAt(path) ?? {}) as Partial<HTMLElement>;
    if (!style || style.display === 'none') return false;
    const { display } = style;
    undos.push(() => (style.display = display));
    style.setProperty('display', 'none', 'important');
    return true;
  };
}
