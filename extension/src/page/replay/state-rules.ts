import { shadowRootsIn } from '../read/tree.ts';

const POINTER_OR_FOCUS = /:(hover|active|focus)/;

/** For each rule that hangs on the pointer or the focus, the elements that it reaches now. */
export type StateMatches = Map<CSSStyleRule, Element[]>;

function* styleRules(parent: CSSStyleSheet | CSSRule, outer?: string): Generator<[CSSStyleRule, string]> {
  let rules: CSSRule[];
  try {
    rules = [...((parent as CSSStyleSheet).cssRules ?? (parent as CSSImportRule).styleSheet?.cssRules ?? [])];
  } catch {
    return; // Another origin's stylesheet can't be read.
  }
  for (const rule of rules) {
    const own = (rule as Partial<CSSStyleRule>).selectorText;
    const selector = outer ? (own ?? '&').replaceAll('&', `:is(${outer})`) : own;
    if (selector && 'style' in rule) yield [rule as CSSStyleRule, selector];
    yield* styleRules(rule, selector);
  }
}

export function stateMatches(): StateMatches {
  const matches: StateMatches = new Map();
  for (const root of [document, ...shadowRootsIn(document)]) {
    for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) {
      for (const [rule, selector] of styleRules(sheet)) {
        if (!POINTER_OR_FOCUS.test(selector)) continue;
        const hosts = selector.replace(/::?(before|after)\b/g, '');
        if (!CSS.supports(`selector(:is(${hosts}))`)) continue;
        matches.set(rule, [...(matches.get(rule) ?? []), ...root.querySelectorAll(`:is(${hosts})`)]);
      }
    }
  }
  return matches;
}
