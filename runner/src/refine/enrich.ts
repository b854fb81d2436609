// `enrich`: adds checks to the gestures of a spec that have none.
import { kindOf, type Step, wordingOf } from '@witness/shared-schema';
import { EffectObserver } from '../replay/inspect/effect-observer.ts';
import { TrafficObserver } from '../replay/inspect/traffic-observer.ts';
import { followersOf, startsGesture } from '../spec/gestures.ts';
import { describeFailure, type MaintainOptions, type Proposal, type SpecChange, SpecEditor } from './spec-editor.ts';
import { ViewTaker } from './views.ts';

/** How long a gesture's element is waited for before the gesture is left to say that it is missing. */
const TARGET_WAIT_MS = 5000;
const CLOSING_CHECKS = ['expect_console_errors', 'expect_network_errors'] as const;

/** The last step that belongs to the gesture itself: it, or the last answer to a dialog that it opens. */
function endOfGesture(steps: Step[], index: number): number {
  return followersOf(steps, index).findLast(([, { action }]) => action === 'answer_dialog')?.[0] ?? index;
}

/** Replays the spec under the recorder's watcher. Proposes the checks that it writes. */
async function observe(editor: SpecEditor, notes: string[]): Promise<Proposal[]> {
  const { spec, places } = editor.loaded;
  const isBare = (index: number): boolean =>
    followersOf(spec.steps, index).every(
      ([, step]) => kindOf(step) !== 'check' || CLOSING_CHECKS.some((action) => action === step.action),
    );
  const proposals: Proposal[] = [];
  const views = new ViewTaker(editor);
  let observer: EffectObserver;
  let traffic: TrafficObserver;
  let watched: number | undefined;
  const result = await editor.replay(
    {
      async onContext(context, { base }) {
        observer = await EffectObserver.attach(context, base);
        traffic = new TrafficObserver(context, base ?? '', editor.loaded.secrets);
      },
      async beforeStep(view) {
        if (!startsGesture(view.step)) return;
        const target = await view.target();
        await target
          ?.first()
          .waitFor({ state: 'attached', timeout: TARGET_WAIT_MS })
          .catch(() => {});
        if (view.page()) await view.settle();
        await observer.begin(view.step, target);
        traffic.begin(view.index, spec.steps.slice(view.index, endOfGesture(spec.steps, view.index) + 1));
        watched = view.index;
      },
      async afterStep(view, { status }) {
        views.pass(view.step);
        if (watched === undefined || view.index !== endOfGesture(spec.steps, watched) || status === 'failed') return;
        await view.settle();
        const { checks, warnings } = await observer.finish();
        await traffic.finish();
        if (!isBare(watched) || editor.writtenIndex(view.index) === undefined) return;
        for (const insert of checks) if (!editor.holdsSecret(insert)) proposals.push({ index: view.index, insert });
        const outlined = await views.take(view);
        if (outlined) proposals.push({ index: view.index, insert: outlined });
        const step = spec.steps[watched]!;
        const mattered = warnings.filter(
          ({ kind }) => kind === 'unstyled-class' || (step.action === 'click' && /button|link/.test(step.selector)),
        );
        for (const { message } of mattered)
          notes.push(`${places[watched]?.file}:${places[watched]?.line}  ${wordingOf(step)}: ${message}`);
      },
    },
    { settings: { settle: true } },
  );
  const failed = result.steps.find(({ status }) => status === 'failed');
  if (failed) throw new Error(`The spec must pass before checks can be written from it.\n${describeFailure(failed)}`);
  for (const { gesture, step: insert } of traffic!.checks(spec.locale)) {
    const index = endOfGesture(spec.steps, gesture);
    if (isBare(gesture) && editor.writtenIndex(index) !== undefined) proposals.push({ index, insert });
  }
  return proposals;
}

/** Writes in the checks that each bare gesture's effects suggest, keeping those that hold in a second replay. */
export function enrichSpec(path: string, options: MaintainOptions = {}): Promise<SpecChange> {
  return SpecEditor.use(path, options, async (editor) => {
    const { steps, settle } = editor.loaded.spec;
    const remaining: string[] = [];
    const observed = await observe(editor, remaining);
    const last = steps.length - 1;
    const closing = CLOSING_CHECKS.filter(
      (action) => editor.insertionIndex(last) !== undefined && steps.every((step) => step.action !== action),
    ).map((action): Proposal => ({ index: last, insert: { action, present: false } }));

    const proposals = [...observed, ...closing];
    const settings = settle ? undefined : { settle: true };
    const rejected = await editor.proveAndSave(proposals, { settings, mustPass: true });
    for (const [proposal, { wording, detail }] of rejected) {
      if (closing.includes(proposal)) remaining.push(`Not added: ${wording}. ${detail}`);
    }
    const changes = steps.flatMap((step, index) => {
      const { length } = proposals.filter((proposal) => proposal.index === index && !rejected.has(proposal));
      return length > 0 ? `${wordingOf(step)}: ${length} ${length === 1 ? 'check' : 'checks'}` : [];
    });
    return { changes, remaining };
  });
}
