// Answers what outlines ask about the elements of a snapshot: which rule gives each its looks, and what it hides.
import type { SnapshotNode } from '@witness/shared-schema/evidence';
import {
  type HiddenChild,
  INLINE_STYLE,
  LAYOUTS,
  type LookName,
  PAINTS,
  type Setter,
  type ViewedPage,
} from '@witness/shared-schema/views';
import { weightOf } from '../dom/rules/cascade.ts';
import { isInteractive } from '../dom/rules/interaction.ts';
import { RuleIndex } from '../dom/rules/rule-index.ts';
import type { Rule } from '../dom/rules/sheets.ts';
import { isElement, renderedChildren } from '../dom/tree.ts';
import { type LiveSnapshot, nodeOf } from './live-snapshot.ts';

const LOOKS = Object.entries({ ...PAINTS, ...LAYOUTS }) as [LookName, string[]][];
const WATCHED = new Set(LOOKS.flatMap(([, props]) => props));
/** A menu or a list may hide hundreds, and the first few stand for the rest. */
const MOST_HIDDEN_CHILDREN = 3;
/** The ways to hide an element, with the computed value that does it. */
const HIDING = { display: /^none$/, visibility: /^hidden$/, opacity: /^0$/, position: /^absolute$/ };

interface Declaration {
  prop: string;
  declared: string;
  /** Of two declarations of a property, the one with the greater weight wins, or else the later. */
  weight: number[];
  rule?: Rule;
}

const watchedIn = (style: CSSStyleDeclaration | undefined): string[] =>
  Array.from(style ?? []).filter((prop) => WATCHED.has(prop));

/** Kept for one reading of the page only, since a script may change a rule. */
const declarationsRead = new WeakMap<RuleIndex, Map<Rule, Declaration[]>>();

function declarationsOf(rule: Rule, index: RuleIndex): Declaration[] {
  if (!declarationsRead.has(index)) declarationsRead.set(index, new Map());
  const declarations = declarationsRead.get(index)!;
  if (!declarations.has(rule)) {
    const props = watchedIn(rule.style).filter((prop) => (prop === 'content') === (rule.pseudo !== undefined));
    const describe = (prop: string): Declaration => ({
      prop,
      declared: rule.style.getPropertyValue(prop),
      weight: weightOf(rule, prop),
      rule,
    });
    declarations.set(rule, props.map(describe));
  }
  return declarations.get(rule)!;
}

function inlineDeclarations({ style }: HTMLElement): Declaration[] {
  return watchedIn(style).map((prop) => ({
    prop,
    declared: style.getPropertyValue(prop),
    weight: [Number(style.getPropertyPriority(prop) === 'important'), Infinity],
  }));
}

const outweighs = (one: Declaration, other: Declaration): boolean =>
  (one.weight.map((part, at) => part - other.weight[at]!).find(Boolean) ?? 0) >= 0;

function setterOf(element: Element, { prop, declared, rule }: Declaration): Setter {
  const written = declared || (rule?.style.getPropertyValue(prop.split('-')[0]!) ?? '');
  const variable = /var\((--[\w-]+)\)/.exec(written)?.[1];
  return {
    rule: rule?.selector ?? INLINE_STYLE,
    declared,
    // Scripts imitate a hover rule in the style attribute.
    ...((rule ? isInteractive(rule) : element.matches(':hover')) && { isInteractive: true }),
    ...(variable && !getComputedStyle(element).getPropertyValue(variable) && { undefinedVariable: variable }),
  };
}

function readSetters(element: Element, index: RuleIndex): Partial<Record<LookName, Setter>> {
  const rules = index.matching(element, ({ pseudo, condition }) => !condition && /^$|before|after/.test(pseudo ?? ''));
  const winners = new Map<string, Declaration>();
  for (const next of [
    ...rules.flatMap((rule) => declarationsOf(rule, index)),
    ...inlineDeclarations(element as HTMLElement),
  ]) {
    const winner = winners.get(next.prop);
    if (!winner || outweighs(next, winner)) winners.set(next.prop, next);
  }
  // A hover rule that sets a custom property changes the looks that use it.
  const variables = rules
    .filter(isInteractive)
    .flatMap(({ style }) => [...style].filter((prop) => prop.startsWith('--')));
  const setters: Partial<Record<LookName, Setter>> = {};
  for (const [name, props] of LOOKS) {
    const candidates = props.flatMap((prop) => winners.get(prop) ?? []);
    if (candidates.length === 0) continue;
    const winner = candidates.reduce((best, next) => (outweighs(best, next) ? best : next));
    setters[name] = setterOf(element, winner);
    if (variables.some((variable) => (winner.declared || winner.rule?.style.cssText)?.includes(variable)))
      setters[name].isInteractive = true;
  }
  if (setters.border && rules.some((rule) => isInteractive(rule) && rule.style.cssText.includes('border')))
    setters.border.isInteractive = true;
  return setters;
}

function readHidden(child: Element, index: RuleIndex): HiddenChild {
  const [style, setters] = [getComputedStyle(child), readSetters(child, index)];
  const name = (Object.keys(HIDING) as (keyof typeof HIDING)[]).find((prop) => HIDING[prop].test(style[prop]));
  const byAttribute = child.hasAttribute('hidden') ? { rule: '[hidden]', declared: 'none' } : undefined;
  const setter = name && (setters[name] ?? byAttribute);
  return {
    tag: child.localName,
    role: child.getAttribute('role') ?? undefined,
    attributes: { id: child.id, class: child.getAttribute('class') ?? '' },
    by: name && setter && { name, ...setter },
  };
}

/** The page must still be as the snapshot has it for as long as this is used. */
export function viewPage(snapshot: LiveSnapshot): ViewedPage {
  const index = new RuleIndex();
  const setters = new Map<SnapshotNode, ReturnType<typeof readSetters>>();
  const elementOf = ({ id }: SnapshotNode): Element => snapshot.elements.get(id)!;
  const isHidden = (child: Node): child is Element =>
    isElement(child) &&
    !nodeOf(snapshot, child) &&
    !child.matches('head, script, style, template, noscript, option, optgroup, datalist, svg, svg *') &&
    (/\S/.test(child.textContent) || child.matches('div[id], aside'));

  return {
    snapshot,
    screen: { x: scrollX, y: scrollY, width: innerWidth, height: innerHeight },
    settersOf(node) {
      if (!setters.has(node)) setters.set(node, readSetters(elementOf(node), index));
      return setters.get(node)!;
    },
    styleOf: (node, prop) => getComputedStyle(elementOf(node)).getPropertyValue(prop),
    hiddenIn: (node) =>
      [...renderedChildren(elementOf(node))]
        .filter(isHidden)
        .slice(0, MOST_HIDDEN_CHILDREN)
        .map((child) => readHidden(child, index)),
    // The selector comes from a spec, and may be another browser's.
    matches: (node, selector) => CSS.supports(`selector(${selector})`) && elementOf(node).matches(selector),
    ruleState(selector, name) {
      const props = LOOKS.find(([each]) => each === name)![1];
      const rules = index
        .withSelector(selector, [document, ...snapshot.shadowRoots])
        .filter((rule) => declarationsOf(rule, index).some(({ prop }) => props.includes(prop)));
      if (rules.length === 0) return undefined;
      return rules.some(({ media }) => media.every((query) => query.matches)) ? 'active' : 'inactive';
    },
  };
}
