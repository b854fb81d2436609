// Reads from the page the values with which a failed check would pass.
import { mayBeTuned } from './tuned-styles.ts';
import { type StepResult, typedIn } from '@witness/shared-schema';
import type { ReplayHooks, StepView } from '../replay/options.ts';
import { pageModule } from '../replay/page-agent.ts';
import { ignoreIfPageGone } from '../replay/page-gone.ts';
import { NAVIGATIONS } from '../replay/step-run.ts';
import { followersOf, startsGesture } from '../spec/gestures.ts';
import type { Fields, SpecEditor } from './spec-editor.ts';
import type { ViewTaker } from './views.ts';

/** `step` is by default the spec's own, as it is written, with its relative dates. */
export async function restate(
  editor: SpecEditor,
  view: StepView,
  step = editor.loaded.spec.steps[view.index]!,
): Promise<Fields | undefined> {
  const { base = '' } = view;
  const toastText = view.transientText();
  const target = 'selector' in step && toastText === undefined ? await view.target() : view.page()?.locator('html');
  if (!target || (await target.count()) === 0) return undefined;
  const element = (await target.first().elementHandle())!;
  const typed = editor.loaded.spec.steps.flatMap((each) => typedIn(each) ?? []);
  const place = { toastText, base: base.replace(/\/$/, ''), typed };
  const fields = await pageModule((await element.ownerFrame())!, 'current-values').currentValues(element, step, place);
  return fields && !editor.holdsSecret(fields) ? fields : undefined;
}

export interface RestatedResult extends StepResult {
  /**
   * Of a failed check: the fields that would make it true of the page. With `views`, also of a view that has a fault;
   * with `readsBefore`, also of a style that may be tuned.
   */
  fields?: Fields;
  /** With `readsBefore`: the same, read just before the input that the check follows. */
  fieldsBefore?: Fields;
}

export async function replayAndRestate(
  editor: SpecEditor,
  {
    readsBefore = false,
    views,
    ...hooks
  }: { readsBefore?: boolean; views?: ViewTaker } & Pick<ReplayHooks, 'followsRenamedControls'> = {},
): Promise<RestatedResult[]> {
  const [before, after] = [new Map<number, Fields | undefined>(), new Map<number, Fields | undefined>()];
  const { steps } = await editor.replay({
    ...hooks,
    async beforeStep(view) {
      const { step, index } = view;
      if (!readsBefore || !startsGesture(step) || NAVIGATIONS.has(step.action) || step.transient) return;
      await view.settleWithoutTimers();
      for (const [at] of followersOf(editor.loaded.spec.steps, index))
        before.set(at, await restate(editor, view.of(at)).catch(ignoreIfPageGone));
    },
    async afterStep(view, { status, kind }) {
      if (view.step.action === 'expect_view') {
        // Also one that has passed: a fault fails only the first view that has it.
        const outline = await views?.renew(view, view.step);
        after.set(view.index, outline && { outline });
      } else if (kind === 'check' && (status === 'failed' || (readsBefore && mayBeTuned(view.step))))
        after.set(view.index, await restate(editor, view));
    },
  });
  return steps.map((result, index) => ({ ...result, fields: after.get(index), fieldsBefore: before.get(index) }));
}
