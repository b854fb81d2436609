// Reads the values with which a failed check would hold, for `update` and `stabilize`.
import type { Step } from '@witness/shared-schema';
import { distance } from 'fastest-levenshtein';
import { type Circumstances, expectation, urlPattern } from '@witness/shared-schema/evidence';
import { canvasFingerprint } from '../../dom/canvas.ts';
import { checkedOf, isDisabled, valueOf } from '../../dom/state.ts';
import { readStyle } from '../../dom/style.ts';
import { visibleText } from '../../dom/text.ts';
import { isTag } from '../../dom/tree.ts';
import { hasStyle } from '../../dom/style-match.ts';

type Fields = Record<string, unknown>;

/** Words that differ by more than this share of their length are other words, not the same ones changed. */
const MOST_REWORDED = 0.5;
const MOST_WORDS_SEARCHED = 5000;

/** The stretch of a text that is most like some words which it no longer holds. */
function likeliest(text: string, sought: string): string | undefined {
  const words = text.split(' ').slice(0, MOST_WORDS_SEARCHED);
  const length = sought.split(' ').length;
  if (words.length <= length + 1) return text || undefined;
  const stretches = [length, length + 1, Math.max(1, length - 1)].flatMap((count) =>
    words.map((_, at) => words.slice(at, at + count).join(' ')),
  );
  const best = stretches.reduce((one, other) => (distance(other, sought) < distance(one, sought) ? other : one));
  return distance(best, sought) <= sought.length * MOST_REWORDED ? best : undefined;
}

function wording(text: string | undefined, field: 'text' | 'value', circumstances: Circumstances): Fields | undefined {
  if (text === undefined) return undefined;
  const wanted = expectation(text, circumstances);
  return 'text' in wanted ? { [field]: wanted.text, pattern: undefined } : { [field]: undefined, ...wanted };
}

/**
 * The fields that would make a check true of the page as it is, written as the recorder would write them.
 * Undefined where there is no new value to take: an absence, a missing element, text that has gone altogether.
 * `toastText` is what a toast said while it lasted.
 */
function currentValues(
  element: Element,
  step: Step,
  { base, typed, toastText }: { base: string; typed: string[]; toastText?: string },
): Fields | undefined {
  const circumstances = {
    now: new Date(),
    locale: document.documentElement.lang || navigator.language,
    host: URL.parse(base)?.host ?? '',
    typed,
  };
  const textFields = (found: string, check: Step<'expect_text' | 'expect_title'>): Fields | undefined =>
    wording(
      check.exact ? found || undefined : likeliest(found, check.pattern ?? String(check.text)),
      'text',
      circumstances,
    );
  switch (step.action) {
    case 'expect_text':
      return step.present ? textFields(toastText ?? visibleText(element, step), step) : undefined;
    case 'expect_title':
      return textFields(document.title, step);
    case 'expect_url':
      return { url: urlPattern(location.href, base, circumstances) };
    case 'expect_value':
      return step.env || element.matches('[type=password]')
        ? undefined
        : wording(valueOf(element), 'value', circumstances);
    case 'expect_attribute':
      return step.present ? wording(element.getAttribute(step.name) ?? undefined, 'value', circumstances) : undefined;
    case 'expect_checked':
      return checkedOf(element) === undefined ? undefined : { checked: checkedOf(element) };
    case 'expect_enabled':
      return { enabled: !isDisabled(element) };
    case 'expect_canvas':
      return step.fingerprint && isTag(element, 'canvas')
        ? { fingerprint: canvasFingerprint(element) ?? step.fingerprint }
        : undefined;
    case 'expect_style': {
      // What still holds stays as it was written.
      const written = new Map(Object.entries(step.styles ?? {}).map(([prop, value]) => [prop, String(value)]));
      const read = (prop: string): string =>
        written.has(prop) && hasStyle(element, prop, written.get(prop)!, step)
          ? written.get(prop)!
          : readStyle(element, prop, step.pseudo);
      if (step.prop) return { value: read(step.prop) };
      return { styles: Object.fromEntries(Object.keys(step.styles ?? {}).map((prop) => [prop, read(prop)])) };
    }
    default:
      return undefined;
  }
}

export const install = () => ({ currentValues });
