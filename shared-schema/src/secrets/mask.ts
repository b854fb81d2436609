// Masks secrets in text and in data: known values, named values such as `?token=…`, and values of a secret's shape.
import { patternsOf } from './encodings.ts';
import { isSecretField } from './names.ts';
import { findByShape, hasSecretShape, type Span, spanOf } from './shapes.ts';

/** Gives a text without its secrets. Mask a text before cutting it short: a part of a secret is not recognised. */
export type Mask = (text: string) => string;

/** Stands for a secret that has no variable. */
export const HIDDEN = '[secret]';

/** What an earlier masking left, so that masking twice changes nothing. */
const PLACEHOLDER = /\[(?:secret|WITNESS_\w+)\]/g;
const NAMED_VALUES = [
  // In a query, a form's body or a cookie. Punctuation at the end belongs to the sentence around it.
  /(?<=^|[\s?&#;])([\w.%-]{1,80})=([^\s&#;"'<>]*[^\s&#;"'<>.,:)…])/dg,
  // In JSON, also where that is quoted in other JSON.
  /"([\w.-]{1,80})\\?": ?\\?"((?:[^"\\]|\\[^"])+)/dg,
];

export function findByName(text: string): (Span & { name: string })[] {
  return NAMED_VALUES.flatMap((pattern) => [...text.matchAll(pattern)]).flatMap((match) => {
    const [, name = '', value = ''] = match;
    const [start, end] = match.indices![2]!;
    return isSecretField(name, value) ? { start, end, name } : [];
  });
}

/**
 * A mask for these values, by their variables' names, and for whatever has a secret's name or shape. A value becomes
 * `[WITNESS_NAME]` or `[secret]`, or `placeholder` if one is given.
 */
export function createMask(
  known: Record<string, string> | [name: string, value: string][] = {},
  placeholder?: string,
): Mask {
  const sought = (Array.isArray(known) ? known : Object.entries(known)).flatMap(([name, value]) =>
    patternsOf(value).map((pattern) => ({ pattern, label: /^WITNESS_\w+$/.test(name) ? `[${name}]` : HIDDEN })),
  );
  return (text) => {
    const found: (Span & { label: string })[] = [
      ...[...text.matchAll(PLACEHOLDER)].map((match) => ({ ...spanOf(match), label: match[0] })),
      ...sought.flatMap(({ pattern, label }) =>
        [...text.matchAll(pattern)].map((match) => ({ ...spanOf(match), label })),
      ),
      ...[...findByShape(text), ...findByName(text)].map((span) => ({ ...span, label: HIDDEN })),
    ];
    let [masked, done] = ['', 0];
    for (const { start, end, label } of found.toSorted(
      (one, other) => one.start - other.start || other.end - one.end,
    )) {
      if (start > done || done === 0)
        masked += text.slice(done, start) + (text.startsWith(label, start) ? label : (placeholder ?? label));
      done = Math.max(done, end);
    }
    return masked + text.slice(done);
  };
}

/** A copy of JSON data with `change` applied to each string. It is told the name of the nearest field. */
export function mapStrings<Data>(data: Data, change: (text: string, field: string) => string, field = ''): Data {
  if (typeof data === 'string') return change(data, field) as Data;
  if (Array.isArray(data)) return data.map((item) => mapStrings(item, change, field)) as Data;
  if (typeof data !== 'object' || data === null) return data;
  return Object.fromEntries(Object.entries(data).map(([key, item]) => [key, mapStrings(item, change, key)])) as Data;
}

/** Masks an app's JSON, such as a request's body: each string, and the whole of one whose field has a secret's name. */
export const maskData = <Data>(data: Data, mask: Mask, placeholder = HIDDEN): Data =>
  mapStrings(data, (text, field) => {
    const masked = mask(text);
    const isWhollyMasked = masked.replace(PLACEHOLDER, '') === '';
    return !isWhollyMasked && isSecretField(field, text) ? placeholder : masked;
  });

/** Witness's own words, and the paths of files that must stay reachable, which a secret such as "admin" must not change. */
const isOwnValue = (text: string, field: string): boolean =>
  /^(action|type|kind|status|role|verdict|env|browser(Version)?|witness|platform|startedAt)$/.test(field)
    ? /^[\w.:-]+$/.test(text) && !hasSecretShape(text)
    : /^(name|path|file|report|picture|saved|spec|generatedSpec)$/.test(field) &&
      /^[^?#@]+\.(jsonc?|png|html|zip)$/.test(text);

/** Masks every string of Witness's own data, such as a result or a step, whatever fields it has. */
export const maskAll = <Data>(data: Data, mask: Mask): Data =>
  mapStrings(data, (text, field) => (isOwnValue(text, field) ? text : mask(text)));

/** Whether any string of the data holds a secret. */
export const holdsSecret = (data: unknown, mask: Mask): boolean =>
  JSON.stringify(maskAll(data, mask)) !== JSON.stringify(data);

/** Whether a text holds one of these values, in any encoding. Names and shapes don't count. */
export const holdsValue = (text: string, values: string[]): boolean =>
  values.flatMap(patternsOf).some((pattern) => text.search(pattern) >= 0);
