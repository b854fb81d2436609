// `enrich`: adds checks to the gestures of a spec that have none.
import { checkSpec, kindOf, type Step, type StepInput, wordingOf } from '@witness/shared-schema';
import { EffectObserver } from '../replay/inspect/effect-observer.ts';
import type { SpecEdit } from '../spec/edit-spec.ts';
import { followersOf, startsGesture } from '../spec/gestures.ts';
import { describeFailure, type MaintainOptions, type SpecChange, SpecEditor } from './spec-editor.ts';

/** How long a gesture's element is waited for before the gesture is left to say that it is missing. */
const TARGET_WAIT_MS = 5000;
const CLOSING_CHECKS = ['expect_console_errors', 'expect_network_errors'] as const;

/** The last step that belongs to the gesture itself: it, or the last answer to a dialog that it opens. */
function endOfGesture(steps: Step[], index: number): number {
  return followersOf(steps, index).findLast(([, { action }]) => action === 'answer_dialog')?.[0] ?? index;
}

/** Replays the spec under the recorder's watcher. Gives the checks to put after each step, by its index. */
async function observe(editor: SpecEditor, notes: string[]): Promise<Map<number, StepInput[]>> {
  const { spec, places } = editor.loaded;
  const isBare = (index: number): boolean =>
    followersOf(spec.steps, index).every(
      ([, step]) => kindOf(step) !== 'check' || CLOSING_CHECKS.some((action) => action === step.action),
    );
  const written = new Map<number, StepInput[]>();
  let observer: EffectObserver;
  let watched: number | undefined;
  const result = await editor.replay(
    {
      onContext: async (context, { base }) => (observer = await EffectObserver.attach(context, base)),
      async beforeStep(view) {
        if (!startsGesture(view.step)) return;
        const target = await view.target();
        await target
          ?.first()
          .waitFor({ state: 'attached', timeout: TARGET_WAIT_MS })
          .catch(() => {});
        if (view.page()) await view.settle();
        await observer.begin(view.step, target);
        watched = view.index;
      },
      async afterStep(view, { status }) {
        if (watched === undefined || view.index !== endOfGesture(spec.steps, watched) || status === 'failed') return;
        await view.settle();
        const { checks, warnings } = await observer.finish();
        if (!isBare(watched) || editor.writtenIndex(view.index) === undefined) return;
        written.set(
          view.index,
          checks.filter((check) => !editor.holdsSecret(check)),
        );
        const step = spec.steps[watched]!;
        const mattered = warnings.filter(
          ({ kind }) => kind === 'unstyled-class' || (step.action === 'click' && /button|link/.test(step.selector)),
        );
        for (const { message } of mattered)
          notes.push(`${places[watched]?.file}:${places[watched]?.line}  ${wordingOf(step)}: ${message}`);
      },
    },
    { ...editor.loaded, spec: { ...spec, settle: true } },
  );
  const failed = result.steps.find(({ status }) => status === 'failed');
  if (failed) throw new Error(`The spec must pass before checks can be written from it.\n${describeFailure(failed)}`);
  return written;
}

/** Writes in the checks that each bare gesture's effects suggest, keeping those that hold in a second replay. */
export function enrichSpec(path: string, options: MaintainOptions = {}): Promise<SpecChange> {
  return SpecEditor.use(path, options, async (editor) => {
    const { spec, places } = editor.loaded;
    const remaining: string[] = [];
    const written = await observe(editor, remaining);
    const last = spec.steps.length - 1;
    const closing = CLOSING_CHECKS.filter((action) => spec.steps.every((step) => step.action !== action));
    if (editor.writtenIndex(last) !== undefined) {
      written.set(last, [...(written.get(last) ?? []), ...closing.map((action) => ({ action, present: false }))]);
    }

    const trial = spec.steps.flatMap((step, index) =>
      [step, ...(written.get(index) ?? [])].map((each) => ({ step: each, index })),
    );
    const steps = checkSpec({ steps: trial.map(({ step }) => step) }).spec?.steps ?? [];
    const proof = await editor.replay(
      {},
      { ...editor.loaded, spec: { ...spec, settle: true, steps }, places: trial.map(({ index }) => places[index]!) },
    );
    for (const [at, result] of proof.steps.entries()) {
      const { step, index = 0 } = trial[at] ?? {};
      if (result.status !== 'failed') continue;
      if (!step || step === spec.steps[index])
        throw new Error(`The spec passed once and then failed, so nothing was written.\n${describeFailure(result)}`);
      written.set(
        index,
        written.get(index)!.filter((check) => check !== step),
      );
      if (CLOSING_CHECKS.some((action) => action === step.action))
        remaining.push(`Not added: ${result.wording}. ${result.detail}`);
    }

    const additions = [...written].filter(([, checks]) => checks.length > 0);
    const edits: SpecEdit[] = additions.map(([index, insert]) => ({ after: editor.writtenIndex(index)!, insert }));
    if (edits.length > 0 && !spec.settle) edits.push({ settings: { settle: true } });
    const changes = additions.map(
      ([index, { length }]) => `${wordingOf(spec.steps[index]!)}: ${length} ${length === 1 ? 'check' : 'checks'}`,
    );
    return editor.finish(edits, changes, remaining);
  });
}
