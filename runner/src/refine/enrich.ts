// `enrich`: adds checks to the gestures of a spec that have none, or rewrites an older recording's checks as claims.
import { mayBeRecorded, replaces } from './recorded-checks.ts';
import { describeKnown, kindOf, SPEC_VERSION, type Step, type StepInput, wordingOf } from '@witness/shared-schema';
import { EffectObserver } from '../replay/inspect/effect-observer.ts';
import { TrafficObserver } from '../replay/inspect/traffic-observer.ts';
import { followersOf, startsGesture } from '../spec/gestures.ts';
import { describeFailure, type MaintainOptions, type Proposal, type SpecChange, SpecEditor } from './spec-editor.ts';
import { ViewTaker } from './views.ts';

/** How long a gesture's element is waited for before the gesture is left to say that it is missing. */
const TARGET_WAIT_MS = 5000;
const CLOSING_CHECKS = ['expect_console_errors', 'expect_network_errors'] as const;

export interface EnrichOptions extends MaintainOptions {
  /** Also write claims for gestures that have older checks, and remove those that the recorder wrote. */
  replace?: boolean;
}

type Claim = Proposal & { insert: StepInput; gesture: number };

const checksOf = (steps: Step[], gesture: number): [number, Step][] =>
  followersOf(steps, gesture).filter(
    ([, step]) => kindOf(step) === 'check' && !CLOSING_CHECKS.some((action) => action === step.action),
  );

/** The last step that belongs to the gesture itself: it, or the last answer to a dialog that it opens. */
function endOfGesture(steps: Step[], index: number): number {
  return followersOf(steps, index).findLast(([, { action }]) => action === 'answer_dialog')?.[0] ?? index;
}

/** Replays the spec under the recorder's watcher. Proposes the checks that it writes. */
async function observe(editor: SpecEditor, views: ViewTaker, notes: string[], replace: boolean): Promise<Claim[]> {
  const { spec, places } = editor.loaded;
  // A check with a reason is a claim already.
  const takesClaims = (gesture: number): boolean =>
    checksOf(spec.steps, gesture).every(([, { reason }]) => replace && !reason);
  const proposals: Claim[] = [];
  function propose(gesture: number, insert: StepInput): void {
    // A lasting check waits for the page to settle, by when a toast may have gone.
    const toast = insert.transient ? undefined : checksOf(spec.steps, gesture).findLast(([, step]) => step.transient);
    const index = toast?.[0] ?? endOfGesture(spec.steps, gesture);
    if (takesClaims(gesture) && editor.writtenIndex(index) !== undefined) proposals.push({ index, insert, gesture });
  }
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
        if (!takesClaims(watched) || editor.writtenIndex(view.index) === undefined) return;
        for (const insert of checks) if (!editor.holdsSecret(insert)) propose(watched, insert);
        const outlined = await views.take(view);
        if (outlined) propose(watched, outlined);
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
  // Watching a gesture to its end may outlast a toast. The second replay has no watcher, and holds the spec to it.
  const failed = result.steps.find(
    ({ status }, index) => status === 'failed' && !(replace && spec.steps[index]?.transient),
  );
  if (failed) throw new Error(`The spec must pass before checks can be written from it.\n${describeFailure(failed)}`);
  for (const { gesture, step } of traffic!.checks(spec.locale)) propose(gesture, step);
  return proposals;
}

/** For each older check of a gesture that gets claims: its removal, which needs the claim that takes its place, if any does. */
function olderChecks(editor: SpecEditor, claims: Claim[]): Proposal[] {
  const isRecorded = mayBeRecorded(editor.text);
  return [...new Set(claims.map(({ gesture }) => gesture))].flatMap((gesture) =>
    checksOf(editor.loaded.spec.steps, gesture).map(([index, old]) => {
      const own = isRecorded[editor.writtenIndex(index) ?? -1]
        ? claims.filter((claim) => claim.gesture === gesture)
        : [];
      return { index, needs: own.find(({ insert }) => replaces(insert, old)) };
    }),
  );
}

/** Writes in the claims that each bare gesture's effects suggest, keeping those that hold in a second replay. */
export function enrichSpec(path: string, options: EnrichOptions = {}): Promise<SpecChange> {
  return SpecEditor.use(path, options, async (editor) => {
    const {
      spec: { steps },
      places,
    } = editor.loaded;
    const remaining: string[] = [];
    const views = new ViewTaker(editor);
    const claims = await observe(editor, views, remaining, options.replace ?? false);
    const older = olderChecks(editor, claims).toSorted((one, other) => one.index - other.index);
    const last = steps.length - 1;
    const closing = CLOSING_CHECKS.filter(
      (action) => editor.insertionIndex(last) !== undefined && steps.every((step) => step.action !== action),
    ).map((action): Proposal => ({ index: last, insert: { action, present: false } }));
    const added = [...claims, ...closing];

    const known = views.known.length > 0 && { known: [...(editor.loaded.spec.known ?? []), ...views.known] };
    const settings = { settle: true, ...known, ...(claims.length > 0 && ({ version: SPEC_VERSION } as const)) };
    const rejected = await editor.proveAndSave([...added, ...older.filter(({ needs }) => needs)], {
      settings,
      mustPass: true,
    });
    for (const [proposal, { wording, detail }] of rejected) {
      if (closing.includes(proposal)) remaining.push(`Not added: ${wording}. ${detail}`);
    }
    const counts = steps.flatMap((step, index) => {
      const { length } = added.filter(
        (each) => ('gesture' in each ? each.gesture : each.index) === index && !rejected.has(each),
      );
      return length > 0 ? `${wordingOf(step)}: ${length} ${length === 1 ? 'check' : 'checks'}` : [];
    });
    const fates = older.map(({ index, needs }) => {
      const fate = needs && !rejected.has(needs) ? 'Replaced' : 'Kept, as a person may have added it';
      return `${places[index]?.file}:${places[index]?.line}  ${fate}: ${wordingOf(steps[index]!)}`;
    });
    const listed = views.known.map((entry) => `Listed in "known": ${describeKnown(entry)}`);
    return { changes: [...counts, ...fates, ...listed], remaining };
  });
}
