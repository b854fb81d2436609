// Builds the sentences of a cause, with placeholders for what only the runner can word.
import { selectorFor } from '../../selectors/locate.ts';
import type { Rule } from '../../dom/rules/sheets.ts';

/** Where a rule was written. The browser keeps no line numbers, so the runner looks for it in the source. */
export interface RuleSource {
  selectorText: string;
  /** How many rules with the same selector come before it in its sheet. */
  twinsBefore: number;
  /** The sheet's URL, or the document's for a `<style>`. Missing for a sheet that a script made. */
  url?: string;
  /** A `<style>`'s content. */
  inline?: string;
  /** The source file, where a dev server names it. */
  devFile?: string;
}

export interface NamedElement {
  selector: string;
  tag: string;
  text: string;
}

/** The runner words these: only it knows the steps, the sources and the secrets. */
export type Phrase = string | { rule: RuleSource } | { stepMsAgo: number } | { quote: string } | NamedElement;

export type Sentence = Phrase[];

/** Enough of an element's text to hold whatever its selector could quote. */
const TEXT_SENT = 2000;

/** A template whose values may be phrases or whole sentences. */
export const say = (words: TemplateStringsArray, ...values: (Phrase | Sentence)[]): Sentence =>
  words.flatMap((word, index) => [word, ...[values[index] ?? []].flat()]);

export const listed = (sentences: Sentence[]): Sentence =>
  sentences.flatMap((sentence, index) => (index === 0 ? sentence : ['; ', ...sentence]));

export function named(element: Element): NamedElement {
  const text = (element.closest('li, tr') ?? element).textContent.slice(0, TEXT_SENT);
  return { selector: element.isConnected ? selectorFor(element) : element.localName, tag: element.localName, text };
}

function* styleRulesIn(rules: CSSRuleList): Generator<CSSStyleRule> {
  for (const rule of Array.from(rules) as Partial<CSSStyleRule>[]) {
    if (rule.selectorText !== undefined) yield rule as CSSStyleRule;
    if (rule.cssRules) yield* styleRulesIn(rule.cssRules);
  }
}

export function cited({ source }: Rule): Phrase {
  const { selectorText, parentStyleSheet: sheet } = source;
  const twins = sheet ? [...styleRulesIn(sheet.cssRules)].filter((rule) => rule.selectorText === selectorText) : [];
  const owner = sheet?.href ? undefined : (sheet?.ownerNode as Element | null);
  return {
    rule: {
      selectorText,
      twinsBefore: Math.max(twins.indexOf(source), 0),
      url: sheet?.href ?? (owner ? location.href : undefined),
      inline: owner?.textContent,
      devFile: owner?.getAttribute('data-vite-dev-id') ?? undefined,
    },
  };
}
