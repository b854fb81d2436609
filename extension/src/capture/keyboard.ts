// Records keys and pastes.
import { portableKey, type StepInput } from '@witness/shared-schema';
import type { Target } from '../page/selectors/selector-writer.ts';
import { isTag } from '../page/dom/tree.ts';
import type { Gestures } from './gestures.ts';
import { BROWSER_SHORTCUTS, DELETES, isCharacter, isNoKey, keyName, MOVES_CARET, PASTES } from './key-names.ts';
import type { Listeners } from './listeners.ts';
import type { Secrets } from './secrets.ts';
import {
  CONTROLS,
  fieldOf,
  IS_APPLE,
  isFileField,
  isPickedField,
  isPlainField,
  modifiersOf,
  targetOf,
} from './targets.ts';
import type { Typing } from './typing.ts';

const MOST_REPEATS = 1000;
const LONGEST_PASTED_HTML = 20_000;

/** Sorts keys into typing, presses and echoes. */
export class Keyboard {
  readonly #gestures: Gestures;
  readonly #typing: Typing;
  readonly #secrets: Secrets;
  /** A key or a paste has been dealt with, and the input events that it causes are its echoes. */
  #isEchoing = false;
  #filled: string | undefined;

  constructor(gestures: Gestures, typing: Typing, secrets: Secrets) {
    this.#gestures = gestures;
    this.#typing = typing;
    this.#secrets = secrets;
  }

  readonly listeners: Listeners = {
    keydown: (event) => this.#keyDown(event),
    keyup: () => this.#keyUp(),
    paste: (event) => this.#paste(event),
    beforeinput: (event) => this.#beforeInput(event),
    compositionend: (event) => this.#composed(event),
    input: (event) => this.#input(event),
  };

  #expectEchoes(): void {
    this.#isEchoing = true;
    setTimeout(() => (this.#isEchoing = false));
  }

  #keyUp(): void {
    this.#isEchoing = false;
    if (/^(key|tab|typing)$/.test(this.#gestures.watcher.current.gesture.kind)) this.#gestures.watcher.touch();
  }

  #keyDown(event: KeyboardEvent): void {
    const element = targetOf(event);
    this.#isEchoing = false;
    if (!element || isNoKey(event)) return;
    const field = fieldOf(element);
    const isComposed =
      event.getModifierState('AltGraph') || (IS_APPLE && event.altKey && !event.metaKey && !event.ctrlKey);
    const isText = isCharacter(event) && (isComposed || !(event.ctrlKey || event.metaKey || event.altKey));
    const key = keyName(event, isText ? [] : modifiersOf(event));
    if (PASTES.test(key)) return;
    this.#expectEchoes();
    if (!field && isText && this.#typing.takesLostKey(element, event.key)) return;
    if (field && isText) return this.#typing.willEdit(field, { text: event.key });
    // An empty field has nothing to edit, so there the key can only be the app's own shortcut.
    const edit = field && !(isPlainField(field) && field.value === '') ? portableKey(key, IS_APPLE) : key;
    if (field && (DELETES.test(edit) || MOVES_CARET.test(edit)) && this.#typing.absorbsEditing(field)) {
      if (DELETES.test(edit)) return this.#typing.willEdit(field, { key: edit });
      // Unless the page has a use for it.
      return void setTimeout(() => event.defaultPrevented && this.#press(event, key, element));
    }
    const isPickers =
      isPickedField(element) &&
      !/^(Shift\+)?Tab$|^Escape$|Meta/.test(key) &&
      !(key === 'Enter' && isTag(element, 'input'));
    if (isPickers || (isFileField(element) && /^(Enter|Space)$/.test(key))) return this.#gestures.prepare();
    if (BROWSER_SHORTCUTS.test(edit) && !(field && key.startsWith('Alt')))
      return void setTimeout(() => event.defaultPrevented && this.#press(event, key, element));
    this.#press(event, isText && key === event.code && key !== 'Space' ? { text: event.key } : edit, element);
  }

  /** A character that no US keyboard has is typed, because it can't be pressed. */
  #press(event: KeyboardEvent, key: string | { text: string }, element: Element): void {
    const { last } = this.#gestures;
    if (event.repeat && last?.step?.action === 'press' && last.step.key === key) {
      this.#gestures.amend(last, { ...last.step, count: Math.min((last.step.count ?? 1) + 1, MOST_REPEATS) });
      return this.#gestures.watcher.touch();
    }
    const field = fieldOf(element);
    const isTab = event.key === 'Tab';
    const isActivation = /^(Enter| )$/.test(event.key);
    this.#gestures.prepare();
    const usesCaret =
      !isTab &&
      event.key !== 'Escape' &&
      !(field && isTag(field, 'input') && /^(Enter|Arrow(Up|Down))$/.test(event.key));
    if (field && usesCaret) this.#typing.pinSelection(field);
    // Any other key goes wherever the focus is, in a replay as here.
    // So does any key after the keyboard has moved the focus: a selector would have a replay move it for the app.
    const followsKeys =
      !field &&
      this.#gestures.last?.step?.action === 'press' &&
      (!this.#gestures.last.target || this.#gestures.last.step.key.endsWith('Tab'));
    const isNamed =
      !followsKeys &&
      (!isTab || field !== undefined) &&
      (field !== undefined || (element.matches(CONTROLS) && (isActivation || event.key.startsWith('Arrow'))));
    const expectsEffect =
      !isTab && (field ? event.key === 'Enter' && isTag(field, 'input') : isActivation && element.matches(CONTROLS));
    const beginning = { kind: isTab ? ('tab' as const) : ('key' as const), element: field ?? element, expectsEffect };
    const target = isNamed ? this.#gestures.name(field ?? element) : undefined;
    this.#gestures.begin({ ...beginning, target, isUnnamed: !isNamed }, (): StepInput =>
      typeof key === 'string' ? { action: 'press', ...target, key } : { action: 'type', ...target, ...key },
    );
  }

  #paste(event: ClipboardEvent): void {
    const element = targetOf(event);
    if (!element || !event.clipboardData) return;
    const field = fieldOf(element);
    this.#expectEchoes();
    if (field && this.#secrets.isSecret(field)) return this.#typing.willEdit(field, {});
    const text = event.clipboardData.getData('text/plain');
    if (event.clipboardData.files.length > 0 && !text)
      return this.#gestures.flag('Pasting a file cannot be replayed, and was not recorded.');
    const html = field && isPlainField(field) ? '' : event.clipboardData.getData('text/html');
    this.#gestures.prepare();
    if (field) this.#typing.pinSelection(field);
    const content = { text, html: html && html.length <= LONGEST_PASTED_HTML ? html : undefined };
    this.#gestures.begin({ kind: 'typing', element: field }, (target) => ({ action: 'paste', ...target, ...content }));
  }

  /** Text that no key typed: an input method's, the emoji picker's, dictation's or a program's. */
  #beforeInput(event: InputEvent): void {
    const element = targetOf(event);
    const field = element && fieldOf(element);
    if (!field || this.#isEchoing) return;
    const isComposing = event.inputType === 'insertCompositionText';
    if (event.inputType === 'insertText' || isComposing) {
      this.#typing.willEdit(field, { text: isComposing ? undefined : (event.data ?? ''), isComposing });
    } else if (this.#typing.absorbsEditing(field) || (isPlainField(field) && field.value === ''))
      this.#typing.willEdit(field, {});
    else
      this.#gestures.flag(
        `An edit from the browser's own menu (${event.inputType}) cannot be replayed, and was not recorded.`,
      );
  }

  #composed(event: CompositionEvent): void {
    const element = targetOf(event);
    const field = element && fieldOf(element);
    if (field) this.#typing.didCompose(field, event.data);
  }

  #input(event: Event): void {
    const field = targetOf(event);
    if (!field || !isPlainField(field)) return;
    if (this.#typing.isEditing(field)) return this.#typing.didEdit(field);
    const { last } = this.#gestures;
    if (this.#isEchoing) return;
    // The browser filled the field in, or its spin button was clicked.
    if (last?.element === field && last.step?.action === 'click' && field.type === 'number')
      this.#gestures.amend(last, undefined);
    const { value } = field;
    // A password manager may tell of one value several times.
    if (last?.element === field && last.step?.action === 'fill' && this.#filled === value) return;
    this.#filled = value;
    const id = Date.now() + Math.random();
    const isSecret = this.#secrets.isSecret(field) && value !== '';
    const content = isSecret ? { env: this.#secrets.variableFor(id, field, value) } : { text: value };
    this.#gestures.begin({ kind: 'typing', element: field }, (target) => ({
      action: 'fill',
      ...(target as Target),
      ...content,
    }));
  }
}
