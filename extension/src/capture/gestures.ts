// Gives each gesture its id and selector, and reports it to the service worker and the watcher.
import type { StepInput } from '@witness/shared-schema';
import type { Gesture } from '../page/attribution/gesture.ts';
import { type Target, withFallbacks } from '../page/selectors/selector-writer.ts';
import type { Watcher } from '../page/watcher/watcher.ts';
import { STABLE_COST } from '../page/selectors/locate.ts';
import { isLargePage } from '../page/snapshot/scan.ts';
import { isShown } from '../page/dom/visibility.ts';
import type { PageReport } from '../recording/messages.ts';
import type { Warning } from '../recording/model.ts';
import { Interruptions } from './interruptions.ts';

const SELECTORS_WANTED = 4;
/** Ids are times, and this much sets two in one millisecond apart. */
const ID_STEP = 0.01;

/** A gesture that has been reported, and may yet be amended. */
export interface RecordedGesture {
  id: number;
  step: StepInput | undefined;
  element: Element | undefined;
  target: Target | undefined;
}

export interface Beginning {
  kind: Gesture['kind'];
  element?: Element;
  /** The element's selector, where it was found earlier. */
  target?: Target;
  /** The step needs no selector. */
  isUnnamed?: boolean;
  expectsEffect?: boolean;
  warnings?: Warning[];
}

/** Reports gestures as they begin, so that none is lost if the page then leaves, and tells the watcher of each. */
export class Gestures {
  /** The last one made in this document; undefined once another frame has had one. */
  last: RecordedGesture | undefined;
  readonly watcher: Watcher;
  readonly send: (report: PageReport) => void;
  /** Run before each gesture, to finish or write down whatever came before it. */
  readonly beforeEach: (() => void)[] = [];
  readonly interruptions = new Interruptions(this);
  readonly #alternatives = new WeakMap<Target, string[]>();
  #lastId = 0;

  constructor(watcher: Watcher, send: (report: PageReport) => void) {
    this.watcher = watcher;
    this.send = send;
    this.beforeEach.push(() => this.interruptions.checkDismissal());
  }

  nextId(): number {
    return (this.#lastId = Math.max(Date.now(), this.#lastId + ID_STEP));
  }

  /** The selector for an element as the page is now. Each one found costs a search, so a large page gets no spares. */
  name(element: Element, withoutText = false): Target {
    const found = this.watcher.writer
      .selectors(this.watcher.latest)
      .all(element, isLargePage() ? 1 : SELECTORS_WANTED, withoutText);
    // A weak fallback, such as "the only button", would find a stranger once this element was gone.
    const target = withFallbacks(
      element,
      found[0].selector,
      found.filter(({ cost }) => cost <= STABLE_COST),
    );
    this.#alternatives.set(
      target,
      found.map(({ selector }) => selector),
    );
    return target;
  }

  /** Finishes the last gesture. Call it while the page is still as that one left it. */
  prepare(): void {
    for (const finish of this.beforeEach) finish();
    this.watcher.close();
  }

  begin(
    {
      kind,
      element,
      isUnnamed,
      target = element && !isUnnamed ? this.name(element) : undefined,
      expectsEffect,
      warnings,
    }: Beginning,
    build: (target: Partial<Target>) => StepInput,
  ): RecordedGesture {
    const optional = element && target && this.interruptions.holds(element) ? true : undefined;
    const step = { ...build(target ?? {}), optional };
    const gesture = { id: this.nextId(), step, element, target };
    const isFirst = this.watcher.current.gesture.kind === 'load';
    const isTargetShown = isFirst && element && target && isShown(element);
    this.send({
      type: 'gesture',
      id: gesture.id,
      step,
      isTargetShown,
      alternatives: target && this.#alternatives.get(target),
      warnings,
    });
    this.watcher.begin(
      {
        id: gesture.id,
        kind,
        target: element,
        selector: target?.selector,
        key: step.action === 'press' ? step.key : undefined,
      },
      expectsEffect && !optional,
    );
    return (this.last = gesture);
  }

  /** A step that only sets up the next, such as the hover that reveals its target. Its effects are not watched. */
  interpose(step: StepInput, check?: StepInput): void {
    const id = this.nextId();
    this.send({ type: 'gesture', id, step });
    if (check)
      this.send({
        type: 'checks',
        gesture: id,
        changedAt: id,
        checks: [{ key: check.action, step: check }],
        warnings: [],
      });
  }

  /** With no step, the gesture turned out to be none. */
  amend(gesture: RecordedGesture, changed: StepInput | undefined): void {
    const step = changed && { ...changed, optional: gesture.step?.optional };
    // A secret's step is the same at each key, but its variable is named by the whole value.
    const isSecret = step !== undefined && 'env' in step;
    if (!isSecret && JSON.stringify(step) === JSON.stringify(gesture.step)) return;
    gesture.step = step;
    this.send({ type: 'amend', id: gesture.id, step });
    if (gesture === this.last) this.watcher.revise();
  }

  flag(message: string): void {
    this.send({ type: 'warning', warning: { kind: 'unreplayable', message } });
  }
}
