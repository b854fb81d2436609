// `update`: accepts intended changes into specs. It replays them all, decides once for each cause, and then proves and writes each.
import { resolve } from 'node:path';
import type { Spec } from '@witness/shared-schema';
import { createBrowserPool } from '../../browser/pool.ts';
import { findSpecs } from '../../spec/find-specs.ts';
import { loadOneSpec } from '../../spec/load-spec.ts';
import { messageOf } from '../../support/errors.ts';
import { WritesRefused } from '../hold-writes.ts';
import { describeFailure, type MaintainOptions, type SpecChange, SpecEditor } from '../spec-editor.ts';
import { type ChangeGroup, describeGroup, groupChanges, placeOf } from './change-groups.ts';
import { observe } from './observe.ts';
import type { Change, Observed, Plan } from './plan.ts';
import { propose } from './propose.ts';
import { rewordViews } from './reword-steps.ts';

const VARIES = 'Its value was different again in a second replay, so it was not accepted. Try `stabilize`.';

export interface UpdateOptions extends MaintainOptions {
  /** Also take what needs a judgement: a step that has moved to a renamed control, and a view's new outline. */
  yes?: boolean;
  /** Without `yes`, it is asked once about each cause. Without either, only what needs no judgement is taken. */
  confirm?(question: string): Promise<boolean>;
  /** Asked once, for all the journeys that write and have no `reset`. A yes is `allowWrites`. */
  confirmWrites?(writes: string[]): Promise<boolean>;
  onProgress?(words: string): void;
}

export interface SuiteUpdate {
  /** What was taken. */
  groups: ChangeGroup[];
  specs: SpecChange[];
  /** The specs that could not be replayed or written. */
  errors: { name: string; error: Error }[];
}

interface Planned extends Plan {
  editor: SpecEditor;
  results: Observed[];
}

const usesSetUp = ({ setup, steps }: Spec): boolean =>
  setup !== undefined || steps.some(({ action }) => action === 'switch_role');

/** Proves and writes the changes that were accepted. `writers` are the names of the specs that are being updated. */
async function apply(
  planned: Planned,
  accepts: (change: Change) => boolean,
  writers: string[],
): Promise<{ taken: Change[]; change: SpecChange }> {
  const { editor, results, changes, left } = planned;
  const { loaded } = editor;
  const line = ({ index, cause, detail = cause }: Change): string =>
    `${placeOf(loaded, index)}  ${detail.replace(/"$/, '".')}`;
  const accepted = changes.filter(accepts);
  const views = rewordViews(loaded.spec.steps, results, accepted);
  const rejected = await editor.proveAndSave([...accepted, ...views]);

  for (const [index, result] of editor.proof?.entries() ?? []) {
    if (result.status === 'failed' && !left.has(index)) left.set(index, describeFailure(result));
    // It had failed only for what has now been taken.
    if (result.status === 'passed' && results[index]?.status === 'failed' && rejected.size === 0) left.delete(index);
  }
  for (const change of changes) {
    const { index, needs, isJudgement } = change;
    const failure = rejected.get(change);
    if (!accepts(change) && !needs)
      left.set(
        index,
        `${line(change)} ${isJudgement ? 'If that is meant, accept it with --yes.' : 'It was not accepted.'}`,
      );
    else if (failure?.number === index + 1) left.set(index, describeFailure(failure) + (needs ? '' : ` ${VARIES}`));
    else if (failure) left.set(index, `${line(change)} That can't be proved while step ${failure.number} fails.`);
    else if (accepts(change) && !writers.includes(loaded.places[index]!.file))
      left.set(index, `${line(change)} Run update on the included file.`);
  }
  const isTaken = (change: Change): boolean => !rejected.has(change.needs ?? change) && !left.has(change.index);
  const taken = accepted.filter(isTaken);
  const remaining = [...left].toSorted(([one], [other]) => one - other).map(([, words]) => words);
  const own = taken.filter(({ index }) => editor.writtenIndex(index) !== undefined);
  return { taken, change: editor.changeWith({ changes: own.map(line), remaining }) };
}

/**
 * Failed checks take the values that the page now has, and a step follows its renamed control. A fault, or what has no
 * new value to take, such as a missing element, is left for a person.
 */
export async function updateSpecs(patterns: string[], options: UpdateOptions = {}): Promise<SuiteUpdate> {
  const { yes, confirm, onProgress, signal } = options;
  const found = await findSpecs(patterns, { cwd: resolve(options.cwd ?? '.') });
  const errors = new Map<string, Error>();
  const answers = new Map<string, boolean>();
  let done: (Awaited<ReturnType<typeof apply>> & Planned)[] = [];
  const pool = createBrowserPool(options);
  let { allowWrites } = options;

  /** One spec's error leaves the others to be updated. */
  async function attempt<Result>(name: string, doing: string, work: () => Promise<Result>): Promise<Result[]> {
    onProgress?.(`${name}: ${doing}`);
    errors.delete(name);
    try {
      return [await work()];
    } catch (error) {
      if (signal?.aborted) throw error;
      errors.set(name, error instanceof Error ? error : new Error(messageOf(error)));
      return [];
    }
  }

  async function planAll(entries: typeof found): Promise<Planned[]> {
    const plans: Planned[] = [];
    for (const entry of entries) {
      const planning = attempt(entry.name, 'replaying', async () => {
        if ('error' in entry) throw new Error(entry.error);
        const editor = await SpecEditor.open(entry.file, { ...options, allowWrites }, pool);
        const results = await observe(editor);
        return { editor, results, ...propose(editor.loaded.spec, results) };
      });
      plans.push(...(await planning));
    }
    return plans;
  }

  async function applyAll(plans: Planned[]): Promise<void> {
    for (const group of groupChanges(plans.map(({ editor, changes }) => ({ loaded: editor.loaded, changes })))) {
      const answer = yes || (answers.get(group.cause) ?? (await confirm?.(`${describeGroup(group)}\nAccept it?`)));
      if (answer !== undefined) answers.set(group.cause, answer);
    }
    const accepts = (change: Change): boolean => answers.get(change.cause) ?? !(change.needs ?? change).isJudgement;
    const writers = found.flatMap(({ name }) => (errors.has(name) ? [] : name));
    for (const plan of plans) {
      const doing = plan.changes.some(accepts) ? 'proving the changes' : 'nothing to take';
      const outcomes = await attempt(plan.editor.loaded.name, doing, () => apply(plan, accepts, writers));
      done.push(...outcomes.map((outcome) => ({ ...plan, ...outcome })));
    }
  }

  try {
    const plans = await planAll(found);
    const refused = found.filter(({ name }) => errors.get(name) instanceof WritesRefused);
    const writes = refused.flatMap(({ name }) => (errors.get(name) as WritesRefused).writes);
    if (refused[0] && (allowWrites = await options.confirmWrites?.([...new Set(writes)])))
      plans.push(...(await planAll(refused)));
    await applyAll(plans);
    // A spec can't run while the set-up spec that signs in for it is broken, so it gets another turn.
    const waiting = done.filter(
      ({ editor, taken, change }) => usesSetUp(editor.loaded.spec) && !taken[0] && change.remaining[0],
    );
    if (!options.dryRun && done.some(({ taken }) => taken[0])) {
      done = done.filter((each) => !waiting.includes(each));
      await applyAll(await planAll(waiting.map(({ editor }) => editor.loaded)));
    }
  } finally {
    await pool.close();
  }
  return {
    groups: groupChanges(done.map(({ editor, taken }) => ({ loaded: editor.loaded, changes: taken }))),
    specs: done.map(({ change }) => change),
    errors: [...errors].map(([name, error]) => ({ name, error })),
  };
}

/** The same for one spec. It throws where `updateSpecs` gives an error. */
export async function updateSpec(spec: string, options: UpdateOptions = {}): Promise<SpecChange> {
  const { file } = await loadOneSpec(spec, options);
  const { specs, errors } = await updateSpecs([file], options);
  if (errors[0]) throw errors[0].error;
  return specs[0]!;
}
