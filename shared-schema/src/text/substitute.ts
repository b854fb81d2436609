// Fills in the relative dates of a step just before it runs.
import { RELATIVE_DATE, resolveDate } from './relative-date.ts';

const SUBSTITUTION = new RegExp(RELATIVE_DATE, 'g');
const IN_TEXT = new RegExp(String.raw`(\\)?${RELATIVE_DATE}`, 'g');
/** These fields are for people, or hold a file's content. */
const UNTOUCHED = new Set(['reason', 'comment', 'base64']);

/** A text that stands for itself in any field but a pattern, whatever it holds. */
export const escapeText = (text: string): string => text.replace(SUBSTITUTION, '\\$&');

export const hasSubstitution = (value: unknown): boolean => JSON.stringify(value).includes('{today');

/** Changes every text in a step, or in a part of one. `field` is the name under which the text stands. */
export function mapTexts<Value>(value: Value, change: (text: string, field: string) => string, field = ''): Value {
  if (typeof value === 'string') return change(value, field) as Value;
  if (Array.isArray(value)) return value.map((entry) => mapTexts(entry, change, field)) as Value;
  if (value === null || typeof value !== 'object') return value;
  const entries = Object.entries(value).map(([name, entry]) => [
    name,
    UNTOUCHED.has(name) ? entry : mapTexts(entry, change, name),
  ]);
  return Object.fromEntries(entries) as Value;
}

export const substitute = <Value>(value: Value, today: Date): Value =>
  mapTexts(value, (text) =>
    text.replace(IN_TEXT, (whole: string, escape: string | undefined, ...groups: string[]) =>
      escape ? whole.slice(1) : resolveDate(today, groups),
    ),
  );
