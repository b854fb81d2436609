// Answers the browser's dialogs as the spec's `answer_dialog` steps say.
import type { Spec, Step } from '@witness/shared-schema';
import type { Dialog } from 'playwright-core';
import { StepFailure } from './failure.ts';

/** A dialog blocks the gesture that opens it, so the answers are lined up beforehand. */
export class Dialogs {
  /** The messages of the dialogs that were answered, by the index of the step that answers each. */
  readonly answered = new Map<number, string>();
  readonly #secrets: Record<string, string>;
  #waiting: [number, Step<'answer_dialog'>][] = [];

  readonly #strayFails: boolean;
  #stray: string | undefined;

  constructor(secrets: Record<string, string>, { strayDialogs }: Spec) {
    this.#strayFails = strayDialogs === 'fail';
    this.#secrets = secrets;
  }

  expect(followers: [number, Step][]): void {
    this.#waiting = followers.filter(
      (entry): entry is [number, Step<'answer_dialog'>] => entry[1].action === 'answer_dialog',
    );
  }

  get isToDismiss(): boolean {
    return this.#waiting.some(([, { accept }]) => !accept);
  }

  /** What to say of a dialog that fails the spec, once. */
  takeStray(): string | undefined {
    const stray = this.#stray;
    this.#stray = undefined;
    return stray;
  }

  refuseStray(): void {
    const detail = this.takeStray();
    if (detail)
      throw new StepFailure({
        detail,
        causes: ['If it is meant, add an answer_dialog step after the gesture that opens it.'],
      });
  }

  /** Returns a note for the log when no step answers the dialog. */
  answer(dialog: Dialog): string | undefined {
    const [index, step] = this.#waiting.shift() ?? [];
    // A dismissed "Leave this page?" would cancel the navigation that the spec asks for.
    const accepts = step?.accept ?? dialog.type() === 'beforeunload';
    const text = step?.env ? this.#secrets[step.env] : step?.text?.toString();
    (accepts ? dialog.accept(text ?? dialog.defaultValue()) : dialog.dismiss())
      // The page may have gone meanwhile.
      .catch(() => {})
      .finally(() => index !== undefined && this.answered.set(index, dialog.message()));
    if (step) return undefined;
    if (this.#strayFails && !accepts)
      this.#stray ??= `The page opened the ${dialog.type()} "${dialog.message()}", which no step answers.`;
    return `No step answers the ${dialog.type()} "${dialog.message()}", so it was ${accepts ? 'accepted' : 'dismissed'}.`;
  }
}
