// Reads from the page the values with which a failed check would pass.
import { type StepResult, typedIn } from '@witness/shared-schema';
import type { StepView } from '../replay/options.ts';
import { pageModule } from '../replay/page-agent.ts';
import type { Fields, SpecEditor } from './spec-editor.ts';

async function restate(editor: SpecEditor, view: StepView): Promise<Fields | undefined> {
  const { step, base = '' } = view;
  const toastText = view.transientText();
  const target = 'selector' in step && toastText === undefined ? await view.target() : view.page()?.locator('html');
  if (!target || (await target.count()) === 0) return undefined;
  const element = (await target.first().elementHandle())!;
  const typed = editor.loaded.spec.steps.flatMap((each) => typedIn(each) ?? []);
  const place = { toastText, base: base.replace(/\/$/, ''), typed };
  const fields = await pageModule((await element.ownerFrame())!, 'current-values').currentValues(element, step, place);
  return fields && !editor.holdsSecret(fields) ? fields : undefined;
}

/** Replays the spec. A failed check's result comes with the fields that would make it true of the page. */
export async function replayAndRestate(editor: SpecEditor): Promise<(StepResult & { fields?: Fields })[]> {
  const restated = new Map<number, Fields | undefined>();
  const { steps } = await editor.replay({
    afterStep: async (view, { status, kind }) =>
      status === 'failed' && kind === 'check' && restated.set(view.index, await restate(editor, view)),
  });
  return steps.map((result, index) => ({ ...result, fields: restated.get(index) }));
}
