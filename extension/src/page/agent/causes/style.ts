// Finds why an element lacks a style: a rule that is missing, overridden or under another condition.
import { looksGenerated } from '../../selectors/generated-names.ts';
import { ancestry } from '../../dom/tree.ts';
import { isSameStyle } from '../../dom/style-match.ts';
import { declares, matchingRules, rankRules, ruleMatches } from '../../dom/rules/cascade.ts';
import { classesIn } from '../../dom/rules/selector-text.ts';
import type { Rule } from '../../dom/rules/sheets.ts';
import {
  added,
  misspeltClasses,
  rulesAround,
  type ClassToggle,
  togglesAround,
  unstyledClasses,
  unstyledToggles,
} from './classes.ts';
import { cited, named, say, type Sentence } from './sentence.ts';

const INHERITED =
  /^(color|font|line-height|letter-spacing|text-(align|transform|shadow)|visibility|cursor|fill|stroke|--)/;

export interface StyleQuestion {
  prop: string;
  pseudo?: string;
  /** Missing when any change would have done. */
  expected?: string;
}

interface Setter {
  style: CSSStyleDeclaration;
  rule?: Rule;
}

const isImportant = ({ style }: Setter, prop: string): boolean => style.getPropertyPriority(prop) === 'important';
const nameSetter = ({ rule }: Setter): Sentence => (rule ? say`the rule ${cited(rule)}` : say`its style attribute`);

/** What sets a property on an element, the winner first. */
function settersOf(element: Element, prop: string, pseudo?: string): Setter[] {
  const rules = rankRules(matchingRules(element, pseudo), prop).map((rule) => ({ style: rule.style, rule }));
  const { style } = element as HTMLElement;
  if (pseudo || !style || !declares(style, prop)) return rules;
  const stronger = isImportant({ style }, prop) ? [] : rules.filter((setter) => isImportant(setter, prop));
  return [...stronger, { style }, ...rules.slice(stronger.length)];
}

/** The rule or attribute that gives an element a property, as the end of a sentence. */
export function setBy(element: Element, prop: string): Sentence {
  const [winner] = settersOf(element, prop);
  return winner ? say`, set by ${nameSetter(winner)}` : [];
}

function undefinedVariable(element: Element, { style }: Setter, prop: string): string | undefined {
  // A shorthand with var() gives its longhands no value.
  const written = style.getPropertyValue(prop) || style.getPropertyValue(prop.split('-')[0]!);
  const used = Array.from(written.matchAll(/var\(\s*(--[\w-]+)\s*\)/g), ([, name]) => name!);
  return used.find((name) => getComputedStyle(element).getPropertyValue(name) === '');
}

/** The rule that would have given the wanted style, and what keeps it from doing so. */
export function ineffectiveRule(element: Element, question: StyleQuestion, toggles: ClassToggle[]): Sentence[] {
  const { prop, pseudo, expected } = question;
  const isForToggle = (rule: Rule): boolean =>
    classesIn(rule.selector).some((name) => toggles.some((t) => t.name === name));
  const isWanted = (rule: Rule): boolean => {
    const value = rule.style.getPropertyValue(prop);
    if (expected === undefined || value === '' || value.includes('var(')) return isForToggle(rule);
    return isSameStyle(value, expected, { element, prop, pseudo });
  };
  const [winner, ...losers] = settersOf(element, prop, pseudo);
  if (winner?.rule?.condition && isWanted(winner.rule)) {
    return [say`The rule ${cited(winner.rule)} sets ${prop}, but only under ${winner.rule.condition}.`];
  }
  const loser = losers.find(({ rule }) => rule && isWanted(rule));
  if (winner && loser?.rule && !(winner.rule && isWanted(winner.rule))) {
    const force = isImportant(winner, prop) ? ' with !important' : '';
    return [say`The rule ${cited(loser.rule)} sets ${prop}, but ${nameSetter(winner)} overrides it${force}.`];
  }
  const variable = winner && undefinedVariable(element, winner, prop);
  if (variable) return [say`Its ${prop} is set by ${nameSetter(winner)} to var(${variable}), which is not defined.`];

  const idle = rulesAround(element).filter(
    (rule) => rule.pseudo === pseudo && declares(rule.style, prop) && isWanted(rule) && !ruleMatches(element, rule),
  );
  const gated = idle.find((rule) => ruleMatches(element, { ...rule, media: [] }));
  if (gated) {
    const media = gated.media.find((query) => !query.matches)?.media ?? '';
    return [say`The rule ${cited(gated)} sets ${prop}, but only under @media ${media}.`];
  }
  const unused = idle.find((rule) => isForToggle(rule) && !document.querySelector(`:is(${rule.selector})`));
  return unused ? [say`The rule ${cited(unused)} sets ${prop}, but matches nothing on the page.`] : [];
}

function origin(element: Element, { prop, pseudo }: StyleQuestion): Sentence | undefined {
  const [winner] = settersOf(element, prop, pseudo);
  if (winner) return say`Its ${prop} comes from ${nameSetter(winner)}.`;
  for (const outer of INHERITED.test(prop) ? ancestry(element).slice(pseudo ? 0 : 1) : []) {
    const setter = setBy(outer, prop);
    if (setter.length > 0) return say`It inherits ${prop} from ${named(outer)}${setter}.`;
  }
  return undefined;
}

export function whyStyle(element: Element, asked: StyleQuestion, recent: ClassToggle[]): Sentence[] {
  const question = { ...asked, pseudo: asked.pseudo?.replace(/^:+/, '::') };
  const toggles = togglesAround(element, recent);
  const ineffective = ineffectiveRule(element, question, toggles);
  if (ineffective.length > 0) return ineffective;
  const unstyled = unstyledToggles(toggles);
  const toggle = toggles.find(({ name }) => !looksGenerated(name));
  // Libraries leave classes with no rule as hooks, so one that came earlier than a styled class is the lesser suspect.
  const isOutranked =
    toggle !== undefined && unstyledToggles(toggles.filter(({ msAgo }) => msAgo <= toggle.msAgo)).length === 0;
  if (unstyled.length > 0 && !isOutranked) return unstyled;
  const reaches = ({ rule }: Setter): boolean => classesIn(rule?.selector ?? '').includes(toggle?.name ?? '');
  const holders = INHERITED.test(question.prop) ? ancestry(element) : [element];
  const isIdle = toggle && !holders.some((holder) => settersOf(holder, question.prop, question.pseudo).some(reaches));
  const idle = isIdle ? [say`${added(toggle)}, but no rule with .${toggle.name} sets ${question.prop} here.`] : [];
  const likely = [...idle, ...unstyled, ...misspeltClasses(element)];
  const source = origin(element, question);
  if (source) return [...likely, source];
  return [
    ...likely,
    say`No CSS rule sets its ${question.prop}.`,
    ...(likely.length > 0 ? [] : unstyledClasses(element)),
  ];
}
