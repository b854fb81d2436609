// Fills in a step's relative dates, variables and unique values just before it runs.
import { RELATIVE_DATE, resolveDate } from './relative-date.ts';

export const VARIABLE_NAME = /^[a-zA-Z]\w*$/;
const VARIABLE = String.raw`\{\$([a-zA-Z]\w*)\}`;
/** In its shape, `a` is a small letter, `A` a capital and `9` a digit. */
const UNIQUE = String.raw`\{unique(?::([aA9]{1,40}))?\}`;
const SUBSTITUTION = new RegExp(`${VARIABLE}|${UNIQUE}|${RELATIVE_DATE}`, 'g');
/** Its groups are a backslash that escapes it, a variable's name, a unique value's shape, and those of a relative date. */
export const SUBSTITUTION_IN_TEXT = new RegExp(String.raw`(\\)?(?:${SUBSTITUTION.source})`, 'g');
/** These fields are for people, or hold a file's content. */
const UNTOUCHED = new Set(['reason', 'comment', 'base64']);

/** A text that stands for itself in any field but a pattern, whatever it holds. */
export const escapeText = (text: string): string => text.replace(SUBSTITUTION, '\\$&');

export const hasSubstitution = (value: unknown): boolean => JSON.stringify(value).search(SUBSTITUTION) >= 0;

/** Changes every text in a step, or in a part of one. `field` is the name under which the text stands. */
export function mapTexts<Value>(value: Value, change: (text: string, field: string) => string, field = ''): Value {
  if (typeof value === 'string') return change(value, field) as Value;
  if (Array.isArray(value)) return value.map((entry) => mapTexts(entry, change, field)) as Value;
  if (value === null || typeof value !== 'object') return value;
  const entries = Object.entries(value).map(([name, entry]) => [
    name,
    UNTOUCHED.has(name) && field !== 'fields' ? entry : mapTexts(entry, change, name),
  ]);
  return Object.fromEntries(entries) as Value;
}

/** The variables that a step, or a text, uses. */
export function variablesIn(value: unknown): string[] {
  const names = new Set<string>();
  mapTexts(value, (text) => {
    for (const [, escape, name] of text.matchAll(SUBSTITUTION_IN_TEXT)) if (name && !escape) names.add(name);
    return text;
  });
  return [...names];
}

export interface RunValues {
  /** A variable's value, written as that field needs it. */
  variable(name: string, field: string): string;
  unique(shape?: string): string;
}

/** Without `values`, only dates are filled in. */
export const substitute = <Value>(value: Value, today: Date, values?: RunValues): Value =>
  mapTexts(value, (text, field) =>
    text.replace(
      SUBSTITUTION_IN_TEXT,
      (whole: string, escape?: string, name?: string, shape?: string, ...date: string[]) => {
        if (escape) return whole.slice(1);
        if (whole.startsWith('{today')) return resolveDate(today, date);
        return values ? (name ? values.variable(name, field) : values.unique(shape)) : whole;
      },
    ),
  );
