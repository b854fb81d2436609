// Reads the values with which a failed check would hold, for `update` and `stabilize`.
import { ownTexts } from '../../selectors/search.ts';
import { locate, STABLE_COST } from '../../selectors/locate.ts';
import { escapePattern } from '@witness/shared-schema/pattern';
import { install as claims } from './claims.ts';
import { tokensOf } from '../../dom/rules/tokens.ts';
import { readTexts } from '../../snapshot/text-snapshot.ts';
import type { Step } from '@witness/shared-schema';
import { distance } from 'fastest-levenshtein';
import {
  type Circumstances,
  generalize,
  keepPlaceholders,
  nearestText,
  renamedItems,
  substitute,
  urlPattern,
} from '@witness/shared-schema/evidence';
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

/** The pattern for a new text. The placeholders and relative dates of the old one stay where they still fit. */
function patternFor(text: string, old: string, circumstances: Circumstances): string {
  // A date that was relative stays so, though it is another day.
  const datesBy = old.includes('{today') ? 'page' : undefined;
  return keepPlaceholders(old, text, circumstances.now, (plain) => generalize(plain, { ...circumstances, datesBy }));
}

/** The elements within each scope just before the last gesture, with their own texts. */
const readBefore = new WeakMap<Element, Map<Element, string[]>>();

const ownTextsIn = (scope: Element): Map<Element, string[]> =>
  new Map(
    [...scope.querySelectorAll('*')].flatMap((element) =>
      element.checkVisibility() ? [[element, ownTexts(element)]] : [],
    ),
  );

/**
 * Words that stood elsewhere before the gesture, as a dialog's title does on the button that opens it, would hold if
 * the gesture did nothing. So the check is narrowed to the element that the gesture has added.
 */
function narrowed(scope: Element, words: string): Fields | undefined {
  const [earlier = [], holders = []] = [readBefore.get(scope) ?? [], ownTextsIn(scope)].map((all) =>
    [...all].flatMap(([element, texts]) => (texts.includes(words) ? element : [])),
  );
  const [added, ...more] = holders.filter((holder) => !earlier.includes(holder));
  if (!added || more.length > 0 || earlier.length === 0 || holders.length <= earlier.length) return undefined;
  const [{ selector, cost }] = locate(added, { withoutText: true });
  return cost <= STABLE_COST ? { selector, inside: undefined, exact: true } : undefined;
}

/** What still holds stays as it was written, and a token only while it gives its style. */
function styleFields(element: Element, step: Step<'expect_style'>): Fields {
  const read = (prop: string, written: unknown): string =>
    hasStyle(element, prop, String(written), step) ? String(written) : readStyle(element, prop, step.pseudo);
  const kept = Object.entries(step.tokens ?? {}).filter(([prop, token]) =>
    tokensOf(element, prop, step.pseudo).includes(token),
  );
  const lostToken = kept.length < Object.keys(step.tokens ?? {}).length;
  const tokens = lostToken && { tokens: kept.length > 0 ? Object.fromEntries(kept) : undefined };
  if (step.prop) return { value: read(step.prop, step.value), ...tokens };
  const styles = Object.entries(step.styles ?? {}).map(([prop, value]) => [prop, read(prop, value)]);
  return { styles: Object.fromEntries(styles), ...tokens };
}

function listFields(element: Element, step: Step<'expect_list'>, circumstances: Circumstances): Fields | undefined {
  const { scope, ...reading } = readTexts(element);
  const dated = substitute(step, circumstances.now);
  const written = (key: string): string => step.items?.[dated.items!.indexOf(key)] ?? key;
  // What was typed must be listed as it was typed.
  const write = (old: string, now: string): string | undefined =>
    circumstances.typed.some((typed) => old.includes(typed) && !now.includes(typed))
      ? undefined
      : patternFor(now, written(old), circumstances);
  const items = scope && step.items && renamedItems(reading, scope, dated, write);
  return items && { items: items.map(written) };
}

/**
 * The fields that would make a check true of the page as it is, written as the recorder would write them.
 * Undefined where there is no new value to take: an absence, a missing element, text that has gone altogether.
 * `toastText` is what a toast said while it lasted.
 */
function currentValues(
  element: Element,
  step: Step,
  {
    base,
    typed,
    toastText,
    isBefore = false,
  }: { base: string; typed: string[]; toastText?: string; isBefore?: boolean },
): Fields | undefined {
  const circumstances = {
    now: new Date(),
    locale: document.documentElement.lang || navigator.language,
    host: URL.parse(base)?.host ?? '',
    typed,
  };
  const { pattern, text, value }: Fields = step;
  const plain = String((text ?? value ?? '') as string);
  const old = (pattern as string | undefined) ?? (plain.includes('{today') ? plain : escapePattern(plain));
  const sought = substitute((pattern as string | undefined) ?? plain, circumstances.now);
  function wording(found: string | undefined, field: 'text' | 'value'): Fields | undefined {
    if (found === undefined) return undefined;
    const now = patternFor(found, old, circumstances);
    const isPlain = now === escapePattern(found) && !found.includes('{today');
    return isPlain ? { [field]: found, pattern: undefined } : { [field]: undefined, pattern: now };
  }
  const textFields = (found: string, { exact }: { exact: boolean }): Fields | undefined =>
    wording(exact ? found || undefined : likeliest(found, sought), 'text');

  switch (step.action) {
    case 'expect_text': {
      if (!step.present) return undefined;
      if (!step.inside) return textFields(toastText ?? visibleText(element, step), step);
      const { found, texts } = claims().readsInside(element, substitute(step, circumstances.now), [element]);
      if (isBefore) readBefore.set(element, ownTextsIn(element));
      const words = toastText ?? found ?? nearestText(texts, sought);
      return words === undefined ? undefined : { ...wording(words, 'text'), ...narrowed(element, words) };
    }
    case 'expect_list':
      return listFields(element, step, circumstances);
    case 'expect_title':
      return textFields(document.title, step);
    case 'expect_url':
      return { url: urlPattern(location.href, base, circumstances) };
    case 'expect_value':
      return step.env || element.matches('[type=password]') ? undefined : wording(valueOf(element), 'value');
    case 'expect_attribute':
      return step.present ? wording(element.getAttribute(step.name) ?? undefined, 'value') : undefined;
    case 'expect_checked':
      return checkedOf(element) === undefined ? undefined : { checked: checkedOf(element) };
    case 'expect_enabled':
      return { enabled: !isDisabled(element) };
    case 'expect_canvas':
      return step.fingerprint && isTag(element, 'canvas')
        ? { fingerprint: canvasFingerprint(element) ?? step.fingerprint }
        : undefined;
    case 'expect_style':
      return styleFields(element, step);
    default:
      return undefined;
  }
}

export const install = () => ({ currentValues });
