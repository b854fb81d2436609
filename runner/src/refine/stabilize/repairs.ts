// Goes through what the replays showed, step by step, and puts the repairs into the plan.
import { wordingOf } from '@witness/shared-schema';
import { describeFailure } from '../spec-editor.ts';
import { Differences } from './differences.ts';
import type { Outcome, Replay } from './gather.ts';
import { nextCandidates } from './next-candidate.ts';
import type { Plan } from './plan.ts';
import {
  describeRepair,
  followsListSize,
  hasOtherClaim,
  isSideClaim,
  listOnSharedServer,
  retyped,
  withoutOrder,
} from './repair-check.ts';

export const OTHER_WAYS =
  'Stabilize it with --reset COMMAND, which restores the data before each replay, or with --offline, on the saved network.';

function adviceFor(failed: Outcome[], runs: number, varies: boolean, isShared: boolean): string {
  if (varies)
    return `It failed in ${failed.length} of ${runs} runs: the app's answer varies, which is an intermittent bug.`;
  if (isShared)
    return `It fails the same way each time. If the app is sound, the journey depends on data that it changes or uses up. ${OTHER_WAYS}`;
  return `It fails the same way each time: mend the app, or ${failed[0]!.fields ? 'accept the change with `update`' : 'edit the step'}.`;
}

/** Gives the reasons for which the spec can't be made stable, if any. */
export async function planRepairs(plan: Plan, replays: Replay[], isShared: boolean): Promise<string[]> {
  const { steps } = plan;
  const outcomesOf = (index: number): Outcome[] =>
    replays.flatMap(({ outcomes }) => outcomes[index] ?? []).filter(({ status }) => status !== 'skipped');
  const failing = new Set(
    [...steps.keys(), steps.length].filter((index) => outcomesOf(index).some(({ status }) => status === 'failed')),
  );
  const differences = new Differences(plan, replays);
  const refusals = new Map<number, string>();
  const lastClaims: number[] = [];
  let hasListGrown = false;

  for (let index = 0; index <= steps.length; index++) {
    const [step, outcomes] = [steps[index], outcomesOf(index)];
    const failed = outcomes.filter(({ status }) => status === 'failed');
    const drift = outcomes.find((outcome) => outcome.drift)?.drift;
    if (step && drift && failed.length === 0 && plan.canEdit(index)) {
      plan.set(index, { selector: drift, fallbacks: undefined, element: undefined });
      plan.note(index, `${outcomes[0]!.selector} does not find it in every run, so ${drift} takes its place.`);
    }
    const cut =
      isShared && step?.action === 'expect_list' && plan.canEdit(index)
        ? listOnSharedServer(step, outcomes)
        : undefined;
    hasListGrown ||= cut !== undefined;
    if (failed.length === 0 && !cut) continue;

    const varies =
      failed.length < outcomes.length ||
      new Set(failed.map(({ fields, found }) => JSON.stringify(fields ?? found))).size > 1;
    const problem = failed[0]
      ? `${describeFailure(failed[0])} ${adviceFor(failed, outcomes.length, varies, isShared)}`
      : '';
    if (!step || outcomes[0]!.kind !== 'check' || !plan.canEdit(index)) {
      refusals.set(index, step && !plan.canEdit(index) ? `${problem} Run stabilize on the included file.` : problem);
      continue;
    }
    // On a shared server the recording itself was a run, on other data.
    const mayVary = varies || isShared;
    const isEmptied = cut !== undefined && !cut.items && !('without' in step && step.without);
    const fields = isEmptied
      ? undefined
      : (cut ?? retyped(step, failed, mayVary) ?? (varies ? withoutOrder(step, failed) : undefined));
    if (fields) {
      if (step.action === 'expect_text' && differences.tryFor(index, step, String(fields.pattern))) continue;
      plan.set(index, fields);
      plan.note(index, describeRepair(step, fields));
    } else if (
      (isEmptied && failed.length === 0) ||
      (mayVary && isSideClaim(plan, index)) ||
      (hasListGrown && failed.length === outcomes.length && followsListSize(plan, index, failing))
    ) {
      if (!hasOtherClaim(plan, index, failing)) lastClaims.push(index);
      plan.drop(index);
      plan.note(index, `Dropped, since it depends on the run: ${wordingOf(step)}`);
    } else refusals.set(index, problem);
  }

  if (refusals.size === 0 && lastClaims.length > 0) {
    const candidates = await nextCandidates(
      plan,
      lastClaims.map((index) => plan.gestureOf(index)),
    );
    for (const index of new Map(lastClaims.map((each) => [plan.gestureOf(each), each])).values()) {
      const candidate = candidates.get(plan.gestureOf(index));
      if (candidate) {
        plan.replace(index, candidate);
        plan.note(index, `In its place: ${wordingOf(candidate)}`);
      } else
        refusals.set(
          index,
          `${describeFailure(outcomesOf(index)[0]!)} It varies, and its gesture has no other claim. Write a check for it.`,
        );
    }
  }
  return [...refusals.values()];
}
