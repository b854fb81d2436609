// Removes secrets' values from text and results.
export type Redact = (text: string) => string;

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
const escapeHtml = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('"', '&quot;');

/** A shorter secret's base64 would turn up in other text by chance. */
const SHORTEST_FOR_BASE64 = 6;

/** The ways in which a page or a browser may write a value back. */
function formsOf(raw: string): string[] {
  const bytes = Buffer.from(raw);
  const value = bytes.toString();
  const query = new URL(`http://localhost/?${value.replaceAll('#', '%23')}`).search.slice(1);
  return [
    raw,
    raw.replace(/\s+/g, ' ').trim(),
    encodeURIComponent(value),
    encodeURI(value),
    query,
    new URLSearchParams({ value }).toString().slice('value='.length),
    JSON.stringify(value).slice(1, -1),
    escapeHtml(value),
    ...(value.length < SHORTEST_FOR_BASE64 ? [] : [bytes.toString('base64').replace(/=+$/, '')]),
  ].filter((form) => form.trim() !== '');
}

/** Puts `[NAME]` in the place of each secret's value. Text must be redacted before it is cut short. */
export function createRedactor(secrets: Record<string, string>): Redact {
  const names = new Map(
    Object.entries(secrets).flatMap(([name, value]) => formsOf(value).map((form) => [form.toLowerCase(), name])),
  );
  if (names.size === 0) return (text) => text;
  // The names come first, so that redacting twice changes nothing.
  const marks = Object.keys(secrets).map((name) => escapeRegExp(name));
  const forms = Object.values(secrets).flatMap(formsOf);
  const longestFirst = forms.toSorted((one, other) => other.length - one.length).map(escapeRegExp);
  const anyForm = new RegExp(`(\\[(?:${marks.join('|')})\\])|${longestFirst.join('|')}`, 'gi');
  return (text) =>
    text.replace(anyForm, (form, mark?: string) => mark ?? `[${names.get(form.toLowerCase()) ?? 'secret'}]`);
}

/** Fields whose values are Witness's own words or paths, which a short secret must not mangle. */
const OWN_FIELDS = new Set(['action', 'kind', 'status', 'role', 'path', 'file']);

export function redactAll<Value>(value: Value, redact: Redact): Value {
  if (typeof value === 'string') return redact(value) as Value;
  if (Array.isArray(value)) return value.map((item) => redactAll(item, redact)) as Value;
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).map(([key, item]) => [
    key,
    OWN_FIELDS.has(key) ? item : redactAll(item, redact),
  ]);
  return Object.fromEntries(entries);
}
