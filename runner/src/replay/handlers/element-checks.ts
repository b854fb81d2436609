// Replays checks of an element's presence and state.
import { quoted } from '../../support/printable.ts';
import { StepFailure } from '../failure.ts';
import { retry } from '../retry.ts';
import type { Handlers, StepRun } from '../step-run.ts';
import { isValue, shown } from './text-checks.ts';

const BOX_TIMEOUT_MS = 2000;

/** A frame knows only its own window, which may itself be scrolled out of the tab's. */
async function isInTabsView(run: StepRun): Promise<boolean> {
  const view = run.page().viewportSize();
  if (!view || !run.lastFrame?.parentFrame()) return true;
  const box = await run.guard(
    run
      .locator()
      .boundingBox({ timeout: BOX_TIMEOUT_MS })
      .catch(() => null),
  );
  if (!box) throw new StepFailure({ detail: `${run.subject} did not stay on the page.` });
  return box.x < view.width && box.y < view.height && box.x + box.width > 0 && box.y + box.height > 0;
}

/** Checks a yes-or-no state, which `words` name as [no, yes]. */
function expectState(
  run: StepRun,
  reading: 'onScreen' | 'enabled' | 'focused' | 'checked',
  wanted: boolean,
  words: [string, string],
): Promise<void> {
  const attempt = async (): Promise<void> => {
    const own = await run.ask(reading === 'onScreen' && !wanted ? 'anyOnScreen' : reading);
    const state = own && (reading !== 'onScreen' || (await isInTabsView(run)));
    if (state === wanted) return;
    if (state === null) throw new StepFailure({ detail: `${run.subject} is not a checkbox, radio button or switch.` });
    const [expected, found] = [words[Number(wanted)], words[Number(state)]];
    const topic = reading === 'onScreen' && wanted ? ({ about: 'hidden' } as const) : undefined;
    throw new StepFailure({ detail: `${run.subject} is ${found}; expected ${expected}.`, expected, found, topic });
  };
  return retry(run, attempt, { isAbsence: reading === 'onScreen' && !wanted });
}

/** A frame that is gone or hidden shows nothing. */
async function countMatches(run: StepRun, includeHidden: boolean): Promise<{ counted: number; all: number }> {
  try {
    const { count, value = 0, inHiddenFrame } = await run.query('shownCount');
    return { counted: includeHidden ? count : inHiddenFrame ? 0 : value, all: count };
  } catch (error) {
    if (error instanceof StepFailure && error.details.topic?.about === 'missing') return { counted: 0, all: 0 };
    throw error;
  }
}

type Names =
  `expect_${'visible' | 'hidden' | 'on_screen' | 'enabled' | 'focused' | 'checked' | 'attribute' | 'class' | 'count'}`;

export const elementChecks: Handlers<Names> = {
  expect_visible: (_step, run) =>
    retry(run, async () => {
      if (await run.ask('shown')) {
        if (!(await run.ask('isEmptyPicture'))) return;
        throw new StepFailure({ detail: `${run.subject} shows no picture: its file did not load, or is no image.` });
      }
      throw new StepFailure({
        detail: `${run.subject} is not visible.`,
        expected: 'visible',
        found: 'hidden',
        topic: { about: 'hidden' },
      });
    }),
  expect_hidden(_step, run) {
    const attempt = async (): Promise<string> => {
      const { counted, all } = await countMatches(run, false);
      if (counted === 0) return all === 0 ? 'Nothing matches.' : 'It is hidden.';
      const topic = { about: 'shown' } as const;
      throw new StepFailure({
        detail: `${run.subject} is still visible.`,
        expected: 'hidden',
        found: 'visible',
        topic,
      });
    };
    return retry(run, attempt, { isAbsence: true });
  },
  expect_on_screen: ({ onScreen }, run) => expectState(run, 'onScreen', onScreen, ['off screen', 'on screen']),
  expect_enabled: ({ enabled }, run) => expectState(run, 'enabled', enabled, ['disabled', 'enabled']),
  async expect_focused({ focused, ring }, run) {
    await expectState(run, 'focused', focused, ['not focused', 'focused']);
    if (!ring || !focused) return;
    await retry(run, async () => {
      if (await run.ask('showsFocus')) return;
      const detail = `${run.subject} has the focus, but nothing shows it: no outline, no shadow, no other look.`;
      throw new StepFailure({ detail, topic: { about: 'style', prop: 'outline-style' } });
    });
  },
  expect_checked: ({ checked }, run) => expectState(run, 'checked', checked, ['not ticked', 'ticked']),
  expect_attribute(step, run) {
    const expected = step.pattern ?? step.value?.toString();
    const attempt = async (): Promise<string> => {
      const has = (each: string | null): boolean => each !== null && (expected === undefined || isValue(each, step));
      const values = await run.ask('attributes', step.name);
      const value = (step.present ? undefined : values.find(has)) ?? values[0] ?? null;
      const found = value === null ? undefined : shown(run, value);
      const seen = found === undefined ? `no attribute ${step.name}` : `${step.name}="${found}"`;
      if (has(value) === step.present) return seen;
      const wanted = step.present
        ? expected === undefined
          ? ''
          : `; expected ${quoted(expected)}`
        : ', and should not';
      throw new StepFailure({
        detail: `${run.subject} has ${seen}${wanted}.`,
        ...(step.present && { expected }),
        found,
      });
    };
    return retry(run, attempt, { isAbsence: !step.present });
  },
  expect_class(step, run) {
    const attempt = async (): Promise<string> => {
      const wrongIn = (list: string | null): string[] =>
        step.class
          .trim()
          .split(/\s+/)
          .filter((name) => (list ?? '').split(/\s+/).includes(name) !== step.present);
      const lists = await run.ask('attributes', 'class');
      const classes = (step.present ? undefined : lists.find((list) => wrongIn(list).length > 0)) ?? lists[0] ?? '';
      const [found, names] = [shown(run, classes), wrongIn(classes)];
      if (names.length === 0) return `class="${found}"`;
      const fault = `${step.present ? 'lacks' : 'still has'} the class ${quoted(names.join(' '))}`;
      const detail = `${run.subject} ${fault}; it has ${found ? `class="${found}"` : 'no class'}.`;
      throw new StepFailure({
        detail,
        found,
        ...(step.present && { expected: step.class, topic: { about: 'class', names } }),
      });
    };
    return retry(run, attempt, { isAbsence: !step.present });
  },
  expect_count({ count, compare, includeHidden }, run) {
    const attempt = async (): Promise<string> => {
      const { counted, all } = await countMatches(run, includeHidden);
      if ({ '==': counted === count, '>=': counted >= count, '<=': counted <= count }[compare]) return String(counted);
      const expected = `${{ '==': '', '>=': 'at least ', '<=': 'at most ' }[compare]}${count}`;
      const hidden = all > counted ? `, and ${all - counted} hidden` : '';
      const detail = `${run.subject} has ${counted} ${counted === 1 ? 'match' : 'matches'}${hidden}; expected ${expected}.`;
      const topic = counted === 0 && count > 0 ? ({ about: all === 0 ? 'missing' : 'hidden' } as const) : undefined;
      const doubled = counted > count ? run.selector : undefined;
      throw new StepFailure({ detail, expected, found: String(counted), topic, doubled });
    };
    return retry(run, attempt, { isAbsence: compare === '<=' || count === 0 });
  },
};
