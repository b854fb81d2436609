// Lists the style rules of a document or shadow root, with nesting, layers and media queries resolved.
import { classesIn, requiredClass, splitList } from './selector-text.ts';

/** One selector of a style rule, with nesting resolved. */
export interface Rule {
  /** Without its pseudo-element. */
  selector: string;
  pseudo: string | undefined;
  requiredClass: string | undefined;
  style: CSSStyleDeclaration;
  /** The style rule as the page holds it. */
  source: CSSStyleRule;
  layer: string | undefined;
  media: MediaQueryList[];
  /** The `@container` or `@scope` around it, which no script can test. */
  condition?: string;
}

export type StyleRoot = Document | ShadowRoot;

interface Context {
  parent?: CSSStyleRule;
  selectors?: string[];
  layer?: string;
  condition?: string;
  media: MediaQueryList[];
}

const PSEUDO_ELEMENT = /::?(before|after)$|::([a-z-]+)$/;

function listRules(rules: CSSRuleList, context: Context): Rule[] {
  return Array.from(rules).flatMap((rule): Rule[] => {
    const kind = rule.constructor.name;
    if (kind === 'CSSStyleRule') {
      const source = rule as CSSStyleRule;
      const outer = context.selectors?.length === 1 ? context.selectors[0]! : `:is(${context.selectors?.join(', ')})`;
      const own = splitList(source.selectorText);
      const selectors = context.selectors ? own.map((part) => part.replace(/(?<!\\)&/g, () => outer)) : own;
      const inner = { ...context, parent: source, selectors };
      return [...declare(source.style, inner), ...(source.cssRules?.length ? listRules(source.cssRules, inner) : [])];
    }
    if (kind === 'CSSNestedDeclarations') return declare((rule as CSSStyleRule).style, context);
    if (kind === 'CSSSupportsRule' && !CSS.supports((rule as CSSSupportsRule).conditionText)) return [];
    const { media, cssRules, styleSheet, name, layerName } = rule as CSSMediaRule & CSSImportRule & CSSLayerBlockRule;
    const children = kind === 'CSSKeyframesRule' ? undefined : (cssRules ?? (styleSheet && readable(styleSheet)));
    if (!children) return [];
    return listRules(children, {
      ...context,
      condition: /^CSS(Container|Scope)Rule$/.test(kind) ? rule.cssText.split('{')[0]!.trim() : context.condition,
      layer: kind === 'CSSLayerBlockRule' ? name : (layerName ?? context.layer),
      media: media?.mediaText ? [...context.media, matchMedia(media.mediaText)] : context.media,
    });
  });
}

function declare(style: CSSStyleDeclaration, { parent, selectors = [], layer, media, condition }: Context): Rule[] {
  if (!parent) return [];
  return selectors.map((whole) => {
    const match = PSEUDO_ELEMENT.exec(whole);
    const selector = match ? whole.slice(0, match.index).replace(/(^|[ >+~])$/, '$1*') : whole;
    const pseudo = match ? `::${match[1] ?? match[2]}` : undefined;
    return { selector, pseudo, requiredClass: requiredClass(selector), style, source: parent, layer, media, condition };
  });
}

/** Another origin's sheet refuses to be read. */
function readable(sheet: CSSStyleSheet): CSSRuleList | undefined {
  try {
    return sheet.cssRules;
  } catch {
    return undefined;
  }
}

const listed = new WeakMap<CSSStyleSheet, { length: number; rules: Rule[] }>();

function rulesOfSheet(sheet: CSSStyleSheet): Rule[] {
  const rules = readable(sheet);
  if (!rules) return [];
  if (listed.get(sheet)?.length !== rules.length) {
    const media = sheet.media.mediaText ? [matchMedia(sheet.media.mediaText)] : [];
    listed.set(sheet, { length: rules.length, rules: listRules(rules, { media }) });
  }
  return listed.get(sheet)!.rules;
}

const sheetsOf = (root: StyleRoot): CSSStyleSheet[] =>
  [...root.styleSheets, ...root.adoptedStyleSheets].filter((sheet) => !sheet.disabled);

/** The rules of a document or shadow root, a list a sheet, in source order. A list is the same object until its sheet changes. */
export const ruleListsOf = (root: StyleRoot): Rule[][] => sheetsOf(root).map(rulesOfSheet);

export function styleRootOf(element: Element): StyleRoot {
  const root = element.getRootNode();
  return 'styleSheets' in root ? (root as StyleRoot) : element.ownerDocument;
}

/** Whether any rule names the class; undefined when a sheet that can't be read might. */
export function isClassStyled(element: Element, name: string): boolean | undefined {
  const roots = [styleRootOf(element), ...(element.shadowRoot ? [element.shadowRoot] : [])];
  const mentions = ({ selector }: Rule): boolean =>
    (selector.includes(name) || selector.includes('\\')) &&
    (classesIn(selector).includes(name) || (selector.includes('[class') && selector.includes(name)));
  if (roots.some((root) => ruleListsOf(root).some((rules) => rules.some(mentions)))) return true;
  return roots.every((root) => sheetsOf(root).every(readable)) ? false : undefined;
}
