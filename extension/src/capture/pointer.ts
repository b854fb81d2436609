// Records clicks, double-clicks, drags and selections made with the pointer.
import type { StepInput } from '@witness/shared-schema';
import { browser } from 'wxt/browser';
import type { Target } from '../page/selectors/selector-writer.ts';
import { isDisabled } from '../page/dom/state.ts';
import { isTag } from '../page/dom/tree.ts';
import type { Warning } from '../recording/model.ts';
import { type Drag, dragStep, exactPosition } from './drag.ts';
import type { RecordedGesture, Gestures } from './gestures.ts';
import type { Hovers } from './hover.ts';
import type { Listeners } from './listeners.ts';
import { selectionIn } from './selection.ts';
import type { Touches } from './touch.ts';
import {
  CONTROLS,
  distance,
  editorOf,
  fieldOf,
  isFileField,
  isInListBox,
  isPickedField,
  isPlainField,
  intendedTarget,
} from './targets.ts';
import { middleOf, modifiersOf, pointOf, positionIn, positionUnlessMiddle, targetOf } from './targets.ts';

const DRAG_FROM_PX = 6;
/** A press on a button may slip this far and still be a click. */
const SLIPPED_CLICK_PX = 16;
const DOUBLE_CLICK_MS = 600;
/** A click this soon after a key or a press is that gesture's echo: a label's, or Enter's on a button. */
const ECHO_MS = 500;
const LONG_PRESS_MS = 1500;
const BUTTONS = [undefined, 'middle', 'right'] as const;

interface Press extends Drag {
  gesture: RecordedGesture;
  hit: Element;
  at: number;
  isOver: boolean;
}

export function isOnScrollbar(element: Element, { offsetX, offsetY, clientX }: MouseEvent): boolean {
  if (element === document.documentElement) return clientX >= element.clientWidth;
  const { clientWidth, clientHeight, scrollWidth, scrollHeight } = element;
  return (
    clientWidth > 0 &&
    ((scrollHeight > clientHeight && offsetX >= clientWidth) || (scrollWidth > clientWidth && offsetY >= clientHeight))
  );
}

function closedRootWarnings(hit: Element): Warning[] {
  const isClosed =
    hit.localName.includes('-') && !hit.shadowRoot && browser.dom?.openOrClosedShadowRoot(hit as HTMLElement);
  const message = `<${hit.localName}> has a closed shadow root. The click is replayed by its position, and what changes inside can't be checked.`;
  return isClosed ? [{ kind: 'unreplayable', message }] : [];
}

/** A press is reported as a click at once, and amended if it becomes a double-click, a drag or a selection. */
export class Pointer {
  readonly #gestures: Gestures;
  readonly #hovers: Hovers;
  readonly #touches: Touches;
  #press: Press | undefined;
  #previous: Press | undefined;
  #lastInputAt = -Infinity;

  constructor(gestures: Gestures, hovers: Hovers, touches: Touches) {
    this.#touches = touches;
    this.#gestures = gestures;
    this.#hovers = hovers;
  }

  readonly listeners: Listeners = {
    pointerdown: (event) => this.#down(event),
    pointermove: (event) => this.#move(event),
    dragover: (event) => this.#move(event),
    pointerup: (event) => this.#up(event),
    drop: (event) => this.#up(event),
    dragend: () => this.#finish(),
    dragstart: () => void (this.#press && (this.#press.isNativeDrag = true)),
    pointercancel: () => this.#cancel(),
    dblclick: () => this.#double(),
    click: (event) => this.#click(event),
    contextmenu: () => this.#contextMenu(),
    keydown: () => this.#noteInput(),
    keyup: () => this.#noteInput(),
  };

  /** Its time counts from when the page has handled it, which a slow page may take longer than ECHO_MS to do. */
  #noteInput(): void {
    this.#lastInputAt = Infinity;
    setTimeout(() => (this.#lastInputAt = performance.now()));
  }

  #down(event: PointerEvent): void {
    const hit = targetOf(event);
    this.#noteInput();
    [this.#previous, this.#press] = [this.#press, undefined];
    if (!hit || event.button > 2 || isOnScrollbar(hit, event)) return;
    if (!event.isPrimary)
      return this.#gestures.flag('A gesture with several fingers cannot be replayed, and was not recorded.');
    const element = intendedTarget(hit);
    const control = isTag(element, 'label') ? element.control : element;
    // The browser's own picker takes it from here, and the value that comes of it is the gesture.
    if (isFileField(control) || (isPickedField(element) && !isInListBox(element) && event.button === 0))
      return this.#gestures.prepare();
    if (isDisabled(element))
      return this.#gestures.flag(
        'A disabled control was clicked. A replay would wait for it, so that was not recorded.',
      );

    const point = pointOf(event);
    this.#gestures.prepare();
    const target = this.#gestures.name(element);
    const isTouch = event.pointerType === 'touch';
    if (!isTouch && !this.#gestures.interruptions.holds(element)) this.#hovers.reveal(element, target);
    const warnings = closedRootWarnings(hit);
    const position = warnings.length > 0 ? positionUnlessMiddle(element, point) : positionIn(element, hit, point);
    const modifiers = modifiersOf(event);
    const expectsEffect =
      event.button === 0 &&
      !fieldOf(control ?? element) &&
      !element.matches('html, body, select, option') &&
      warnings.length === 0;
    const gesture = this.#gestures.begin({ kind: 'pointer', element, target, expectsEffect, warnings }, () =>
      isTouch
        ? { action: 'tap', ...target, position }
        : { action: 'click', ...target, button: BUTTONS[event.button], modifiers, position },
    );
    const { watcher } = this.#gestures;
    watcher.current.gesture.points = [point, position ? point : middleOf(element)].map(({ x, y }) => ({
      x: x + scrollX,
      y: y + scrollY,
    }));
    watcher.touch(true);
    this.#hovers.settleAt(hit, point);
    if (isTouch) return this.#touches.begin(gesture, event);
    const drag = {
      source: element,
      target,
      position: exactPosition(element, point),
      points: [point],
      modifiers,
      before: watcher.current.before,
    };
    this.#press = { ...drag, gesture, hit, at: event.timeStamp, isNativeDrag: false, isOver: false };
  }

  #move(event: MouseEvent): void {
    const press = this.#press;
    if (!press || press.isOver) return;
    // The release went unseen: to a context menu, a dialog or another window.
    if (event.type === 'pointermove' && event.buttons === 0) return this.#finish();
    press.points.push(pointOf(event));
    this.#gestures.watcher.touch(true);
  }

  #up(event: MouseEvent): void {
    this.#noteInput();
    const press = this.#press;
    if (!press || press.isOver) return;
    press.points.push(pointOf(event));
    this.#finish();
    if (event.timeStamp - press.at > LONG_PRESS_MS && press.gesture.step?.action === 'click') {
      this.#gestures.flag('A long press is replayed as a plain click.');
    }
  }

  #finish(): void {
    const press = this.#press;
    if (!press || press.isOver) return;
    press.isOver = true;
    if (this.#gestures.last !== press.gesture) return;
    const reach = press.points.reduce((most, point) => Math.max(most, distance(point, press.points[0]!)), 0);
    const isSlip = press.source.matches(CONTROLS) && !press.source.matches('[role=slider]') && reach < SLIPPED_CLICK_PX;
    if (press.isNativeDrag || (reach >= DRAG_FROM_PX && !isSlip)) {
      const step = this.#selectionStep(press) ?? dragStep(this.#gestures, press);
      this.#gestures.amend(press.gesture, step);
      this.#gestures.watcher.current.gesture.isDrag = true;
      this.#hovers.settleAt(press.hit, press.points.at(-1)!);
      if (step.action !== 'drag' || document.getSelection()?.isCollapsed === false) this.#gestures.watcher.note();
    }
    this.#gestures.watcher.touch();
  }

  /** Dragging over words in an editor selects them, and where words are depends on the font. */
  #selectionStep({ source, target, gesture, isNativeDrag }: Press): StepInput | undefined {
    if (isNativeDrag) return undefined;
    if (isPlainField(source)) return gesture.step;
    const span = editorOf(source) && selectionIn(source);
    return span && span.end > span.start ? { action: 'select_text', ...target, ...span } : undefined;
  }

  /** The browser took the press for itself, to scroll. */
  #cancel(): void {
    if (!this.#press || this.#press.isOver || this.#press.isNativeDrag) return;
    this.#press.isOver = true;
    this.#gestures.amend(this.#press.gesture, undefined);
    this.#gestures.watcher.touch();
  }

  /** Control-click on a Mac is a right-click. The menu takes the release. */
  #contextMenu(): void {
    const { gesture, isOver } = this.#press ?? {};
    if (isOver || gesture?.step?.action !== 'click') return;
    if (!gesture.step.button) this.#gestures.amend(gesture, { ...gesture.step, button: 'right', modifiers: undefined });
    this.#finish();
  }

  #double(): void {
    const [first, second] = [this.#previous, this.#press];
    const step = first?.gesture.step;
    if (!first || !second || step?.action !== 'click' || second.at - first.at > DOUBLE_CLICK_MS * 2) return;
    // The first click put another control under the pointer, so these are two clicks.
    if (
      second.source.matches(CONTROLS) &&
      second.source !== first.source &&
      second.target.selector !== first.target.selector
    )
      return;
    const { button: _button, count: _count, ...fields } = step;
    this.#gestures.amend(second.gesture, { ...fields, action: 'dblclick' });
    this.#gestures.amend(first.gesture, undefined);
    // The gesture began earlier than was thought.
    this.#gestures.watcher.current.before = first.before;
    this.#gestures.watcher.touch();
  }

  /** In a field or an editor, three clicks select a line. */
  #triple(): void {
    const [double, third] = [this.#previous, this.#press];
    const span = third && fieldOf(third.source) && selectionIn(third.source);
    if (!span || double?.gesture.step?.action !== 'dblclick') return;
    this.#gestures.amend(double.gesture, { ...double.gesture.step, action: 'click' });
    this.#gestures.amend(third.gesture, { action: 'select_text', ...third.target, ...span });
  }

  /** A click with no press and no key behind it comes from a screen reader or voice control. */
  #click(event: MouseEvent): void {
    if (event.detail === 3) return this.#triple();
    const hit = targetOf(event);
    if (!hit || event.detail > 0 || event.timeStamp - this.#lastInputAt < ECHO_MS || isFileField(hit)) return;
    this.#noteInput();
    this.#gestures.prepare();
    this.#gestures.begin({ kind: 'pointer', element: intendedTarget(hit), expectsEffect: true }, (target) => ({
      action: 'click',
      ...(target as Target),
    }));
  }
}
