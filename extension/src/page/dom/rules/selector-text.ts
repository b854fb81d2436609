// Takes the text of a CSS selector apart: its list, and its classes.

/** Splits at the separators that stand outside brackets and quotes. */
function splitOutside(selector: string, separators: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const [token] of selector.matchAll(/\\.|"(?:[^"\\]|\\.)*"|[^]/g)) {
    if (token === '(' || token === '[') depth++;
    if (token === ')' || token === ']') depth--;
    if (depth === 0 && token.length === 1 && separators.includes(token)) parts.push('');
    else parts[parts.length - 1] += token;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

export const splitList = (list: string): string[] => (list.includes(',') ? splitOutside(list, ',') : [list]);

const CLASS = /\.((?:\\[\da-f]{1,6} ?|\\.|[\w\u0080-\uffff-])+)/gi;

const unescapeName = (name: string): string =>
  name.replace(/\\([\da-f]{1,6}) ?|\\(.)/gi, (_, code?: string, plain?: string) =>
    code ? String.fromCodePoint(Number.parseInt(code, 16)) : (plain ?? ''),
  );

export const classesIn = (selector: string): string[] =>
  Array.from(selector.matchAll(CLASS), ([, name = '']) => unescapeName(name));

/** A class that whatever the selector matches must have: a cheap test that rules out most rules. */
export function requiredClass(selector: string): string | undefined {
  const subject = /[([]/.test(selector) ? splitOutside(selector, ' >+~').at(-1) : selector.split(/[ >+~]/).at(-1);
  const plainStart = subject?.split(/(?<!\\)[([]/)[0] ?? '';
  return /\\[\da-f]/i.test(selector) ? undefined : classesIn(plainStart)[0];
}
