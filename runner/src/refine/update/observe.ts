// The first replay of `update`: it follows renamed controls, and reads what each failed check would need in order to hold.
import type { Rename } from '@witness/extension/page';
import {
  AUDIT_NAMES,
  kindOf,
  matchesText,
  type Step,
  type StepResult,
  type TextExpectation,
  typedIn,
} from '@witness/shared-schema';
import { SAYS_NOTHING_OF_EFFECT } from '../../replay/fallback.ts';
import type { ReplayHooks, StepView } from '../../replay/options.ts';
import { pageModule } from '../../replay/page-agent.ts';
import { ignoreIfPageGone } from '../../replay/page-gone.ts';
import { NAVIGATIONS } from '../../replay/step-run.ts';
import { followersOf, startsGesture } from '../../spec/gestures.ts';
import { restate } from '../restate.ts';
import type { Fields, SpecEditor } from '../spec-editor.ts';
import { ViewTaker } from '../views.ts';
import { faultInWords } from './is-fault.ts';
import { outlinesAround } from './outlines-around.ts';
import { textsShown, seeksInside, watchForToast, wordsInPlace } from './unlike-words.ts';
import type { Observed } from './plan.ts';
import { changedStyles, mayBeTuned } from './tuned-styles.ts';

/** A shorter text that was typed, such as a digit, is in many a label by chance. */
const SHORTEST_DATA = 3;
const FINDINGS_READ = 5;
/** What these check is that the words in their selector are there. */
export const CHECKS_PRESENCE = /^expect_(visible|on_screen|count)$/;

export const isClaim = (step: Step): boolean => kindOf(step) === 'check' && !SAYS_NOTHING_OF_EFFECT.test(step.action);

/** An open dialog hides the page behind it from role selectors, and what that shows is still so before the gesture. */
function alsoBehindDialogs(step: Step): Step {
  if (!('selector' in step) || !step.selector) return step;
  return { ...step, selector: step.selector.replace(/(?<=^|>> )role=\w+(?!.*include-hidden)/g, '$&[include-hidden]') };
}

/** The audit's finding, if the step's element has text that can't be read. */
async function unreadableText(view: StepView): Promise<string | undefined> {
  const skip = AUDIT_NAMES.filter((name) => name !== 'unreadable');
  const [target, page] = [await view.target(), view.page()];
  for (const { selector, detail } of await view.audit({ skip, reported: [], most: FINDINGS_READ }, 0)) {
    const found = page?.locator(selector ?? 'html');
    if (target && found && (await found.and(target.or(target.locator('*'))).count()) > 0) return detail;
  }
  return undefined;
}

/** Words that were there before the gesture show nothing of it, unless the check is narrowed to an element that it added. */
const wereThere = ({ selector, text, pattern }: Fields, before: string[]): boolean =>
  !selector && before.some((each) => matchesText(each, { text, pattern, exact: true } as TextExpectation));

/** For a check that seeks words inside an element: its new words, if the nearest ones won't do. */
async function otherWords(editor: SpecEditor, view: StepView, toast: string | undefined): Promise<Fields | undefined> {
  if (toast) return editor.holdsSecret(toast) ? undefined : { text: toast, pattern: undefined };
  const text = await wordsInPlace(view, editor.loaded.spec.steps);
  return text === undefined ? undefined : restate(editor, view, { ...view.step, text } as Step);
}

/** The hooks of such a replay, and the function that adds what they saw to its results. */
export function observer(editor: SpecEditor): { hooks: ReplayHooks; observed(results: StepResult[]): Observed[] } {
  const { steps } = editor.loaded.spec;
  const views = new ViewTaker(editor);
  const seen: Omit<Observed, keyof StepResult>[] = steps.map(() => ({}));
  /** By the selector that they led to. */
  const renames = new Map<string, Rename[]>();
  /** By the index of a check that seeks words inside an element: what that showed before the gesture. */
  const shownBefore = new Map<number, string[]>();
  let toastSeen: ReturnType<typeof watchForToast> | undefined;

  const hooks: ReplayHooks = {
    async findRenamed(index, frame, selector) {
      const question = {
        ...outlinesAround(steps, index),
        parts: selector.split(' >> '),
        selectors: steps.flatMap((step) => ('selector' in step && step.selector) || []),
        typed: steps.flatMap((step) => typedIn(step) ?? []).filter(({ length }) => length >= SHORTEST_DATA),
        learnt: [...renames.values()].flat(),
        needsPlace: CHECKS_PRESENCE.test(steps[index]!.action),
      };
      const found = await pageModule(frame, 'renames').findRenamed(question).catch(ignoreIfPageGone);
      if (!found || editor.holdsSecret(found) || found.renames.some(({ old, now }) => faultInWords(old, now)))
        return undefined;
      renames.set(found.selector, found.renames);
      return found.selector;
    },
    async beforeStep(view) {
      const { step, index } = view;
      toastSeen = seeksInside(step) && step.transient ? watchForToast(view, shownBefore.get(index) ?? []) : undefined;
      if (!startsGesture(step)) return;
      const followers = NAVIGATIONS.has(step.action) || step.transient ? [] : followersOf(steps, index);
      if (followers.length > 0) await view.settleWithoutTimers();
      const hasView = followers.some(([, { action }]) => action === 'expect_view');
      await views.noteBefore(view, hasView && !followers.some(([, each]) => isClaim(each)));
      for (const [at, follower] of followers) {
        const earlier = view.of(at, alsoBehindDialogs(follower));
        seen[at]!.fieldsBefore = await restate(editor, earlier, follower, true).catch(ignoreIfPageGone);
        if (seeksInside(follower)) shownBefore.set(at, await textsShown(earlier));
      }
    },
    async afterStep(view, { status, kind, drift }) {
      const { step, index } = view;
      const own = seen[index]!;
      const toast = await toastSeen?.();
      if (step.action === 'expect_view') {
        // Also one that has passed: a fault fails only the first view that has it.
        const outline = await views.renew(view, step);
        own.fields = outline && { outline };
        return;
      }
      // A value that was read through another selector may be another element's.
      if (kind !== 'check' || drift || step.kept || (status !== 'failed' && !mayBeTuned(step))) return;
      own.fields = await restate(editor, view);
      const before = shownBefore.get(index) ?? [];
      if (seeksInside(step) && (!own.fields || wereThere(own.fields, before))) {
        const fields = await otherWords(editor, view, toast);
        if (fields && !wereThere(fields, before)) Object.assign(own, { fields, isUnlike: true });
        else own.fieldsBefore = own.fields;
      }
      if (step.action === 'expect_style' && own.fields && changedStyles(step, own.fields).length > 0)
        own.finding = await unreadableText(view);
    },
  };
  const observed = (results: StepResult[]): Observed[] =>
    results.map((step, index) => ({ ...step, ...seen[index], renames: renames.get(step.drift ?? '') }));
  return { hooks, observed };
}

export async function observe(editor: SpecEditor): Promise<Observed[]> {
  const { hooks, observed } = observer(editor);
  return observed((await editor.replay(hooks)).steps);
}
