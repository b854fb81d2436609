// Reads a value out of a page's text: the part that a placeholder stands for, and a number however it is written.
import { escapePattern, matchesPattern, parsePattern } from '../pattern.ts';
import { fitsType, longestOf } from './placeholders.ts';

/** A character that no page shows. */
const MARK = '\u0001';

/** What the pattern's first placeholder stands for: the leftmost and longest value with which the rest matches. */
export function valueAt(text: string, pattern: string): string | undefined {
  const { literals, gaps } = parsePattern(pattern);
  const [prefix, type] = [literals[0]!, gaps[0]];
  if (!type || !matchesPattern(text, pattern)) return undefined;
  const rest = literals
    .slice(1)
    .map((literal, at) => escapePattern(literal) + (gaps[at + 1] ? `{${gaps[at + 1]}}`.replace('{*}', '*') : ''));
  for (let at = text.indexOf(prefix); at >= 0 && at < text.length; at = text.indexOf(prefix, at + 1)) {
    const start = at + prefix.length;
    for (let end = Math.min(text.length, start + longestOf(type === '*' ? 'token' : type)); end > start; end--) {
      const value = text.slice(start, end);
      if ((type === '*' || fitsType(type, value)) && matchesPattern(MARK + text.slice(end), MARK + rest.join('')))
        return value;
    }
  }
  return undefined;
}

/** The first number in a text: 1,234.50 and 1.234,5 and 1 234. A lone separator before three digits groups thousands. */
export function numberIn(text: string): number | undefined {
  const [, sign, digits] = /(?:(?<![\p{L}\d])([-−])\p{Sc}?)?(\d+(?:[.,'’]\d+|\s\d{3}(?!\d))*)/u.exec(text) ?? [];
  if (digits === undefined || /NaN|undefined/.test(text)) return undefined;
  const [, whole = digits, separator = '', fraction = ''] = /^(.*)([.,])(\d+)$/.exec(digits) ?? [];
  const isGrouping = whole.includes(separator) || (fraction.length === 3 && /^[1-9]\d{0,2}$/.test(whole));
  return Number(`${sign ? '-' : ''}${whole.replace(/\D/g, '')}${isGrouping ? '' : '.'}${fraction}`);
}
