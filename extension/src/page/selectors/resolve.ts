// Finds the elements that a Playwright selector matches, from inside the page.
import { Ivya } from 'ivya';

/** What any Playwright selector matches in this frame; nothing when it can't be parsed. */
export function resolveSelector(selector: string, root: Node = document): Element[] {
  try {
    return Ivya.create({ browser: 'chromium' }).queryLocatorSelectorAll(selector, root);
  } catch {
    return [];
  }
}
