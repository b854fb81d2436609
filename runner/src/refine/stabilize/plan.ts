// The edits that `stabilize` has decided on so far, and the steps that they give.
import type { Step, StepInput } from '@witness/shared-schema';
import { followersOf, startsGesture } from '../../spec/gestures.ts';
import type { Fields, Proposal, SpecEditor } from '../spec-editor.ts';

export class Plan {
  readonly editor: SpecEditor;
  /** The replay reads these as it goes, so a field's limits can still change one before it is typed. */
  readonly variables: Record<string, string>;
  /** Checks that are written only if they hold in every replay. */
  readonly trials = new Set<Proposal>();
  /** What was changed and why, a line each. */
  readonly changes: string[] = [];
  readonly #edits = new Map<number, Proposal>();
  readonly #inserts: Proposal[] = [];

  constructor(editor: SpecEditor) {
    this.editor = editor;
    this.variables = { ...editor.loaded.spec.variables };
  }

  /** The spec's own steps, with the fields that have changed. A step that was dropped is still among them. */
  get steps(): Step[] {
    return this.editor.loaded.spec.steps.map((step, index) => ({ ...step, ...this.#edits.get(index)?.fields }) as Step);
  }

  get proposals(): Proposal[] {
    return [...this.#edits.values(), ...this.#inserts, ...this.trials];
  }

  /** False for a step that an include brought. */
  canEdit(index: number): boolean {
    return this.editor.writtenIndex(index) !== undefined;
  }

  isDropped(index: number): boolean {
    return this.#edits.has(index) && !this.#edits.get(index)!.fields;
  }

  set(index: number, fields: Fields): void {
    this.#edits.set(index, { index, fields: { ...this.#edits.get(index)?.fields, ...fields } });
  }

  drop(index: number): void {
    this.#edits.set(index, { index });
  }

  /** Another step in the place of this one. */
  replace(index: number, insert: StepInput): void {
    this.drop(index);
    this.#inserts.unshift({ index, insert });
  }

  insertAfter(index: number, insert: StepInput): void {
    this.#inserts.push({ index, insert });
  }

  note(index: number, words: string): void {
    const { file, line } = this.editor.loaded.places[index]!;
    this.changes.push(`${file}:${line}  ${words}`);
  }

  /** The index of the gesture that this step is, or follows. */
  gestureOf(index: number): number {
    return this.editor.loaded.spec.steps.slice(0, index + 1).findLastIndex(startsGesture);
  }

  /** The steps that belong to a gesture, without the checks that close a spec. */
  followersOf(gesture: number): [number, Step][] {
    return followersOf(this.steps, gesture).filter(([, { action }]) => !action.endsWith('_errors'));
  }

  /** A name for a new variable, from some words about it. */
  freeName(words: string): string {
    const parts = words.toLowerCase().match(/[a-z][a-z\d]*/g) ?? ['value'];
    const stem = parts
      .slice(-3)
      .map((part, at) => (at > 0 ? part[0]!.toUpperCase() + part.slice(1) : part))
      .join('');
    const taken = [
      ...Object.keys(this.variables),
      ...[...this.steps, ...this.#inserts.map(({ insert }) => insert!)].map((step) => 'var' in step && step.var),
    ];
    let name = stem;
    for (let count = 2; taken.includes(name); count++) name = `${stem}${count}`;
    return name;
  }
}
