// Writes the check that would catch a mutant which a spec let through, for `strength`.
import { tokensOf } from '../../dom/rules/tokens.ts';
import { emptySnapshot } from '../../snapshot/empty-snapshot.ts';
import type { StepInput } from '@witness/shared-schema';
import { collapseSpace } from '@witness/shared-schema/pattern';
import { SelectorWriter } from '../../selectors/selector-writer.ts';
import {
  fingerprintDistance,
  type Circumstances,
  circumstancesOf,
  expectation,
  isVolatile,
  urlPattern,
} from '@witness/shared-schema/evidence';
import { cited, type RuleSource } from '../causes/sentence.ts';
import { canvasFingerprint } from '../../dom/canvas.ts';
import { checkedOf, isDisabled, valueOf } from '../../dom/state.ts';
import { readStyle } from '../../dom/style.ts';
import { visibleText } from '../../dom/text.ts';
import { isTag, shadowRootsIn } from '../../dom/tree.ts';
import { matchingRules, rankRules } from '../../dom/rules/cascade.ts';
import { ruleListsOf } from '../../dom/rules/sheets.ts';
import { elementAt, rawTextOf, textNodesOf } from '../mutants/paths.ts';
import { keyOfRule } from '../mutants/rules.ts';

/** One thing that a mutant made different, with its element's place in the markup. */
export interface PathDifference {
  path: string;
  /** One of an element's facts; or `missing`, `extra` or `box`. */
  fact: string;
  clean?: string;
  broken?: string;
}

/** A selector for a difference's element, and a check of it as it is now. */
export interface Suggestion {
  selector: string;
  step?: StepInput;
  /** In the viewport. */
  box: { x: number; y: number; width: number; height: number };
  /** All that its selector could quote. */
  context: string;
}

const LONGEST_TEXT = 80;
const LONGEST_CONTEXT = 2000;
/** As a computed value, these come in pixels that may have been measured from text. */
const MEASURED =
  /^(width|height|top|right|bottom|left|inset|margin|padding|grid-template|transform|perspective-origin|(inline|block)-size)/;
const RELATIVE = /auto|%|fr\b|content|\d(ch|ex)\b/;
/** A variable may hold anything, but for spacing it is nearly always a length. A shorthand with one reads as empty. */
const UNKNOWN = /var\(|^$/;

/** By a difference's fact. Any other is an attribute's name. */
const REASONS: Record<string, string> = {
  style: 'it has its look',
  text: 'the text is right',
  missing: 'it is shown',
  extra: 'it is not shown',
  value: 'the field has its value',
  checked: 'the tick is right',
  disabled: 'it can be used only when it should',
  focused: 'the focus is in its place',
  url: 'it leads there',
  title: 'the title is right',
  canvas: 'the picture is drawn',
};

function textStep(element: Element, selectors: SelectorWriter, circumstances: Circumstances): StepInput | undefined {
  const whole = visibleText(element);
  const own = collapseSpace(rawTextOf(element));
  const exact = whole.length <= LONGEST_TEXT;
  const inside =
    !exact && own !== '' && own.length <= LONGEST_TEXT && whole.includes(own) && textNodesOf(element).length === 1;
  const text = exact ? whole : (own && whole.includes(own) ? own : whole).slice(0, LONGEST_TEXT).trim();
  return {
    action: 'expect_text',
    ...selectors.target(element, true),
    ...expectation(text, circumstances),
    ...(exact && { exact }),
    ...(inside && { inside }),
  };
}

function isSameWithAnyFont(element: Element, prop: string, pseudo?: string): boolean {
  const value = readStyle(element, prop, pseudo);
  if (!MEASURED.test(prop) || /^(none|matrix\((-?[\d.]+, ){4}0, 0\))$/.test(value)) return true;
  const [winner] = rankRules(matchingRules(element, pseudo), prop);
  const isInline = !pseudo && Boolean((element as HTMLElement).style?.getPropertyValue(prop));
  const declared = winner?.style.getPropertyValue(prop) ?? 'auto';
  return !isInline && !RELATIVE.test(declared) && (/^(margin|padding)/.test(prop) || !UNKNOWN.test(declared));
}

function stepFor(
  element: Element,
  { fact, broken }: PathDifference,
  selectors: SelectorWriter,
  circumstances: Circumstances,
): StepInput | undefined {
  const [isStyle, pseudo, prop = ''] = /^style(::\w+)? (.+)$/.exec(fact) ?? [];
  const target = selectors.target(element);
  const valued = (value: string): { value: string } | { pattern: string } => {
    const wanted = expectation(value, circumstances);
    return 'text' in wanted ? { value } : wanted;
  };
  if (isStyle) {
    const value = readStyle(element, prop, pseudo);
    const isSteady =
      isSameWithAnyFont(element, prop, pseudo) && !(prop === 'content' && isVolatile(value, circumstances));
    const [token] = tokensOf(element, prop, pseudo);
    // The mutant's value is the one that a lost rule gives, so no new value of the token may be that.
    const tuning = token && broken ? { was: { [prop]: broken }, tokens: { [prop]: token } } : {};
    return isSteady ? { action: 'expect_style', ...target, pseudo, prop, value, ...tuning } : undefined;
  }
  switch (fact) {
    case 'text':
      if (rawTextOf(element).trim() === '' && visibleText(element).length > LONGEST_TEXT) {
        return { action: 'expect_text', ...target, pattern: broken, present: false };
      }
      return textStep(element, selectors, circumstances);
    case 'missing':
      return visibleText(element)
        ? textStep(element, selectors, circumstances)
        : { action: 'expect_visible', ...target };
    case 'extra':
      return { action: 'expect_hidden', selector: target.selector };
    case 'value':
      return {
        action: 'expect_value',
        ...target,
        ...(element.matches('[type=password]') && valueOf(element) ? { pattern: '*' } : valued(valueOf(element) ?? '')),
      };
    case 'checked':
      return { action: 'expect_checked', ...target, checked: checkedOf(element) };
    case 'disabled':
      return { action: 'expect_enabled', ...target, enabled: !isDisabled(element) };
    case 'focused':
      return { action: 'expect_focused', ...target, focused: broken === undefined };
    case 'url':
      return { action: 'expect_url', url: urlPattern(location.href, location.origin, circumstances) };
    case 'title':
      return { action: 'expect_title', ...expectation(document.title, circumstances), exact: true };
    case 'canvas': {
      const fingerprint = isTag(element, 'canvas') ? canvasFingerprint(element) : undefined;
      const tolerance = Math.min(24, fingerprintDistance(fingerprint ?? 'A', broken ?? '') / 2);
      return { action: 'expect_canvas', ...target, fingerprint, tolerance };
    }
    case 'box':
    case 'shape':
      return undefined;
    default: {
      const value = element.getAttribute(fact);
      if (value?.startsWith('data:')) return undefined;
      return {
        action: 'expect_attribute',
        ...target,
        name: fact,
        ...(value === null ? { present: false } : valued(value)),
      };
    }
  }
}

/** An `extra` is asked about on the broken page, where it shows; everything else on the clean one. */
function suggestCheck(difference: PathDifference, typed: string[]): Suggestion | undefined {
  const element = elementAt(difference.path);
  if (!element) return undefined;
  const circumstances = circumstancesOf({ ...emptySnapshot(), url: location.href }, typed);
  const selectors = new SelectorWriter({ text: (text) => isVolatile(text, circumstances) });
  const check = stepFor(element, difference, selectors, circumstances);
  const reason = REASONS[difference.fact.replace(/^style\b.+/, 'style')] ?? `its ${difference.fact} is right`;
  const step = check && { ...check, reason };
  const { x, y, width, height } = element.getBoundingClientRect();
  const context = (element.closest('li, tr') ?? element).textContent.slice(0, LONGEST_CONTEXT);
  const selector = (step && 'selector' in step && step.selector) || selectors.best(element).selector;
  return { selector, step, box: { x, y, width, height }, context };
}

function findRule(key: string): RuleSource | undefined {
  const rule = [document, ...shadowRootsIn(document)]
    .flatMap(ruleListsOf)
    .flat()
    .find((each) => keyOfRule(each) === key);
  return rule && (cited(rule) as { rule: RuleSource }).rule;
}

export const install = () => ({ suggestCheck, findRule });
