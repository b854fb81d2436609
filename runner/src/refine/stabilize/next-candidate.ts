// Finds another claim for a gesture whose only one varies, by gathering its evidence again.
import type { StepInput } from '@witness/shared-schema';
import { EffectObserver } from '../../replay/inspect/effect-observer.ts';
import { startsGesture } from '../../spec/gestures.ts';
import type { Plan } from './plan.ts';

async function claimsOf(plan: Plan, gestures: number[]): Promise<Map<number, StepInput[]>> {
  const steps = plan.editor.stepsWith(plan.proposals);
  const claims = new Map<number, StepInput[]>();
  let observer: EffectObserver;
  await plan.editor.replay(
    {
      onContext: async (context, { base }) => (observer = await EffectObserver.attach(context, base)),
      async beforeStep(view) {
        if (!startsGesture(view.step)) return;
        if (view.page()) await view.settleWithoutTimers();
        await observer.begin(view.step, await view.target());
      },
      async afterStep(view, { status }) {
        const { index = -1 } = steps[view.index]!;
        if (!gestures.includes(index) || status === 'failed') return;
        await view.settle();
        claims.set(index, (await observer.finish()).checks);
      },
    },
    { steps, settings: { variables: plan.variables } },
  );
  return claims;
}

/** For each gesture, the best claim that two more replays both gave. */
export async function nextCandidates(plan: Plan, gestures: number[]): Promise<Map<number, StepInput | undefined>> {
  const [one, other] = [await claimsOf(plan, gestures), await claimsOf(plan, gestures)];
  const isInBoth = (gesture: number, step: StepInput): boolean =>
    !plan.editor.holdsSecret(step) &&
    step.action !== 'audit' &&
    !('view' in step) &&
    (other.get(gesture) ?? []).some((each) => JSON.stringify(each) === JSON.stringify(step));
  return new Map(gestures.map((gesture) => [gesture, one.get(gesture)?.find((step) => isInBoth(gesture, step))]));
}
