// Merges the keys typed into one field into one step.
import { escapeText } from '@witness/shared-schema/evidence';
import type { StepInput } from '@witness/shared-schema';
import type { RecordedGesture, Gestures } from './gestures.ts';
import { codeBoxesAround } from '../page/dom/code-boxes.ts';
import { mayHydrate, withLostKeys } from './lost-keys.ts';
import type { Secrets } from './secrets.ts';
import { selectionIn, type Span } from './selection.ts';
import { isPlainField } from './targets.ts';
import { type TypedText, typingBetween } from './typed-text.ts';

/** An edit that the browser is about to make, or has made: a character, or a key such as Backspace. */
interface Edit {
  text?: string;
  key?: string;
  isComposing?: boolean;
  /** What had been typed before. */
  typedBefore: TypedText | undefined;
  valueBefore: string;
  selection: Span | undefined;
  /** The field's value once the browser had done it, before the page could. */
  value?: string;
}

/** Typing in one field, with nothing else between. */
interface TypingRun {
  gesture: RecordedGesture;
  field: Element;
  initial: string;
  typed: TypedText | undefined;
  /** The page rewrites what is typed (a mask, an editor), so the keys are recorded and not the value. */
  isRaw: boolean;
  isSecret: boolean;
  edit?: Edit;
  /** The boxes over which a secret code is being typed. */
  boxes?: HTMLInputElement[];
  /** What the field held after the last key. */
  held: string;
  /** What was typed before the page reset the field. */
  lost: string;
}

const valueIn = (field: Element): string => (isPlainField(field) ? field.value : '');

/** Merges keys, input-method compositions and edits into one `type` step a field. */
export class Typing {
  readonly #gestures: Gestures;
  readonly #secrets: Secrets;
  readonly #managed = new WeakSet<Element>();
  #run: TypingRun | undefined;
  /** The selector of a field that the page emptied after the typing. A replay's may still hold the text. */
  #emptied: string | undefined;

  constructor(gestures: Gestures, secrets: Secrets) {
    this.#gestures = gestures;
    this.#secrets = secrets;
    gestures.beforeEach.push(() => {
      this.reconcile();
      if (this.#current && this.#wasReset(this.#current)) this.#emptied = this.#current.gesture.target?.selector;
    });
  }

  /** The typing that is going on, with no other gesture since. */
  get #current(): TypingRun | undefined {
    return this.#gestures.last === this.#run?.gesture ? this.#run : undefined;
  }

  #wasReset({ field, held, initial, isRaw, isSecret }: TypingRun): boolean {
    return (
      !isRaw && !isSecret && held !== initial && mayHydrate() && (!field.isConnected || valueIn(field) === initial)
    );
  }

  /** The page has replaced the field, and the person types on into nothing. */
  takesLostKey(focused: Element, key: string): boolean {
    const run = this.#current;
    if (!run?.typed || focused !== document.body || run.field.isConnected || !this.#wasReset(run)) return false;
    run.typed = { ...run.typed, text: run.typed.text + key };
    this.#write(run);
    this.#gestures.send({ type: 'lost-keys', id: run.gesture.id, text: '' });
    this.#gestures.watcher.touch();
    return true;
  }

  /** Whether typing in the field goes on with the run: in the next box of its code, or in the field that replaced its own. */
  #continues(run: TypingRun, field: Element): boolean {
    if (run.field === field || run.boxes?.includes(field as HTMLInputElement)) return true;
    return (
      !run.field.isConnected &&
      this.#wasReset(run) &&
      this.#gestures.name(field).selector === run.gesture.target?.selector
    );
  }

  /** Whether the field's value tells all, so that keys which only edit it need no steps. */
  absorbsEditing(field: Element): boolean {
    this.reconcile();
    return isPlainField(field) && (this.#secrets.isSecret(field) || (!this.#managed.has(field) && field.value !== ''));
  }

  /** Pins the selection where a replay could not be trusted to have the same: after a click, or absorbed keys. */
  pinSelection(field: Element, span = selectionIn(field), length = valueIn(field).length): void {
    const { last } = this.#gestures;
    const wasByKeys = last?.element === field && /^(type|press|paste|select_text)$/.test(last.step?.action ?? '');
    const isKnown = isPlainField(field)
      ? length === 0 || (wasByKeys && (span?.start === length || this.#managed.has(field)))
      : wasByKeys || span?.start === span?.end;
    if (!span || isKnown || this.#secrets.isSecret(field)) return;
    this.#gestures.interpose({ action: 'select_text', ...this.#gestures.name(field), ...span });
  }

  #open(field: Element): TypingRun {
    this.reconcile();
    const run = this.#current;
    if (run && this.#continues(run, field)) {
      if (run.field !== field && run.boxes) this.#secrets.add(field);
      run.field = field;
      if (this.#wasReset(run)) Object.assign(run, { lost: run.typed?.text ?? '', held: run.initial });
      return run;
    }
    const isSecret = this.#secrets.isSecret(field);
    const isRaw = !isSecret && (!isPlainField(field) || this.#managed.has(field));
    this.#gestures.prepare();
    if (isRaw) this.pinSelection(field);
    const gesture = this.#gestures.begin({ kind: 'typing', element: field }, (target) => ({
      action: 'type',
      ...target,
      text: '',
    }));
    const [initial, boxes] = [valueIn(field), isSecret ? codeBoxesAround(field) : []];
    this.#run = { gesture, field, initial, typed: undefined, isRaw, isSecret, held: initial, lost: '' };
    if (boxes.length > 0) this.#run.boxes = boxes.slice(boxes.indexOf(field as HTMLInputElement));
    return this.#run;
  }

  #write(run: TypingRun): void {
    const { gesture, field, typed, initial, isSecret } = run;
    let step: StepInput | undefined = typed && {
      action: 'type',
      ...gesture.target,
      ...typed,
      text: escapeText(typed.text),
    };
    const value =
      run.boxes
        ?.filter((box) => box === field || this.#secrets.isSecret(box))
        .map(valueIn)
        .join('') ?? valueIn(field);
    if (isSecret && value !== '') {
      const env = this.#secrets.variableFor(gesture.id, field, value);
      step = { action: 'type', ...gesture.target, env, replace: initial !== '' || undefined };
    } else if (isSecret) {
      // The page may have emptied the field on its last character.
      step =
        gesture.step && 'env' in gesture.step && run.edit?.value !== ''
          ? gesture.step
          : { action: 'type', ...gesture.target, text: '', replace: true };
    }
    if (step || run.isRaw) this.#gestures.amend(gesture, step);
  }

  /** A character, or an editing key, is about to reach the field. */
  willEdit(field: Element, what: Pick<Edit, 'text' | 'key' | 'isComposing'>): void {
    const run = this.#open(field);
    this.#gestures.watcher.touch();
    if (what.isComposing) return;
    // After a correction, what the field shows is what the person wants.
    if (what.key && run.lost) {
      run.lost = '';
      this.#gestures.send({ type: 'lost-keys', id: run.gesture.id });
    }
    if (run.isRaw) {
      run.typed = { ...run.typed, text: (run.typed?.text ?? '') + (what.text ?? '') };
      return this.#write(run);
    }
    run.edit = { ...what, typedBefore: run.typed, valueBefore: valueIn(field), selection: selectionIn(field) };
    setTimeout(() => this.reconcile());
  }

  /** An input method has settled on its text. A plain field's value has told it already. */
  didCompose(field: Element, text: string): void {
    if (this.#run?.isRaw && this.isEditing(field)) this.willEdit(field, { text });
  }

  /** Whether an edit is on its way, so that the events which follow are its echoes. */
  isEditing(field: Element): boolean {
    return this.#run?.field === field && this.#gestures.last === this.#run.gesture;
  }

  /** The browser has changed the field, and the page has not yet heard. */
  didEdit(field: Element): void {
    const run = this.#run;
    if (!run || !this.isEditing(field) || run.isRaw) return;
    if (run.edit) run.edit.value = valueIn(field);
    run.held = valueIn(field);
    const kept = typingBetween(run.initial, run.held);
    const meant = withLostKeys(run.lost, kept);
    if (run.lost) this.#gestures.send({ type: 'lost-keys', id: run.gesture.id, text: meant && kept.text });
    const isRetyped = run.initial === '' && run.gesture.target?.selector === this.#emptied;
    run.typed = meant ?? (isRetyped ? { ...kept, replace: true } : kept);
    this.#write(run);
    this.#gestures.watcher.touch();
  }

  /** Once the page has had the last edit: if it refused or rewrote it, the keys are recorded from here on. */
  reconcile(): void {
    const run = this.#run;
    const edit = run?.edit;
    if (!run || !edit) return;
    const { field } = run;
    if (run.isSecret) this.#write(run);
    run.edit = undefined;
    if (run.isSecret || edit.value === valueIn(field)) return;
    const isIdleKey = edit.text === undefined && edit.value === undefined && edit.valueBefore === valueIn(field);
    if (!isIdleKey) this.#managed.add(field);
    run.isRaw = !isIdleKey;

    const { start = edit.valueBefore.length, end = start } = edit.selection ?? {};
    const isAtEnd = start === edit.valueBefore.length;
    const isAll = !isAtEnd && start === 0 && end === edit.valueBefore.length;
    if (edit.text !== undefined && (isAtEnd || isAll)) {
      const opening = isAll
        ? { text: '', replace: true as const }
        : (edit.typedBefore ?? { text: '', append: run.initial !== '' || undefined });
      run.typed = { ...opening, text: opening.text + edit.text };
      return this.#write(run);
    }
    run.typed = edit.typedBefore;
    this.#gestures.amend(run.gesture, run.typed && { action: 'type', ...run.gesture.target, ...run.typed });
    if (!run.typed || !isIdleKey) this.#run = undefined;
    if (isIdleKey) return;
    const { target } = run.gesture;
    if (target && edit.selection) this.#gestures.interpose({ action: 'select_text', ...target, start, end });
    const step: StepInput = edit.key
      ? { action: 'press', ...target, key: edit.key }
      : { action: 'type', ...target, text: edit.text ?? '' };
    this.#gestures.begin({ kind: 'typing', element: field, target }, () => step);
  }
}
