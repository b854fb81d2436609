// Tells ids and classes that someone wrote from generated ones, states and utility classes.

const LIBRARY_PREFIX =
  /^(css|sc|jsx|svelte|emotion|jss|makeStyles|astro|ng|_ng|mui|ember|radix|headlessui|react-aria)[-_\d]/;
const REACT_ID = /[:«»]|(^|[-_])_?[rR]_[\da-zA-Z]+_/;
const CSS_MODULE = /__(?=[\w-]{0,7}[A-Z\d])[\w-]{5,8}$/;

function isHash(word: string): boolean {
  if (word.length < 5) return false;
  const switchesToDigits = word.match(/[a-z]\d|\d[a-z]/gi)?.length ?? 0;
  const switchesCase = word.match(/[a-z][A-Z]|[A-Z]{2}[a-z]/g)?.length ?? 0;
  const lacksVowels = !/[aeiouy]/i.test(word);
  return switchesToDigits >= 2 || /^\d+[a-z]/i.test(word) || switchesCase * 3 >= word.length || lacksVowels;
}

/** Whether an id, class or attribute value looks made by a program, so that it may differ on the next load or build. */
export function looksGenerated(name: string): boolean {
  if (LIBRARY_PREFIX.test(name) || REACT_ID.test(name) || CSS_MODULE.test(name)) return true;
  // A counter: `tab-3`, `item42`. One digit straight after a word, as in `line2`, is usually written by someone.
  const plain = name.replace(/%[\dA-F]{2}/g, '/');
  return /\d\d|(^|[^a-z])\d/i.test(plain) || plain.split(/[^a-z\d]+/i).some(isHash);
}

const STATE =
  /(^|[-_])(is|has|not|no|on|off|in|out|active|inactive|selected|current|open|opened|closed|show|shown|showing|hide|hidden|visible|checked|disabled|enabled|expanded|collapsed|focus|focused|hover|hovered|highlighted|pressed|done|completed|editing|loading|dirty|touched|valid|invalid|empty|dark|light|even|odd|first|last|past|present|future|state|status|enter|leave|animate|animating|dragging|chosen)($|[-_])/i;
const UTILITY =
  /^(-?[mp][trblxyse]?|[wh]|min|max|gap|space|text|bg|font|border|rounded|shadow|flex|grid|items|justify|self|d|z|top|left|right|bottom|inset|overflow|cursor|opacity|transition|duration|leading|tracking|ring|outline|align|float|col|row)(-|$)|^(block|inline|relative|absolute|fixed|sticky|truncate|underline|italic|uppercase|group|peer|grow|shrink|clearfix)(-|$)|[/[\]!.@]/;

/** Whether a class or attribute name tells a passing state, not what the element is. */
export const namesState = (name: string): boolean => STATE.test(name);

/** Whether a class says what its element is: not a hash, a state or a utility such as `mt-2`. */
export const isDescriptiveClass = (name: string): boolean =>
  !looksGenerated(name) && !namesState(name) && !UTILITY.test(name);
