// The loop under `update`, `stabilize`, `enrich` and `strength --fix`: a command replays the spec with its hooks and
// proposes edits; the editor proves them by another replay, and writes those that hold.
import { holdsSecret } from '@witness/shared-schema/secrets';
import { maskForSpec } from '../spec/known-secrets.ts';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import { checkSteps, formatIssue, type SpecResult, type StepInput, type StepResult } from '@witness/shared-schema';
import { type BrowserPool, createBrowserPool } from '../browser/pool.ts';
import type { ReplayHooks } from '../replay/options.ts';
import { countSteps, editAndMigrate, type SpecEdit, stepIndexAt } from '../spec/edit-spec.ts';
import { loadOneSpec, type LoadOptions } from '../spec/load-spec.ts';
import type { LoadedSpec } from '../spec/loaded-spec.ts';
import { openSpecFile, type SpecFile } from '../spec/spec-file.ts';
import type { RepeatOptions } from './hold-writes.ts';
import { type ReplayContext, replayOnce, type Variation } from './replay-once.ts';

export interface MaintainOptions extends LoadOptions, RepeatOptions {
  headed?: boolean;
  browserPath?: string;
  /** Accept any certificate, as is done anyway for an app on loopback. */
  ignoreHttpsErrors?: boolean;
  /** Work out the changes, and write nothing. */
  dryRun?: boolean;
  signal?: AbortSignal;
  /** @internal Hears of each step of each replay. */
  onStep?(result: StepResult): void;
}

/** What a command did to a spec, or would do. */
export interface SpecChange {
  name: string;
  before: string;
  after: string;
  /** What was changed and why, a line each. */
  changes: string[];
  /** What is still wrong, and needs a person. */
  remaining: string[];
  /** What a person may want to know, and need not act on. */
  notices?: string[];
}

export type Notes = Pick<SpecChange, 'changes' | 'remaining' | 'notices'>;
export type Fields = Record<string, unknown>;

/** An edit at the loaded spec's step `index`: a check to insert after it, new fields for it, or else its removal. */
export interface Proposal {
  index: number;
  insert?: StepInput;
  fields?: Fields;
  /** The indexes of other steps that must not fail in the proof. */
  provenBy?: number[];
  /** Written in its place if it fails the proof. */
  otherwise?: Proposal;
  /** It is written only if this one passes the proof. */
  needs?: Proposal;
}

interface ProofOptions {
  /** Written along with the edits, if there are any. */
  settings?: Variation['settings'];
  /** Throw, and write nothing, if a step of the spec's own fails. */
  mustPass?: boolean;
  /** Write nothing if any step fails. A step of the spec's own is then given as an empty proposal. */
  allOrNothing?: boolean;
}

export const lineOf = ({ place, number }: StepResult): string =>
  place ? `${place.file}:${place.line}` : `step ${number}`;

export const describeFailure = (step: StepResult): string => `${lineOf(step)}  ${step.wording}: ${step.detail}`;

/** One spec file that is being refined. Make it before the first replay, so that no later change is written over. */
export class SpecEditor {
  readonly loaded: LoadedSpec;
  /** The steps of the replay that proved the proposals, once there has been one. */
  proof: StepResult[] | undefined;
  readonly #context: ReplayContext;
  readonly #file: SpecFile;
  readonly #dryRun: boolean;
  #edits: SpecEdit[] = [];

  constructor(context: ReplayContext, dryRun = false) {
    this.loaded = context.loaded;
    this.#context = context;
    const { file, name, draft } = this.loaded;
    // The caller saves a draft, from the change's `after`.
    this.#file = draft === undefined ? openSpecFile(file, name) : { text: draft, save() {} };
    this.#dryRun = dryRun;
  }

  static async open(spec: string, options: MaintainOptions, pool: BrowserPool): Promise<SpecEditor> {
    const loaded = await loadOneSpec(spec, options);
    const { signal, reset, ignoreHttpsErrors, allowWrites, offline, onStep } = options;
    const cwd = resolve(options.cwd ?? '.');
    const replay = { pool, cwd, outDir: tmpdir(), signal, reset, ignoreHttpsErrors, offline, onStep };
    return new SpecEditor({ loaded, replay, allowWrites }, options.dryRun);
  }

  /** Loads the spec and starts a browser for one command's work. */
  static async use(
    spec: string,
    options: MaintainOptions,
    work: (editor: SpecEditor) => Promise<Notes>,
  ): Promise<SpecChange> {
    const pool = createBrowserPool(options);
    const opening = SpecEditor.open(spec, options, pool);
    return opening.then(async (editor) => editor.changeWith(await work(editor))).finally(() => pool.close());
  }

  changeWith(notes: Notes): SpecChange {
    return { name: this.loaded.name, before: this.text, after: editAndMigrate(this.text, this.#edits), ...notes };
  }

  /** Throws when no verdict can be had. */
  async replay(hooks: ReplayHooks, variation?: Variation): Promise<SpecResult> {
    const result = await replayOnce(this.#context, { screenshots: false, explain: false, ...hooks }, variation);
    if (result.verdict === 'ERROR') throw new Error(result.error);
    return result;
  }

  /** Where a step stands among the file's own; undefined for one that an include brought. */
  writtenIndex(index: number): number | undefined {
    const place = this.loaded.places[index];
    return place?.file === this.loaded.name ? stepIndexAt(this.#file.text, place) : undefined;
  }

  /** The written step after which to insert what follows this step; undefined in the middle of an included spec. */
  insertionIndex(index: number): number | undefined {
    const next = index === this.loaded.places.length - 1 ? countSteps(this.#file.text) : this.writtenIndex(index + 1);
    return this.writtenIndex(index) ?? (next === undefined ? undefined : next - 1);
  }

  /** The file as it was read. */
  get text(): string {
    return this.#file.text;
  }

  holdsSecret(value: unknown): boolean {
    return holdsSecret(value, maskForSpec(this.loaded, this.#context.replay.cwd));
  }

  /** The spec's steps with the proposals made, each with the proposal that it comes from. */
  stepsWith<Made extends Proposal>(proposals: Made[]): (Required<Variation>['steps'][number] & { proposal?: Made })[] {
    const planned = this.loaded.spec.steps.flatMap((step, index) => {
      const here = proposals.filter((proposal) => proposal.index === index);
      const edit = here.find(({ insert }) => !insert);
      const own = edit && !edit.fields ? [] : [{ step: { ...step, ...edit?.fields }, index, proposal: edit }];
      return [...own, ...here.flatMap((proposal) => (proposal.insert ? { step: proposal.insert, proposal } : []))];
    });
    // Through JSON, which drops the fields that a proposal sets to undefined.
    const { steps, issues } = checkSteps(JSON.parse(JSON.stringify(planned.map(({ step }) => step))), {
      included: true,
    });
    if (!steps)
      throw new Error(`Witness proposed an invalid step, so nothing was written: ${issues.map(formatIssue).join(' ')}`);
    return planned.map((entry, at) => ({ ...entry, step: steps[at]! }));
  }

  /** Replays the spec with the proposals made, and writes those that don't fail. Gives the others, with their results. */
  async proveAndSave(
    proposals: Proposal[],
    { settings, mustPass, allOrNothing }: ProofOptions = {},
  ): Promise<Map<Proposal, StepResult>> {
    const rejected = new Map<Proposal, StepResult>();
    if (proposals.some(({ insert, fields }) => insert || fields || allOrNothing)) {
      const steps = this.stepsWith(proposals);
      this.proof = (await this.replay({}, { steps, settings })).steps;
      const failed = new Map(
        this.proof.flatMap((result, at) => (result.status === 'failed' ? [[steps[at]?.index, result]] : [])),
      );
      /** The failure that makes a gesture a wrong one. Nothing after that gesture is proved. */
      let stop: StepResult | undefined;
      for (const [at, own] of this.proof.entries()) {
        const proposal = steps[at]?.proposal;
        const unproved =
          proposal && !allOrNothing && (stop ?? proposal.provenBy?.map((index) => failed.get(index)).find(Boolean));
        const result = own.status === 'failed' ? own : unproved;
        if (!result) continue;
        if (own.kind === 'gesture') stop ??= result;
        if (proposal) rejected.set(proposal, result);
        else if (allOrNothing) rejected.set({ index: at }, result);
        else if (mustPass)
          throw new Error(`The spec passed once and then failed, so nothing was written.\n${describeFailure(result)}`);
      }
    }
    if (allOrNothing && rejected.size > 0) return rejected;
    this.#edits = proposals
      .filter(({ needs }) => !(needs && rejected.has(needs)))
      // An edit to an included step is a part of the proof, and is not this file's to write.
      .filter(({ index, insert }) => insert || this.writtenIndex(index) !== undefined)
      .flatMap((proposal) => (rejected.has(proposal) ? (proposal.otherwise ?? []) : proposal))
      .map(({ index, insert, fields }): SpecEdit => {
        if (insert) return { after: this.insertionIndex(index)!, insert: [insert] };
        return fields ? { at: this.writtenIndex(index)!, fields } : { remove: this.writtenIndex(index)! };
      });
    if (settings && this.#edits.length > 0) this.#edits.push({ settings });
    if (!this.#dryRun) this.#file.save(this.#edits);
    return rejected;
  }
}
