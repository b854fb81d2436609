// Decides what becomes of a check that did not hold in every replay: it is retyped, cut down, dropped, or refused.
import { expectedStyles, kindOf, type Step, wordingOf } from '@witness/shared-schema';
import type { Fields } from '../spec-editor.ts';
import { type Outcome, patternIn } from './gather.ts';
import { mergePatterns } from './merge-patterns.ts';
import type { Plan } from './plan.ts';
import { writesOf } from './writes.ts';

/** What the recorder claims beside the point of a gesture, on a page that it opened. */
const SIDE_CLAIM =
  /^(its text is shown|the items are listed|the text appears|the tab is named so|the field is filled in|the .* is right)$/;
const UNIQUE_PART = /(?:[-_.+ ]|%20)?\{unique\}/g;

/** A recorded check that may go without weakening what the gesture proves. After a write, every claim is the point. */
export function isSideClaim(plan: Plan, index: number): boolean {
  const { steps } = plan;
  const gesture = plan.gestureOf(index);
  const opens =
    /^(goto|back|forward|reload)$/.test(steps[gesture]!.action) ||
    plan
      .followersOf(gesture)
      .some(([, step]) => /^the (page|dialog) opens$/.test(step.reason ?? '') || step.action === 'expect_url');
  return (
    opens && SIDE_CLAIM.test(steps[index]!.reason ?? '') && !writesOf(plan).some((write) => write.gesture === gesture)
  );
}

/** Whether the gesture has another claim that would fail if it did nothing. */
export const hasOtherClaim = (plan: Plan, index: number, failing: Set<number>): boolean =>
  plan
    .followersOf(plan.gestureOf(index))
    .some(
      ([at, step]) =>
        at !== index && kindOf(step) === 'check' && !plan.isDropped(at) && !failing.has(at) && step.action !== 'audit',
    );

/** Whether a recorded state may be another on a longer list, as that of "Select all" or "Next page" is. */
export function followsListSize(plan: Plan, index: number, failing: Set<number>): boolean {
  const [step, gesture] = [plan.steps[index]!, plan.gestureOf(index)];
  const own = plan.steps[gesture]!;
  const isOtherControl =
    (step.action === 'expect_checked' || step.action === 'expect_enabled') &&
    !('selector' in own && own.selector === step.selector);
  const writes = writesOf(plan).some((write) => write.gesture === gesture);
  return isOtherControl && step.reason !== undefined && !writes && hasOtherClaim(plan, index, failing);
}

function steadyStyles(step: Step<'expect_style'>, readings: Fields[]): Fields | undefined {
  const valuesOf = (prop: string): unknown[] => readings.map(({ styles }) => (styles as Fields | undefined)?.[prop]);
  const steady = expectedStyles(step).filter(([prop, value]) => valuesOf(prop).every((found) => found === value));
  // A style that is one of two is a look that is sometimes missing, and one that is never the same is drawn by chance.
  if (expectedStyles(step).some(([prop, value]) => new Set([value, ...valuesOf(prop)]).size === 2)) return undefined;
  return steady.length > 0 ? { styles: Object.fromEntries(steady) } : undefined;
}

/** The fields with which a check holds for all that was seen; undefined when what varies is the app's answer. */
export function retyped(step: Step, failed: Outcome[], mayVary: boolean): Fields | undefined {
  const readings = failed.flatMap(({ fields }) => (fields ? [fields] : []));
  if (readings.length < failed.length) return undefined;
  if (step.action === 'expect_style') return mayVary ? steadyStyles(step, readings) : undefined;
  if (!/^expect_(text|title|url|value|attribute|request)$/.test(step.action)) return undefined;
  const [recorded, seen] = [patternIn(step), readings.map(patternIn)];
  // The app has made something of a unique value, such as a slug.
  const isDerived = seen.every((pattern) => pattern.includes('{unique}'));
  const isSameButUnique =
    isDerived && mergePatterns([recorded, ...seen.map((pattern) => pattern.replace(UNIQUE_PART, ''))]) !== undefined;
  const pattern = isSameButUnique ? mergePatterns(seen) : mayVary ? mergePatterns([recorded, ...seen]) : undefined;
  if (!pattern || pattern === recorded) return undefined;
  if (step.action === 'expect_request') return { [step.path ? 'path' : 'url']: pattern };
  return step.action === 'expect_url' ? { url: pattern } : { text: undefined, value: undefined, pattern };
}

/**
 * On a shared server each run leaves its items in a list, and they push others on, in the end off the page. What is
 * left to claim are this run's own items, and those that have kept their places. Undefined if nothing need change.
 */
export function listOnSharedServer(step: Step<'expect_list'>, outcomes: Outcome[]): Fields | undefined {
  const lists = outcomes.flatMap(({ list }) => list ?? []);
  const isSteady = (at: number): boolean =>
    lists.every(({ places }) => places[at]!.length > 0 && places[at]!.join() === lists[0]!.places[at]!.join());
  const items = step.items?.filter((key, at) => /\{(\$|unique)/.test(key) || isSteady(at)) ?? [];
  const isGrowing = new Set(lists.map(({ size }) => size)).size > 1;
  if (!step.items || (items.length === step.items.length && !(isGrowing && (step.exact || step.count))))
    return undefined;
  return {
    items: items.length > 0 ? items : undefined,
    exact: undefined,
    count: undefined,
    ordered: (step.ordered && items.length > 1) || undefined,
  };
}

/** Items that tie, as search results do, may come in any order, unless the gesture sorted them. */
export function withoutOrder(step: Step, failed: Outcome[]): Fields | undefined {
  const isOnlyOrder =
    step.action === 'expect_list' &&
    step.reason === 'the list holds just these' &&
    failed.every(({ detail }) => detail.includes(', not after it'));
  return isOnlyOrder ? { ordered: undefined } : undefined;
}

export const describeRepair = (step: Step, fields: Fields): string =>
  `${wordingOf(step)}: it varies, so now ${wordingOf({ ...step, ...fields } as Step).replace(/^The/, 'the')}.`;
