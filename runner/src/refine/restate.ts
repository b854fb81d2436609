// Reads from the page the values with which a failed check would pass.
import { typedIn } from '@witness/shared-schema';
import type { StepView } from '../replay/options.ts';
import { pageModule } from '../replay/page-agent.ts';
import type { Fields, SpecEditor } from './spec-editor.ts';

/** `step` is by default the spec's own, as it is written, with its relative dates. `isBefore`: its gesture is yet to be made. */
export async function restate(
  editor: SpecEditor,
  view: StepView,
  step = editor.loaded.spec.steps[view.index]!,
  isBefore = false,
): Promise<Fields | undefined> {
  const { base = '' } = view;
  const toastText = view.transientText();
  const target = 'selector' in step && toastText === undefined ? await view.target() : view.page()?.locator('html');
  if (!target || (await target.count()) === 0) return undefined;
  const element = (await target.first().elementHandle())!;
  const typed = editor.loaded.spec.steps.flatMap((each) => typedIn(each) ?? []);
  const place = { toastText, isBefore, base: base.replace(/\/$/, ''), typed };
  const fields = await pageModule((await element.ownerFrame())!, 'current-values').currentValues(element, step, place);
  return fields && !editor.holdsSecret(fields) ? fields : undefined;
}
