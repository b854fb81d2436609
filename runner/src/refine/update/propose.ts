// Decides which of the differences that a replay has found may be taken into the spec, and words their causes.
import type { Rename } from '@witness/extension/page';
import { describeRewording, type Spec, type Step } from '@witness/shared-schema';
import { namesWords } from '../../replay/fallback-rules.ts';
import { NAVIGATIONS } from '../../replay/step-run.ts';
import { followersOf, startsGesture } from '../../spec/gestures.ts';
import { type Fields, describeFailure } from '../spec-editor.ts';
import { faultOf, isFailedWrite, wordsIn } from './is-fault.ts';
import { CHECKS_PRESENCE, isClaim } from './observe.ts';
import type { Change, Observed, Plan } from './plan.ts';
import { followRewording, renamedIn } from './reword-steps.ts';
import { changedStyles, mayBeTuned, withEarlierStyles } from './tuned-styles.ts';

/** The gesture that the step at `index` belongs to, with its checks. With `toClaim`, also those up to the next claim. */
function groupOf(steps: Step[], results: Observed[], index: number, toClaim = false): Observed[] {
  const gesture = Math.max(0, steps.slice(0, index + 1).findLastIndex(startsGesture));
  const claim = toClaim ? steps.findIndex((step, at) => at > gesture && isClaim(step)) : -1;
  const last = Math.max(gesture, claim);
  return results.slice(gesture, last + followersOf(steps, last).length + 1);
}

const describeRenames = (renames: Rename[]): string =>
  renames.map(({ old, now }) => describeRewording(old, now)).join(', and ');

function newValue(step: Step, result: Observed): Omit<Change, 'index'> | undefined {
  const { status, detail, fieldsBefore } = result;
  if (!result.fields || step.action === 'expect_view') return undefined;
  const fields = withEarlierStyles(step, result.fields, fieldsBefore);
  if (status !== 'failed') {
    const tuned = mayBeTuned(step) ? changedStyles(step, fields).map((style) => style.join(' is now ')) : [];
    return tuned[0] ? { fields, cause: `Tuned: ${tuned.join(', ')}.` } : undefined;
  }
  if (step.action === 'expect_list') {
    const pairs = (step.items ?? []).map((old, at) => ({ old, now: (fields.items as string[])[at]! }));
    const renames = pairs.filter(({ old, now }) => old !== now);
    return { fields, cause: describeRenames(renames), detail, renames };
  }
  const [old, now] = [wordsIn(step), wordsIn(fields)];
  if (!/^expect_(text|value|title|url)$/.test(step.action)) return { fields, cause: detail };
  return {
    fields,
    cause: describeRewording(old, now, result.selector),
    renames: [{ old, now }],
    ...(result.isUnlike ? { isJudgement: true } : { detail }),
  };
}

function newSelector(step: Step, { drift = '', selector = '', renames }: Observed): Omit<Change, 'index'> {
  if (renames) {
    const reason =
      step.reason && renames.reduce((words, { old, now }) => words.replace(`"${old}"`, () => `"${now}"`), step.reason);
    return {
      fields: { selector: renames.reduce(renamedIn, selector), ...(reason !== step.reason && { reason }) },
      cause: describeRenames(renames),
      renames,
      isJudgement: true,
    };
  }
  const others = (step as { fallbacks?: string[] }).fallbacks?.filter((other) => other !== drift) ?? [];
  return {
    fields: { selector: drift, ...(others[0] ? { fallbacks: others } : { fallbacks: undefined, element: undefined }) },
    cause: `${selector} finds nothing, and ${drift} takes its place.`,
    isJudgement: namesWords(selector),
  };
}

/** For a failed check, or a view that has a fault: the fields with which it would hold, or why those are a fault of the app. */
export function offerFor(spec: Spec, results: Observed[], index: number): { fields?: Fields; fault?: string } {
  const [step, result] = [spec.steps[index], results[index]!];
  if (!step || !result.fields || (result.status !== 'failed' && step.action !== 'expect_view')) return {};
  const fault = faultOf(spec, result, groupOf(spec.steps, results, index));
  return fault ? { fault } : { fields: newValue(step, result)?.fields ?? result.fields };
}

/** Failed checks take the page's values, and then the steps that have the old words follow them. */
function takeValues(spec: Spec, results: Observed[], { changes, left }: Plan): void {
  for (const [index, result] of results.entries()) {
    const step = spec.steps[index];
    const change = step && newValue(step, result);
    const fault =
      change &&
      (result.status === 'failed' || result.finding) &&
      faultOf(spec, result, groupOf(spec.steps, results, index));
    if (change && !fault) changes.push({ index, ...change });
    else if (fault || result.status === 'failed')
      left.set(index, describeFailure(result) + (fault ? ` ${fault}, so it was not accepted.` : ''));
  }
}

export function propose(spec: Spec, results: Observed[]): Plan {
  const { steps } = spec;
  const plan: Plan = { changes: [], left: new Map() };
  const { changes, left } = plan;
  const follow = (needs: Change): void => followRewording(steps, results, needs, plan);
  const isBroken = ({ number, kind }: Observed): boolean =>
    left.has(number - 1) && (kind === 'gesture' || (number <= steps.length && isClaim(steps[number - 1]!)));
  takeValues(spec, results, plan);
  changes.slice().forEach(follow);

  /** From this step on, the page is not the one that the journey leads to. */
  let end = Infinity;
  /** Later steps ran only because a wrong control was tried. */
  let lastTold = Infinity;
  const moves: Change[] = [];
  for (const [index, result] of results.entries()) {
    const step = steps[index];
    if (!step || !result.drift || result.status === 'failed') continue;
    const group = groupOf(steps, results, index, startsGesture(step));
    const held = group.filter(({ status, kind }) => status === 'passed' && kind === 'check');
    // A check of a state or a value confirms its own element.
    const needsOthers =
      startsGesture(step) ||
      (CHECKS_PRESENCE.test(step.action) && !NAVIGATIONS.has(steps[group[0]!.number - 1]!.action));
    const isConfirmed =
      !result.renames ||
      !needsOthers ||
      held.some((other) => other !== result && !/_errors$|^audit$/.test(other.action));
    const change = { index, ...newSelector(step, result), provenBy: held.map(({ number }) => number - 1) };
    if (isConfirmed && !group.some(isBroken)) moves.push(change);
    else if (result.renames) {
      left.set(
        index,
        `${describeFailure({ ...result, detail: `Nothing matches ${result.selector}.` })} ${result.drift} was tried, and the checks after it did not hold.`,
      );
      if (startsGesture(step) && index < end)
        [end, lastTold] = [index, group.slice(1).find(isBroken)?.number ?? index + 1];
    }
  }
  changes.push(...moves);
  moves.forEach(follow);

  let viewCause: string | undefined;
  for (const [index, result] of results.entries()) {
    const group = groupOf(steps, results, index);
    if (left.has(index) && isFailedWrite(steps[index], result)) end = Math.min(end, group[0]!.number - 1);
    if (result.action !== 'expect_view' || !result.fields || group.some(isBroken) || faultOf(spec, result, group))
      continue;
    if (result.status === 'failed') viewCause = `A new outline: ${result.detail}`;
    if (viewCause) changes.push({ index, fields: result.fields, cause: viewCause, isJudgement: true });
    left.delete(index);
  }

  const isSound = (change: Change): boolean => Math.max(change.index, change.needs?.index ?? 0) < end;
  for (const { index } of changes.filter((change) => !isSound(change) && results[change.index]!.status === 'failed'))
    left.set(index, `${describeFailure(results[index]!)} It may follow from step ${end + 1}, so it was not accepted.`);
  for (const index of left.keys()) if (index >= lastTold) left.delete(index);
  return { changes: changes.filter(isSound).toSorted((one, other) => one.index - other.index), left };
}
