// Formats a spec with one step a line, so that a change reads well in a diff.
import { formatViews, storeOutline, withOutlines } from './spec-views.ts';
import type { SpecInput } from './spec.ts';

/** A JSON value on one line, spaced as a person would write it. */
export function formatInline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(formatInline).join(', ')}]`;
  if (value === null || typeof value !== 'object') return JSON.stringify(value);
  const fields = members(value);
  return fields.length > 0 ? `{ ${fields.join(', ')} }` : '{}';
}

function members(object: object, format = (_name: string, value: unknown): string => formatInline(value)): string[] {
  return Object.entries(object)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${JSON.stringify(name)}: ${format(name, value)}`);
}

/** The value of a field of the spec itself. `known` has an entry a line. */
export function formatSetting(name: string, value: unknown, lineBreak = '\n'): string {
  if (name !== 'known' || !Array.isArray(value) || value.length === 0) return formatInline(value);
  return `[${value.map((entry) => `${lineBreak}    ${formatInline(entry)}`).join(',')}${lineBreak}  ]`;
}

/** An outline that no step names is left out. */
export function formatSpec({ steps, views, ...settings }: SpecInput): string {
  const outlines = new Map<string, string[]>();
  const lines = withOutlines(steps, views)
    .map((step) => storeOutline(step, outlines))
    .map(({ action, ...fields }) => `    ${formatInline({ action, ...fields })}`);
  const parts = [...members(settings, formatSetting), `"steps": [\n${lines.join(',\n')}\n  ]`];
  if (outlines.size > 0) parts.push(`"views": ${formatViews(outlines)}`);
  return `{\n  ${parts.join(',\n  ')}\n}\n`;
}
