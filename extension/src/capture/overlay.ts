// What the element picker and the recorder share in one frame.

/** Where the picker, which is a script of its own, meets the recorder. */
export interface SharedOverlay {
  /** Witness's own elements in the page, which are never observed. */
  hosts: WeakSet<Element>;
  /** While it is set, it gets all input, and nothing is recorded. */
  onInput?: (event: Event) => void;
}

/** The extension's scripts in one frame share a global object, which the page can't see. */
export const overlay = (): SharedOverlay =>
  ((globalThis as { witnessOverlay?: SharedOverlay }).witnessOverlay ??= { hosts: new WeakSet() });
