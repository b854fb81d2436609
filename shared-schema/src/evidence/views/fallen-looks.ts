// Tells a look that has fallen away from one that was tuned, and says what became of its rule.
import { childrenOf, nodeIn, type SnapshotNode } from '../snapshot.ts';
import { ownTextOf } from '../snapshot-text.ts';
import { isOtherTheme } from './colors.ts';
import type { Comparison } from './comparison.ts';
import { subjectClassesOf, textOf, wordsIn } from './elements.ts';
import { isInherited, valueOf } from './looks.ts';
import type { Line, Look } from './outline.ts';
import { INLINE_STYLE, isPaint, LAYOUTS, PAINTS, type ViewedPage } from './viewed-page.ts';

/** A look that an element no longer has as recorded. */
export interface ChangedLook {
  line: Line;
  node: SnapshotNode;
  look: Look;
  /** What it has instead. */
  value: string;
  /** Set if it has fallen away: to nothing, to the browser's default, or to a reset or a base rule. */
  cause?: string;
}

/** The element, with the wrappers that hold nothing else and those that are all it holds. */
function withWrappers({ snapshot }: ViewedPage, node: SnapshotNode): SnapshotNode[] {
  const onlyChildOf = (outer: SnapshotNode | undefined): SnapshotNode | undefined => {
    const [only, other] = childrenOf(snapshot, outer);
    return other || ownTextOf(outer) || only?.isUnread ? undefined : only;
  };
  const chain = [node];
  for (let inner = onlyChildOf(node); inner; inner = onlyChildOf(inner)) chain.push(inner);
  for (let outer = nodeIn(snapshot, node.parent); onlyChildOf(outer); outer = nodeIn(snapshot, outer!.parent))
    chain.push(outer!);
  return chain;
}

const nameRule = (rule: string): string => (rule === INLINE_STYLE ? 'its style attribute' : `the rule ${rule}`);

/** What the rule used to do, as the start of a sentence. */
export function whatGave({ name, value, rule }: Look): string {
  const prop = isPaint(name)
    ? PAINTS[name][0]!.replace(/-left-style$/, '')
    : LAYOUTS[name].length > 1
      ? name
      : LAYOUTS[name][0];
  const given = /^(…|picture|gradient|drawn|empty|off)$/.test(value) ? prop : `${prop}: ${value}`;
  return `${nameRule(rule).replace(/^./, (first) => first.toUpperCase())} gave it ${given}`;
}

function whyFallen(comparison: Comparison, { line, node, look, value }: ChangedLook): string | undefined {
  const { page, matches, variable, index, isRecordedSize } = comparison;
  const { name, rule } = look;
  const setter = page.settersOf(node)[name];
  const parent = nodeIn(page.snapshot, node.parent);
  const isNothing = isInherited(name)
    ? parent !== undefined && valueOf(page, parent, name) === value
    : value === 'none';
  const stillMatches = rule !== '' && rule !== INLINE_STYLE && page.matches(node, rule);
  const state = page.ruleState(rule, name);
  if (stillMatches && state === undefined) return `${whatGave(look)}, and is gone or no longer sets that.`;
  if (stillMatches && state === 'inactive' && isRecordedSize)
    return `${whatGave(look)}, and is gone, but for a media query that does not apply.`;
  if (setter?.undefinedVariable && setter.rule === rule)
    return `${whatGave(look)} through ${setter.undefinedVariable}, which is no longer defined.`;

  // The rest could also come from other data, or from another screen.
  const hasOtherWords =
    line.words !== undefined && (line.words.includes('*') || line.words !== wordsIn(textOf(node, index.texts)));
  if (variable.has(line) || !matches.get(line)!.isSure || !isRecordedSize) return undefined;
  if (rule === '')
    return isNothing ? 'Its style sheet is from another origin, so the rule cannot be named.' : undefined;
  if (
    setter?.rule === rule &&
    name === 'background' &&
    /^$|var\(/.test(setter.declared) &&
    isOtherTheme(look.value, value)
  )
    return `${whatGave(look)} through a custom property, which now gives ${value}: the theme's rule may be lost.`;
  if (setter?.rule === rule)
    return isNothing && name !== 'color' && isPaint(name) ? `${whatGave(look)}, and now gives ${value}.` : undefined;
  if (stillMatches && state === 'active')
    return setter && isNothing && isPaint(name)
      ? `${whatGave(look)}, and is now overridden by ${nameRule(setter.rule)}.`
      : undefined;
  if (hasOtherWords && isPaint(name) && state !== undefined) return undefined;
  const isBase = (other: string): boolean =>
    other !== INLINE_STYLE &&
    (line.looks.some((each) => each.rule === other) || (subjectClassesOf(other).length === 0 && !/[.#[]/.test(other)));
  if (setter && !(isNothing && name !== 'color') && !isBase(setter.rule)) return undefined;
  const classes = node.attributes.class ? ` Its classes are now "${node.attributes.class}".` : '';
  return `${whatGave(look)}, and no longer ${rule === INLINE_STYLE ? 'does' : 'matches it'}.${classes}`;
}

export function changedLooks(comparison: Comparison): ChangedLook[] {
  const { page, matches } = comparison;
  const lineOf = new Map([...matches].map(([line, { node }]) => [node, line]));
  return [...matches].flatMap(([line, { node }]) =>
    line.looks.flatMap((look): ChangedLook[] => {
      const value = valueOf(page, node, look.name);
      // The pointer or the focus may cover a look, which tells nothing unless the look's own rule is gone.
      const isCovered = (): boolean =>
        page.settersOf(node)[look.name]?.isInteractive === true &&
        !(page.matches(node, look.rule) && page.ruleState(look.rule, look.name) === undefined);
      if (value === look.value || isCovered()) return [];
      const change = { line, node, look, value };
      const cause = whyFallen(comparison, change);
      const hasTakenItOver = (other: SnapshotNode): boolean =>
        !lineOf.has(other) &&
        page.settersOf(other)[look.name] !== undefined &&
        valueOf(page, other, look.name) === look.value;
      return cause && withWrappers(page, node).some(hasTakenItOver) ? [] : [{ ...change, cause }];
    }),
  );
}
