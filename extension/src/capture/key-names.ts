// Names keys as Playwright does, and tells editing keys and browser shortcuts from the rest.
import type { Modifier } from '@witness/shared-schema';

const NO_KEY =
  /^(Shift|Control|Alt|AltGraph|Meta|OS|Fn|CapsLock|NumLock|ScrollLock|Dead|Process|Unidentified|Compose|Convert|NonConvert|Hangul.*|Kan.*|Hiragana.*|Katakana|Zenkaku.*|Eisu|Alphanumeric|Audio.*|Media.*|Browser.*|Launch.*)$/;
/** The code that a browser gives a key which an input method has taken. */
const INPUT_METHOD_CODE = 229;

type Key = Pick<KeyboardEvent, 'key' | 'code' | 'keyCode' | 'isComposing'>;

/** A modifier alone, or a key that goes to an input method, such as the Enter that confirms a word. */
export const isNoKey = ({ key, keyCode, isComposing }: Key): boolean =>
  !key || isComposing || keyCode === INPUT_METHOD_CODE || NO_KEY.test(key);

export const isCharacter = ({ key }: Key): boolean => Array.from(key).length === 1;

/** As Playwright names it. It knows the keys of a US keyboard, so any other is named by its place. */
export function keyName(event: Key, modifiers: Modifier[] = []): string {
  const { key, code } = event;
  const isKnown = !isCharacter(event) || /^[!-~]$/.test(key);
  return [...modifiers, isKnown ? key : key === ' ' ? 'Space' : code].join('+');
}

export const PASTES = /^(ControlOrMeta\+(Shift\+)?[vV]|Shift\+Insert)$/;
/** This and the next are for keys as `portableKey` names them. */
export const DELETES =
  /^((ControlOrMeta|Alt)\+)?(Backspace|Delete)$|^Delete[A-Z]|^Redo$|^ControlOrMeta\+(Shift\+)?[xzyZ]$/;
export const MOVES_CARET =
  /^((ControlOrMeta|Alt|Control)\+)?(Shift\+)?(ArrowLeft|ArrowRight|Home|End|(Word|Line|Text)\w+)$|^ControlOrMeta\+[ac]$/;
/** What these do, the browser does: it shows as a navigation, or not at all. */
export const BROWSER_SHORTCUTS =
  /^(ControlOrMeta\+)?(Shift\+)?F(5|11|12)$|^ControlOrMeta\+(Alt\+)?(Shift\+)?([rRlLtTwWnNIJCf=+\-0[\]]|Tab)$|^Alt\+(ArrowLeft|ArrowRight|Tab)$/;
