// The names of the audits, and how a finding is recognised again in another run.
import { matchesPattern } from './pattern.ts';

/** Each audit, with what it finds. */
export const AUDITS = {
  'blank-page': 'The page shows nothing',
  'no-clicks': 'The page takes no clicks',
  'no-scroll': "The page can't be scrolled",
  'request-loop': 'A request is sent in an endless loop',
  'error-alert': 'An error is shown',
  'raw-value': 'NaN, undefined or the like is shown',
  'dead-image': "A picture can't be shown",
  unreadable: "Text can't be read against its background",
  covered: 'Content is covered',
  overlap: 'Texts overlap',
  'cut-off': 'Content is cut off',
  'sideways-scroll': 'The page scrolls sideways',
};

export type AuditName = keyof typeof AUDITS;
export const AUDIT_NAMES = Object.keys(AUDITS) as [AuditName, ...AuditName[]];

/** What identifies a finding. In a spec's `known`, `text` and `path` are patterns. */
export interface FindingIdentity {
  audit: AuditName;
  /** The kind of element, by its tag, id or classes, and those of the nearest ancestor that has any. */
  element?: string;
  /** The element's words. */
  text?: string;
  /** The path of the page, picture or request. */
  path?: string;
}

/**
 * Either the element's kind or its words may have changed, as with a renamed class or other data, but not both.
 * Every error of an app is shown in the same element, so an error is known by its words alone.
 */
export function isSameFinding(known: FindingIdentity, found: FindingIdentity): boolean {
  const fits = (field: 'text' | 'path'): boolean =>
    known[field] !== undefined && matchesPattern(found[field] ?? '', known[field], { exact: true });
  const isSameKind = known.element !== undefined && known.element === found.element && known.audit !== 'error-alert';
  return known.audit === found.audit && (isSameKind || fits('text') || fits('path'));
}

export function describeFinding({ audit, element, text, path }: FindingIdentity): string {
  return `${AUDITS[audit]}: ${[text && `"${text}"`, path, element && `in ${element}`].filter(Boolean).join(' ')}`;
}
