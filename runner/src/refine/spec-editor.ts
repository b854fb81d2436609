import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import { type SpecResult, type StepResult, typedIn } from '@witness/shared-schema';
import { type BrowserPool, createBrowserPool } from '../browser/pool.ts';
import type { ReplayHooks, StepView } from '../replay/options.ts';
import { replaySpec } from '../replay/replay-spec.ts';
import { editSpec, type SpecEdit, stepIndexAt } from '../spec/edit-spec.ts';
import { loadOneSpec, type LoadOptions } from '../spec/load-spec.ts';
import type { LoadedSpec } from '../spec/loaded-spec.ts';
import { openSpecFile, type SpecFile } from '../spec/spec-file.ts';
import { pageModule } from '../replay/page-agent.ts';
import { createRedactor } from '../support/redact.ts';

export interface MaintainOptions extends LoadOptions {
  headed?: boolean;
  browserPath?: string;
  /** Work out the changes, and write nothing. */
  dryRun?: boolean;
  signal?: AbortSignal;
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
}

export type Fields = Record<string, unknown>;

export const lineOf = ({ place, number }: StepResult): string =>
  place ? `${place.file}:${place.line}` : `step ${number}`;

export const describeFailure = (step: StepResult): string => `${lineOf(step)}  ${step.wording}: ${step.detail}`;

/** One spec file, with a browser to replay it in and the means to rewrite it. */
export class SpecEditor {
  readonly loaded: LoadedSpec;
  readonly #file: SpecFile;
  readonly #options: MaintainOptions;
  readonly #pool: BrowserPool;

  private constructor(loaded: LoadedSpec, options: MaintainOptions) {
    this.loaded = loaded;
    this.#options = options;
    this.#file = openSpecFile(loaded.file, loaded.name);
    this.#pool = createBrowserPool(options);
  }

  static async use<Result>(
    spec: string,
    options: MaintainOptions,
    work: (editor: SpecEditor) => Promise<Result>,
  ): Promise<Result> {
    const editor = new SpecEditor(await loadOneSpec(spec, options), options);
    try {
      return await work(editor);
    } finally {
      await editor.#pool.close();
    }
  }

  /** Throws when no verdict can be had. */
  async replay(hooks: ReplayHooks = {}, loaded = this.loaded): Promise<SpecResult> {
    const { cwd = '.', signal } = this.#options;
    const quiet = { screenshots: false, explain: false, ...hooks };
    const result = await replaySpec(loaded, {
      pool: this.#pool,
      cwd: resolve(cwd),
      outDir: tmpdir(),
      signal,
      hooks: quiet,
    });
    if (result.verdict === 'ERROR') throw new Error(result.error);
    return result;
  }

  /** Where a step stands among the file's own; undefined for one that an include brought. */
  writtenIndex(index: number): number | undefined {
    const place = this.loaded.places[index];
    return place?.file === this.loaded.name ? stepIndexAt(this.#file.text, place) : undefined;
  }

  holdsSecret(value: unknown): boolean {
    const text = JSON.stringify(value);
    return createRedactor(this.loaded.secrets)(text) !== text;
  }

  /** The fields that would make the step true of the page as it now is. */
  async restate(view: StepView): Promise<Fields | undefined> {
    const { step, base = '' } = view;
    const transientText = view.transientText();
    const target =
      'selector' in step && transientText === undefined ? await view.target() : view.page()?.locator('html');
    if (!target || (await target.count()) === 0) return undefined;
    const place = {
      toastText: transientText,
      base: base.replace(/\/$/, ''),
      typed: this.loaded.spec.steps.flatMap((each) => typedIn(each) ?? []),
    };
    const element = (await target.first().elementHandle())!;
    const fields = await pageModule((await element.ownerFrame())!, 'current-values').currentValues(
      element,
      step,
      place,
    );
    return fields && !this.holdsSecret(fields) ? fields : undefined;
  }

  finish(edits: SpecEdit[], changes: string[], remaining: string[]): SpecChange {
    if (!this.#options.dryRun) this.#file.save(edits);
    return {
      name: this.loaded.name,
      before: this.#file.text,
      after: editSpec(this.#file.text, edits),
      changes,
      remaining,
    };
  }
}
