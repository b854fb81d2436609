// Replays gestures on form fields.
import { collapseSpace, matchesPattern } from '@witness/shared-schema';
import { quoted } from '../../support/printable.ts';
import { StepFailure } from '../failure.ts';
import type { Handlers, StepRun } from '../step-run.ts';
import { act, reach, scrollToAndSettle, send, whenReady } from './act.ts';

const OPTIONS_NAMED = 10;

/** A styled checkbox is hidden or covered, and a person clicks its label instead. */
async function clickBox(run: StepRun): Promise<void> {
  const box = await run.guard(
    run.locator().evaluateHandle((element: HTMLInputElement) => {
      element.scrollIntoView({ block: 'nearest', behavior: 'instant' });
      const { x, y, width, height } = element.getBoundingClientRect();
      const hit = (element.getRootNode() as Document).elementFromPoint(x + width / 2, y + height / 2);
      const label = [...(element.labels ?? [])].find((one) => one.getClientRects().length > 0);
      return (!element.contains(hit) && label) || element;
    }),
  );
  await act(run, (timeout) => box.click({ timeout }));
  // Ticking may remove the row, and the selector would then find the next one.
  const hasLeft = (): Promise<boolean> => run.guard(box.evaluate((element) => !element.isConnected).catch(() => true));
  const wanted = (run.step as { checked: boolean }).checked;
  await whenReady(run, async () => {
    if ((await hasLeft()) || (await run.query('checked')).value !== !wanted) return;
    throw new StepFailure({ detail: `${run.subject} was clicked, but is still ${wanted ? 'not ticked' : 'ticked'}.` });
  });
}

async function reachField(run: StepRun): Promise<void> {
  await reach(run, { enabled: true });
  await scrollToAndSettle(run);
  await whenReady(run, async () => {
    if (!(await run.ask('isWalledOff'))) return;
    throw new StepFailure({ detail: `A person can't get at ${run.subject}.`, topic: { about: 'blocked' } });
  });
}

export const fieldGestures: Handlers<'fill' | 'select' | 'check' | 'answer_dialog'> = {
  async fill(step, run) {
    const text = run.textOf(step);
    await reachField(run);
    // The same input as Playwright's fill gives, in fewer calls.
    if (text !== '' && !run.lastFrame?.parentFrame() && (await whenReady(run, () => run.ask('selectPlainField'))))
      return send(run, run.page().keyboard.insertText(text));
    await act(run, (timeout) => run.locator().fill(text, { timeout })).catch(async (error: unknown) => {
      // An imported flow says that a field's value changed, and not what kind of field it is.
      if (!(error instanceof StepFailure) || !(await run.query('nature')).value?.options) throw error;
      await fieldGestures.select({ action: 'select', selector: step.selector, value: text }, run);
    });
  },
  async select({ label, value }, run) {
    const wanted = [label ?? value ?? []].flat();
    await reachField(run);
    const picks = await whenReady(run, async () => {
      const { options } = await run.ask('nature');
      if (!options)
        throw new StepFailure({ detail: `${run.subject} is not a <select>. Use clicks for a custom dropdown.` });
      const offered = options.map((option) => (label === undefined ? option.value : collapseSpace(option.label)));
      return wanted.map((one) => {
        const sought = label === undefined ? one : collapseSpace(one);
        const index = offered.findIndex((name, at) => name === sought && !options[at]!.obstacle);
        if (index >= 0) return { index };
        const obstacle = options[offered.indexOf(sought)]?.obstacle;
        if (obstacle) throw new StepFailure({ detail: `The option ${quoted(one)} of ${run.subject} is ${obstacle}.` });
        const found = offered.slice(0, OPTIONS_NAMED).map(quoted).join(', ') || 'nothing';
        throw new StepFailure({
          detail: `${run.subject} has no option ${quoted(one)}. It offers ${found}.`,
          expected: one,
          found,
        });
      });
    });
    // A person who picks an option has put the focus there, and a later Tab goes on from it.
    await act(run, (timeout) => run.locator().focus({ timeout }));
    await act(run, (timeout) => run.locator().selectOption(picks, { timeout }));
  },
  async check({ checked }, run) {
    const isTicked = await whenReady(run, async () => {
      const state = await run.ask('checked');
      if (state === null)
        throw new StepFailure({ detail: `${run.subject} is not a checkbox, radio button or switch.` });
      return state;
    });
    if (isTicked === checked) return 'It was so already.';
    await clickBox(run);
    return undefined;
  },
  answer_dialog: ({ message }, run) =>
    whenReady(run, async () => {
      const answered = run.session.dialogs.answered.get(run.index);
      if (answered === undefined) throw new StepFailure({ detail: 'No dialog opened.' });
      const found = run.session.redact(answered);
      if (message === undefined || matchesPattern(collapseSpace(answered), collapseSpace(message)))
        return quoted(found);
      const detail = `The dialog says ${quoted(found)}, not ${quoted(message)}.`;
      throw new StepFailure({ detail, expected: message, found, final: true });
    }),
};
