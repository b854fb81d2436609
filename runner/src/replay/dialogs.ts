import type { Step } from '@witness/shared-schema';
import type { Dialog } from 'playwright-core';

/** A dialog blocks the gesture that opens it, so the answers are lined up beforehand. */
export class Dialogs {
  /** The messages of the dialogs that were answered, by the index of the step that answers each. */
  readonly answered = new Map<number, string>();
  readonly #secrets: Record<string, string>;
  #waiting: [number, Step<'answer_dialog'>][] = [];

  constructor(secrets: Record<string, string>) {
    this.#secrets = secrets;
  }

  expect(followers: [number, Step][]): void {
    this.#waiting = followers.filter(
      (entry): entry is [number, Step<'answer_dialog'>] => entry[1].action === 'answer_dialog',
    );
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
    return `No step answers the ${dialog.type()} "${dialog.message()}", so it was ${accepts ? 'accepted' : 'dismissed'}.`;
  }
}
