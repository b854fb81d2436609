// Takes secrets out of what a page reports. In an expected text, a secret becomes a wildcard.
import { escapePattern, type StepInput } from '@witness/shared-schema';
import { createMask, holdsSecret, type Mask, maskAll } from '@witness/shared-schema/secrets';
import { maskOutline } from '@witness/shared-schema/views';
import type { PageReport } from './messages.ts';
import type { Check } from './model.ts';

/** Stands for a secret in a text that has yet to be cut short and made into a pattern. It is a private-use character. */
export const SECRET_MARK = '\uf8fe';

/** Puts `placeholder` for these values, and for whatever has a secret's name or shape. */
export const maskFor = (values: string[], placeholder = '*'): Mask =>
  createMask(
    [...new Set(values)].map((value) => ['', value]),
    placeholder,
  );

/** A key or a fingerprint is no text of the page's. */
const tells = (step: StepInput, mask: Mask): boolean => holdsSecret({ ...step, key: '', fingerprint: '' }, mask);

/** A secret in an expected text becomes a wildcard; a check that holds one anywhere else is dropped. */
export function scrubCheck(check: Check, mask: Mask): Check[] {
  let { step } = check;
  if (step.action === 'expect_url') step = { ...step, url: mask(step.url) };
  if (step.action === 'expect_request')
    step = { ...step, url: step.url && mask(step.url), path: step.path && mask(step.path) };
  if ((step.action === 'expect_text' && step.present !== false) || step.action === 'expect_title') {
    const pattern = step.pattern ?? escapePattern(String(step.text));
    if (holdsSecret(pattern, mask)) step = { ...step, text: undefined, pattern: mask(pattern) };
  }
  if (step.action === 'expect_view' && step.outline)
    step = { ...step, name: mask(step.name), outline: maskOutline(step.outline, mask) };
  if (tells(step, mask)) return [];
  const isClean = (value: unknown): boolean => !holdsSecret(value, mask);
  const before = isClean(check.before) ? check.before : undefined;
  return [{ ...maskAll(check, mask), step, before, alternatives: check.alternatives?.filter(isClean) }];
}

/** The report with no secret left in anything that is stored. */
export function scrub(report: PageReport, mask: Mask): PageReport {
  const hide: Mask = (text) => mask(text).replaceAll(SECRET_MARK, '*');
  const isClean = (selector: string): boolean => !holdsSecret(selector, mask);
  switch (report.type) {
    case 'checks':
      return {
        ...maskAll({ ...report, checks: [] }, hide),
        checks: report.checks.flatMap((check) => scrubCheck(check, mask)),
      };
    case 'view':
      return { ...report, outline: maskOutline(report.outline, mask) };
    case 'answer':
      return { ...report, step: { ...report.step, message: report.step.message && hide(report.step.message) } };
    case 'gesture':
      return { ...report, alternatives: report.alternatives?.filter(isClean) };
    // The worker needs these as they are, and gives their secrets variables.
    case 'amend':
    case 'moved':
    case 'secret':
    // The worker compares their secrets, and stores only the checks that it makes from them.
    case 'request':
    case 'download':
    // Digests only.
    case 'leaving':
      return report;
    default:
      return maskAll(report, hide);
  }
}
