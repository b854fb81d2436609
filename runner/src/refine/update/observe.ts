// The first replay of `update`: it follows renamed controls, and reads what each failed check would need in order to hold.
import type { Rename } from '@witness/extension/page';
import { AUDIT_NAMES, kindOf, type Step, type StepResult, typedIn } from '@witness/shared-schema';
import { SAYS_NOTHING_OF_EFFECT } from '../../replay/fallback.ts';
import type { StepView } from '../../replay/options.ts';
import { pageModule } from '../../replay/page-agent.ts';
import { ignoreIfPageGone } from '../../replay/page-gone.ts';
import { NAVIGATIONS } from '../../replay/step-run.ts';
import { followersOf, startsGesture } from '../../spec/gestures.ts';
import { restate } from '../restate.ts';
import type { Fields, SpecEditor } from '../spec-editor.ts';
import { ViewTaker } from '../views.ts';
import { faultInWords } from './is-fault.ts';
import type { Observed } from './plan.ts';
import { changedStyles, mayBeTuned } from './tuned-styles.ts';

/** A view leaves out what those before it have, so a control may be in an earlier one. */
const VIEWS_SEARCHED = 6;
/** A shorter text that was typed, such as a digit, is in many a label by chance. */
const SHORTEST_DATA = 3;
const FINDINGS_READ = 5;
/** What these check is that the words in their selector are there. */
export const CHECKS_PRESENCE = /^expect_(visible|on_screen|count)$/;

export const isClaim = (step: Step): boolean => kindOf(step) === 'check' && !SAYS_NOTHING_OF_EFFECT.test(step.action);

/** The outlines that may show the page of the step at `index`, the likeliest first; and all of the spec's. */
function outlinesAround(steps: Step[], index: number): { near: string[][]; all: string[][] } {
  const outlinesIn = (some: Step[]): string[][] =>
    some.flatMap((step) => (step.action === 'expect_view' && step.outline ? [step.outline] : []));
  const end = startsGesture(steps[index]!) ? index : index + followersOf(steps, index).length + 1;
  return { near: outlinesIn(steps.slice(0, end)).toReversed().slice(0, VIEWS_SEARCHED), all: outlinesIn(steps) };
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

/** For words that were sought anywhere within an element and are like none there: those that have taken their place. */
async function wordsInTheirPlace(editor: SpecEditor, view: StepView, shownBefore = ''): Promise<Fields | undefined> {
  const [{ step, index }, frame] = [view, view.page()?.mainFrame()];
  if (!frame || step.action !== 'expect_text' || !step.inside || !step.present || step.text === undefined)
    return undefined;
  const outlines = outlinesAround(editor.loaded.spec.steps, index);
  const text = await pageModule(frame, 'renames').wordsInPlaceOf(String(step.text), outlines).catch(ignoreIfPageGone);
  return text && !shownBefore.includes(text) && !editor.holdsSecret(text) ? { text } : undefined;
}

export async function observe(editor: SpecEditor): Promise<Observed[]> {
  const { steps } = editor.loaded.spec;
  const views = new ViewTaker(editor);
  const seen: Omit<Observed, keyof StepResult>[] = steps.map(() => ({}));
  /** By the selector that they led to. */
  const renames = new Map<string, Rename[]>();
  let shownBefore: string | undefined;

  const result = await editor.replay({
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
      if (!startsGesture(step)) return;
      const followers = NAVIGATIONS.has(step.action) || step.transient ? [] : followersOf(steps, index);
      if (followers.length > 0) await view.settleWithoutTimers();
      const hasView = followers.some(([, { action }]) => action === 'expect_view');
      await views.noteBefore(view, hasView && !followers.some(([, each]) => isClaim(each)));
      shownBefore = followers[0] && (await view.page()?.locator('html').innerText().catch(ignoreIfPageGone));
      for (const [at, follower] of followers)
        seen[at]!.fieldsBefore = await restate(editor, view.of(at), follower, true).catch(ignoreIfPageGone);
    },
    async afterStep(view, { status, kind, drift }) {
      const { step, index } = view;
      const own = seen[index]!;
      if (step.action === 'expect_view') {
        // Also one that has passed: a fault fails only the first view that has it.
        const outline = await views.renew(view, step);
        own.fields = outline && { outline };
        return;
      }
      // A value that was read through another selector may be another element's.
      if (kind !== 'check' || drift || step.kept || (status !== 'failed' && !mayBeTuned(step))) return;
      own.fields = await restate(editor, view);
      if (!own.fields || JSON.stringify(own.fields) === JSON.stringify(own.fieldsBefore))
        own.fields = (await wordsInTheirPlace(editor, view, shownBefore)) ?? own.fields;
      if (step.action === 'expect_style' && own.fields && changedStyles(step, own.fields).length > 0)
        own.finding = await unreadableText(view);
    },
  });
  return result.steps.map((step, index) => ({ ...step, ...seen[index], renames: renames.get(step.drift ?? '') }));
}
