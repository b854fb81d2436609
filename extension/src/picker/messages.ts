// The messages between the panel and the element picker.

export const PICKER_PORT = 'picker';

/** Steer the picker without a pointer. */
export const PICKER_KEYS = ['ArrowUp', 'ArrowDown', 'ArrowLeft', 'ArrowRight', 'Enter'];

/** All that a check can be made from, as it was when the element was picked. */
export interface Picked {
  /** Verified, sturdiest first. */
  selectors: string[];
  /** Likewise, but none depends on the element's text. */
  textSelectors: string[];
  text: string;
  /** Absent for what is no field, and for a secret field. */
  value?: string;
  checked?: boolean;
  styles: Record<string, string>;
}

/** From the panel. Closing the port ends picking and highlighting. */
export type PickerCommand =
  /** With `words`, which are patterns: the elements within that show them. */
  { type: 'highlight'; selectors: string[]; words: string[] } | { type: 'pick' } | { type: 'key'; key: string };

export type PickerReport =
  | { type: 'pointing'; selector: string }
  | { type: 'picked'; picked: Picked }
  | { type: 'cancelled' };
