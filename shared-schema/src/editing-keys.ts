// Names the text-editing keys that differ between macOS and other systems, so that a spec made on one replays on the other.

/** The keys to press in turn, as Playwright names them. `Shift+` before a name that moves the caret selects. */
const EDITING_KEYS = new Map<string, [mac: string[], other: string[]]>([
  ['WordLeft', [['Alt+ArrowLeft'], ['Control+ArrowLeft']]],
  ['WordRight', [['Alt+ArrowRight'], ['Control+ArrowRight']]],
  ['LineStart', [['Meta+ArrowLeft'], ['Home']]],
  ['LineEnd', [['Meta+ArrowRight'], ['End']]],
  ['TextStart', [['Meta+ArrowUp'], ['Control+Home']]],
  ['TextEnd', [['Meta+ArrowDown'], ['Control+End']]],
  ['DeleteWordLeft', [['Alt+Backspace'], ['Control+Backspace']]],
  ['DeleteWordRight', [['Alt+Delete'], ['Control+Delete']]],
  ['DeleteToLineStart', [['Meta+Backspace'], ['Shift+Home', 'Backspace']]],
  ['DeleteToLineEnd', [['Control+k'], ['Shift+End', 'Delete']]],
  ['Redo', [['Meta+Shift+Z'], ['Control+y']]],
]);

/** Further keys of a Mac, each with the key or the name that does the same. */
const MAC_SYNONYMS: Record<string, string> = {
  'Control+a': 'LineStart',
  'Control+e': 'LineEnd',
  'Control+b': 'ArrowLeft',
  'Control+f': 'ArrowRight',
  'Control+p': 'ArrowUp',
  'Control+n': 'ArrowDown',
  'Control+h': 'Backspace',
  'Control+d': 'Delete',
};

export const EDITING_KEY_NAMES = [...EDITING_KEYS.keys()];

/** What a key that was pressed in a text field does, in words that hold on every system. Any other key stays as it is. */
export function portableKey(key: string, isMac: boolean): string {
  const pressed = key
    .replace('ControlOrMeta', isMac ? 'Meta' : 'Control')
    .replace('Shift+', '')
    .replace(/\b[A-Z]$/, (letter) => letter.toLowerCase());
  const named = EDITING_KEY_NAMES.find((each) => EDITING_KEYS.get(each)![isMac ? 0 : 1].join() === pressed);
  const name = named ?? (isMac ? MAC_SYNONYMS[pressed] : undefined);
  if (!key.includes('Shift+')) return name ?? key;
  return name && /^(Word|Line|Text|Arrow)/.test(name) ? `Shift+${name}` : key;
}

/** The keys that a name stands for on each system, or nothing for an ordinary key. */
export function editingKeysOf(key: string): { mac: string[]; other: string[] } | undefined {
  const [, shift = '', name = ''] = /^(Shift\+(?!Delete|Redo))?(.*)$/s.exec(key)!;
  const [mac, other] = EDITING_KEYS.get(name)?.map((keys) => keys.map((each) => shift + each)) ?? [];
  return mac && other && { mac, other };
}
