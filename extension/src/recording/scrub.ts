import { escapePattern, type StepInput } from '@witness/shared-schema';
import type { PageReport } from './messages.ts';
import type { Check } from './model.ts';

/** A shorter value, such as one digit of a code, would be found in any text. */
const SHORTEST_SECRET = 3;

export const escapeRegExp = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');

/** Finds the secrets as a page may repeat them: plain, quoted, in a URL, in another case, or a number in groups. */
export function secretFinder(secrets: Iterable<string>): RegExp | undefined {
  const forms = [...secrets]
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .toSorted((one, other) => other.length - one.length)
    .flatMap((secret) => {
      if (/^[\d -]+$/.test(secret)) return secret.match(/\d/g)?.join('[ +-]?') ?? [];
      const inQuery = new URLSearchParams({ '': secret }).toString().slice(1);
      const quoted = secret.replace(/["\\]/g, '\\$&');
      const inUrl = [encodeURIComponent, encodeURI].map((encode) => encode(secret.replace(/\p{Cs}/gu, '')));
      return [secret, quoted, inQuery, ...inUrl].flatMap((form) => [form, escapePattern(form)]).map(escapeRegExp);
    });
  return forms.length > 0 ? new RegExp([...new Set(forms)].join('|'), 'gi') : undefined;
}

const stringsIn = (value: unknown): string[] =>
  typeof value === 'string'
    ? [value]
    : typeof value === 'object' && value
      ? Object.values(value).flatMap(stringsIn)
      : [];

/** The action's name is ours, and a key or a fingerprint is no text of the page's. */
const tells = ({ action: _action, ...fields }: StepInput, finder: RegExp): boolean =>
  stringsIn({ ...fields, key: '', fingerprint: '', env: '' }).some((text) => text.search(finder) >= 0);

/** A secret in an expected text becomes a wildcard; a check that holds one anywhere else is dropped. */
export function scrubCheck(check: Check, finder: RegExp): Check[] {
  let { step } = check;
  if (step.action === 'expect_url') step = { ...step, url: step.url.replace(finder, '*') };
  if ((step.action === 'expect_text' && step.present !== false) || step.action === 'expect_title') {
    const pattern = step.pattern ?? escapePattern(String(step.text));
    if (pattern.search(finder) >= 0) step = { ...step, text: undefined, pattern: pattern.replace(finder, '*') };
  }
  if (tells(step, finder)) return [];
  const isClean = (value: unknown): boolean => stringsIn(value).every((text) => text.search(finder) < 0);
  const before = isClean(check.before) ? check.before : undefined;
  return [{ key: check.key.replace(finder, '*'), step, before, alternatives: check.alternatives?.filter(isClean) }];
}

/** The report with no secret left in anything that is stored. */
export function scrub(report: PageReport, finder: RegExp | undefined): PageReport {
  if (!finder) return report;
  const hide = (text: string): string => text.replace(finder, '*');
  switch (report.type) {
    case 'checks':
      return { ...report, checks: report.checks.flatMap((check) => scrubCheck(check, finder)) };
    case 'known-error':
      return { ...report, pattern: hide(report.pattern), description: hide(report.description) };
    case 'internal-error':
      return { ...report, message: hide(report.message) };
    case 'answer':
      return { ...report, step: { ...report.step, message: report.step.message && hide(report.step.message) } };
    case 'gesture':
      return { ...report, alternatives: report.alternatives?.filter((selector) => hide(selector) === selector) };
    default:
      return report;
  }
}
