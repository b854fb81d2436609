// Finds the CSS rules that a journey brings into play, and removes one of them.
import { digest } from '@witness/shared-schema/evidence';
import type { LiveSnapshot } from '../../snapshot/live-snapshot.ts';
import { readStyle } from '../../dom/style.ts';
import { matchingRules, rankRules } from '../../dom/rules/cascade.ts';
import { isInteractive } from '../../dom/rules/interaction.ts';
import { type Rule, ruleListsOf, type StyleRoot } from '../../dom/rules/sheets.ts';
import { elementAt } from './paths.ts';

/** An element to which a rule applies, with the computed values of what the rule declares. */
export interface Sample {
  path: string;
  pseudo?: string;
  values: Record<string, string>;
}

export interface AppliedRule {
  key: string;
  selector: string;
  /** It has come to apply to an element that was there before, as `.active` does when it moves to another tab. */
  hasMoved: boolean;
  samples: Sample[];
}

const MOST_SAMPLES = 3;
const MOST_MATCHES = 200;
const NEVER_SEEN =
  /^(cursor|transition|pointer-events|will-change|touch-action|(-\w+-)?user-|-webkit-tap|(over)?scroll-|contain$|content-visibility)/;

const keys = new WeakMap<CSSStyleDeclaration, string>();

/** The same in every run, and for every copy of the rule, whichever sheet or shadow root holds it. */
export function keyOfRule({ source, style }: Rule): string {
  if (!keys.has(style)) keys.set(style, digest(`${source.selectorText}{${style.cssText}}`));
  return keys.get(style)!;
}

/** Makes the function that empties the rules wherever they have turned up since the last call, and says whether any has. */
export function ruleRemover(removed: string[], undos: (() => void)[]): (roots: Iterable<StyleRoot>) => boolean {
  const searched = new WeakSet<Rule[]>();
  return (roots) => {
    const fresh = [...roots].flatMap(ruleListsOf).filter((rules) => !searched.has(rules) && searched.add(rules));
    const copies = fresh.flat().filter((rule) => removed.includes(keyOfRule(rule)));
    // Deleting it would shift the indexes by which CSS-in-JS libraries know their rules.
    for (const { style } of copies) {
      const { cssText } = style;
      undos.push(() => (style.cssText = cssText));
      style.cssText = '';
    }
    return copies.length > 0;
  };
}

export function readSample({ path, pseudo, values }: Sample): Sample | undefined {
  const element = elementAt(path);
  return element && sampleOf(element, path, pseudo, Object.keys(values));
}

function sampleOf(element: Element, path: string, pseudo: string | undefined, props: string[]): Sample {
  return { path, pseudo, values: Object.fromEntries(props.map((prop) => [prop, readStyle(element, prop, pseudo)])) };
}

function matchesOf(root: StyleRoot, { selector, media }: Rule): Element[] {
  if (!media.every((query) => query.matches)) return [];
  const [onHost, condition = '*'] = /^:host(?:\(([^ ]*)\))?$/.exec(selector) ?? [];
  try {
    if (onHost && 'host' in root) return root.host.matches(condition) ? [root.host] : [];
    return Array.prototype.slice.call(root.querySelectorAll(selector), 0, MOST_MATCHES) as Element[];
  } catch {
    return [];
  }
}

/** Follows which rules apply to what a person sees, from one look at the page to the next. */
export class RuleSurvey {
  #shownBefore = new Set<string>();
  #matchedBefore = new Set<string>();
  readonly #moved = new Set<string>();

  /** Only rules that are not in `known`, or have moved, are worth their samples. */
  take(
    snapshot: LiveSnapshot,
    pathOf: (element: Element) => string,
    known: Set<string> | undefined,
    countsHover: boolean,
  ): AppliedRule[] {
    const applied = new Map<string, AppliedRule>();
    const matched = new Set<string>();
    const shown = new Set(
      [...snapshot.elements].flatMap(([id, element]) => (snapshot.nodes[id]!.isUnread ? [] : pathOf(element))),
    );
    for (const root of [document, ...snapshot.shadowRoots]) {
      for (const rule of ruleListsOf(root).flat()) {
        if (!/^(::before|::after|)$/.test(rule.pseudo ?? '')) continue;
        const matches = matchesOf(root, rule);
        if (matches.length === 0) continue;
        const key = keyOfRule(rule);
        for (const element of matches) matched.add(key + pathOf(element));
        const isNewTo = (path: string): boolean => this.#shownBefore.has(path) && !this.#matchedBefore.has(key + path);
        const reached = matches.filter((element) => isNewTo(pathOf(element)));
        const seen = [...new Set([...reached, ...matches.filter((element) => shown.has(pathOf(element)))])];
        if (seen.length === 0 || (isInteractive(rule) && !countsHover)) continue;
        if (reached.length > 0) this.#moved.add(key);
        const entry = applied.get(key) ?? {
          key,
          selector: rule.source.selectorText,
          hasMoved: this.#moved.has(key),
          samples: [],
        };
        applied.set(key, entry);
        if (!known || (known.has(key) && !entry.hasMoved)) continue;
        for (const element of seen.slice(0, MOST_SAMPLES - entry.samples.length)) {
          const props = propsWon(element, rule);
          if (props.length > 0) entry.samples.push(sampleOf(element, pathOf(element), rule.pseudo, props));
        }
      }
    }
    this.#shownBefore = shown;
    this.#matchedBefore = matched;
    return [...applied.values()];
  }
}

function propsWon(element: Element, rule: Rule): string[] {
  const matching = matchingRules(element, rule.pseudo);
  const props = [...rule.style].filter((prop) => !NEVER_SEEN.test(prop));
  // A `:host` rule is not among the host's own.
  if (!matching.includes(rule)) return props;
  return props.filter((prop) => keyOfRule(rankRules(matching, prop)[0] ?? rule) === keyOfRule(rule));
}
