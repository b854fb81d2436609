// What the recorder and the selector engines `row=`, `cell=`, `labelled=` and `number=` agree on.

export const MEANING_ENGINES = ['row', 'cell', 'labelled', 'number'] as const;

const MEANING = new RegExp(String.raw`(^|>> ?)(${MEANING_ENGINES.join('|')})=`);

/** Such a selector must match just one element: of two rows with one name, neither is "the" row. */
export const isByMeaning = (selector: string): boolean => MEANING.test(selector.replace(/"(?:[^"\\]|\\.)*"/g, '""'));

export const quoteInSelector = (text: string): string => `"${text.replace(/["\\]/g, '\\$&')}"`;

/** A number, with perhaps a sign, a currency or a short unit. */
export const isNumeric = (text: string): boolean =>
  /^[^\p{L}\d]{0,3}(?:[A-Z]{1,3}\W? ?)?\d[\d.,'’ ]*(?:[^\p{L}\d]{0,3}| ?\p{L}{1,3}\.?)$/u.test(text);
