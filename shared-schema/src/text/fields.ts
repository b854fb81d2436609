// How each text field of a step is read, and so how a plain value must be written in it.
import { escapePattern } from '../pattern.ts';

const PATTERN_FIELDS =
  /^(\w+ (pattern|items|without)|expect_url url|expect_request (url|path)|expect_download name|answer_dialog message)$/;

export const isPatternField = (action: unknown, field: string): boolean =>
  PATTERN_FIELDS.test(`${String(action)} ${field}`);

export const isSelectorField = (action: unknown, field: string): boolean =>
  /^(selector|fallbacks|frame|mask)$/.test(field) || (action === 'drag' && field === 'to');

/** In a selector the value stands between quotes. */
export function writtenIn(action: unknown, field: string, value: string): string {
  if (isPatternField(action, field)) return escapePattern(value).replace(/\\(?=\{(\$|unique|today))/g, '');
  return isSelectorField(action, field) ? value.replace(/["\\]/g, '\\$&') : value;
}
