// Replays keyboard gestures.
import { editingKeysOf } from '@witness/shared-schema';
import type { CDPSession, Page } from 'playwright-core';
import { StepFailure } from '../failure.ts';
import type { Handlers, StepRun } from '../step-run.ts';
import { send, whenReady } from './act.ts';

const ON_US_KEYBOARD = /^[ -~\n\r]$/;
const devtools = new WeakMap<Page, Promise<CDPSession>>();

/** Playwright sends no key events for a character that a US keyboard lacks, and many apps listen for them. */
async function typeCharacter(run: StepRun, page: Page, character: string): Promise<void> {
  const isOneKey = character.length === 1 && character !== '\t';
  if (ON_US_KEYBOARD.test(character) || !isOneKey || run.session.setup.browser !== 'chromium') {
    return page.keyboard.type(character);
  }
  if (!devtools.has(page)) devtools.set(page, page.context().newCDPSession(page));
  const session = await devtools.get(page)!;
  await session.send('Input.dispatchKeyEvent', { type: 'keyDown', key: character, text: character });
  await session.send('Input.dispatchKeyEvent', { type: 'keyUp', key: character });
}

async function pressKey(run: StepRun, page: Page, key: string): Promise<void> {
  if (Array.from(key).length === 1 && !ON_US_KEYBOARD.test(key)) return send(run, typeCharacter(run, page, key));
  const editing = editingKeysOf(key);
  const keys = editing ? editing[(await run.ask('isOnMac', undefined, 'html')) ? 'mac' : 'other'] : [key];
  for (const each of keys) await send(run, page.keyboard.press(each));
}

/** Sees to it that keys go to the step's element, or with no selector to whatever has the focus. */
async function focus(
  run: StepRun,
  how: { replace?: boolean; append?: boolean; writes: boolean },
): Promise<{ page: Page; isEmpty?: boolean }> {
  const state = await whenReady(run, async () => {
    const { problem, readOnly, ...rest } = await run.ask('focus', how);
    // A shortcut can be pressed over anything that is there to be seen.
    const obstacle = how.writes
      ? (problem ?? (readOnly && 'is read-only'))
      : problem !== "can't take the focus" && problem;
    if (obstacle) throw new StepFailure({ detail: `${run.subject} ${obstacle}.`, topic: { about: 'hidden' } });
    return rest;
  });
  const page = run.page();
  await run.guard(run.session.tabs.show(page));
  if (state.press) await pressKey(run, page, state.press);
  return { page, isEmpty: state.isEmpty };
}

export const keyGestures: Handlers<'type' | 'press' | 'paste' | 'select_text'> = {
  async type(step, run) {
    const text = run.textOf(step).replaceAll('\r\n', '\n');
    const { page, isEmpty } = await focus(run, { replace: step.replace, append: step.append, writes: true });
    if (step.replace && text === '' && !isEmpty) await send(run, page.keyboard.press('Backspace'));
    const isSplit = text.length > 1 && (await run.ask('isInCodeBox', undefined, 'html'));
    for (const [at, character] of Array.from(text).entries()) {
      // A framework passes the focus on to the next box only when it renders.
      if (isSplit && at > 0) await whenReady(run, () => run.ask('frame', undefined, 'html'));
      await send(run, typeCharacter(run, page, character));
    }
  },
  async press({ key, count }, run) {
    const { page } = await focus(run, { writes: false });
    for (let done = 0; done < count; done++) await pressKey(run, page, key);
  },
  async paste(step, run) {
    const text = run.textOf(step);
    const { page } = await focus(run, { writes: false });
    if (await run.ask('paste', { text, html: step.html }, 'html')) await send(run, page.keyboard.insertText(text));
  },
  select_text: ({ start, end }, run) =>
    whenReady(run, async () => {
      const length = await run.ask('selectText', { start, end });
      if (length >= Math.max(start, end)) return;
      throw new StepFailure({
        detail: `${run.subject} has only ${length} characters, so ${start} to ${end} can't be selected.`,
      });
    }),
};
