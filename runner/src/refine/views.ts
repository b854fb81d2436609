// Takes outlines of the page during a replay: new ones for `enrich`, and renewed ones for `update`.
import { type Known, type Step, type StepInput, typedIn } from '@witness/shared-schema';
import { maskOutline, newPartsOf } from '@witness/shared-schema/views';
import type { StepView } from '../replay/options.ts';
import { pageModule } from '../replay/page-agent.ts';
import { ignoreIfPageGone } from '../replay/page-gone.ts';
import type { SpecEditor } from './spec-editor.ts';

/** Follows the views of one replay, so that each new outline leaves out what those before it have. */
export class ViewTaker {
  /** What the audits found at the views that were taken, and the spec's `known` lacks. */
  readonly known: Known[] = [];
  readonly #editor: SpecEditor;
  readonly #earlier: string[][] = [];
  #before: string[] | undefined;

  constructor(editor: SpecEditor) {
    this.#editor = editor;
  }

  async #read(view: StepView): Promise<string[] | undefined> {
    const frame = view.page()?.mainFrame();
    const typed = this.#editor.loaded.spec.steps.flatMap((step) => typedIn(step) ?? []);
    const outline = frame && (await pageModule(frame, 'view').outline(typed).catch(ignoreIfPageGone));
    return outline && maskOutline(outline, (text) => (this.#editor.holdsSecret(text) ? '' : text));
  }

  /** Call it before each gesture. `isCompared`: a view is all that shows the gesture's effect. */
  async noteBefore(view: StepView, isCompared: boolean): Promise<void> {
    this.#before = isCompared ? await this.#read(view) : undefined;
  }

  /** Call it with each step of the spec. */
  pass(step: Step): void {
    if (step.action === 'expect_view' && step.outline) this.#earlier.push(step.outline);
  }

  /** The step that checks the page as it is, if it shows anything new. */
  async take(view: StepView): Promise<StepInput | undefined> {
    const outline = await this.#read(view);
    const parts = outline && newPartsOf(outline, this.#earlier);
    if (parts) {
      this.#earlier.push(parts.outline);
      const known = [...(this.#editor.loaded.spec.known ?? []), ...this.known];
      const found = await pageModule(view.page()!.mainFrame(), 'audits').listKnown(known).catch(ignoreIfPageGone);
      this.known.push(
        ...(found ?? []).filter(
          (entry) => !this.#editor.holdsSecret(entry.text ?? '') && !this.#editor.holdsSecret(entry.path ?? ''),
        ),
      );
    }
    return parts && { action: 'expect_view', ...parts, ...(view.step.tab && { tab: view.step.tab }) };
  }

  /** At an `expect_view` step: its new outline, if the old one has faults and a person could mean them all. */
  async renew(view: StepView, step: Step<'expect_view'>): Promise<string[] | undefined> {
    const frame = view.page()?.mainFrame();
    const reading =
      frame && step.outline && (await pageModule(frame, 'view').compare(step.outline, []).catch(ignoreIfPageGone));
    const faults = reading?.faults ?? [];
    const isRenewable =
      !view.hasFindings() && faults.length > 0 && faults.every(({ kind }) => kind !== 'code' && kind !== 'loading');
    const whole = isRenewable ? await this.#read(view) : undefined;
    // A page that is as it was before the gesture has a dead control, not a new design.
    const isAsBefore = whole && this.#before && !newPartsOf(whole, [this.#before]);
    const outline = whole && !isAsBefore ? (newPartsOf(whole, this.#earlier)?.outline ?? whole) : undefined;
    this.pass({ ...step, outline: outline ?? step.outline });
    return outline;
  }
}
