import type { StepInput } from '@witness/shared-schema';
import type { Unstable } from '../selectors/queries.ts';
import { ancestry } from '../dom/tree.ts';
import { aftermathChecks } from '../checks/aftermath.ts';
import { Attribution } from '../attribution/attribution.ts';
import { isMadeFromRandom } from '../attribution/random-values.ts';
import { choose } from '../checks/choose.ts';
import { candidatesOf, effectWarnings, markToasts } from '../checks/derive.ts';
import { CanvasActivity } from '../attribution/canvas-activity.ts';
import { keptChecks } from '../checks/kept.ts';
import { type Landing, landingChecks } from '../checks/landing.ts';
import type { Candidate, EffectWarning, Scene } from '../checks/scene.ts';
import type { Gesture } from '../attribution/gesture.ts';
import { elementView } from '../checks/element-view.ts';
import { SelectorWriter } from '../selectors/selector-writer.ts';
import { type LiveSnapshot, nodeOf } from '../snapshot/live-snapshot.ts';
import { emptySnapshot, type ScanOptions } from '../snapshot/scan.ts';
import { stage } from '../checks/stage.ts';
import { type Circumstances, isVolatile, SnapshotText, WORD } from '@witness/shared-schema/evidence';

/** What the recording knows that the page doesn't. It may be filled in after the page has begun to load. */
export interface Context {
  /** The origin that the spec's URLs are relative to. */
  base: string;
  typed: string[];
  /** Absent where the load itself is not to be checked. */
  landing?: Landing & { earlierChecks: StepInput[] };
  isSecret(field: Element): boolean;
  holdsSecret(text: string): boolean;
  /** Whether the element is Witness's own, such as the picker's overlay. */
  isForeign(element: Element): boolean;
}

/** A gesture, and what is known of it beyond the two snapshots. */
export interface Observation {
  gesture: Gesture;
  /** Absent until the page has first been read. */
  before: LiveSnapshot | undefined;
  /** Checks from outside the DOM, such as a download. */
  extras: Candidate[];
  /** Whether to flag it if nothing is seen to change. */
  expectsEffect: boolean;
  isPointerStill: boolean;
  /** Whether a canvas may have been drawn on because of the pointer's moves since. */
  isCanvasHovered: boolean;
  /** Whether the person has since scrolled other content in, which a replay does only after the checks. */
  isScrolledAway?: boolean;
}

export function newObservation(gesture: Gesture, before: LiveSnapshot | undefined): Observation {
  return { gesture, before, extras: [], expectsEffect: false, isPointerStill: true, isCanvasHovered: false };
}

const isOfRemoved = ({ step, subject }: Candidate): boolean =>
  subject?.isConnected === false && step.action !== 'expect_hidden';

/** Such as a code editor's minimap or ruler, which follows the fonts and the caret. */
const isDecorative = (canvas: Element | undefined): boolean =>
  canvas?.closest('[aria-hidden=true], [role=code], [role=textbox]') != null;

const MOST_ALTERNATIVES = 3;
/** Of many changes on a large page, the first and the last this many stand for the rest. */
const MOST_CHANGES_READ = 20;
const LONGEST_DRAWN_TEXT = 400;
const MOST_AROUND_TARGET = 60;

/** Turns a gesture's two snapshots into checks and warnings. */
export class CheckWriter {
  readonly attribution = new Attribution();
  readonly drawings = new CanvasActivity();
  readonly transient = new WeakSet<Element>();
  readonly context: Context;
  readonly #drawn = new Set<string>();

  constructor(context: Context) {
    this.context = context;
  }

  circumstances(): Circumstances {
    const { base, typed } = this.context;
    return {
      now: new Date(),
      locale: document.documentElement?.lang || navigator.language,
      host: base.replace(/^\w+:\/\//, ''),
      typed,
      drawn: this.#drawn,
    };
  }

  /** Looks for the page's latest random numbers in the text that has just changed. */
  noteRandomValues(randomValues: number[], after: LiveSnapshot): void {
    const changed =
      randomValues.length > 0 ? [...this.attribution.elementChanges].filter(([, { isContent }]) => isContent) : [];
    for (const [root] of changed.slice(-MOST_CHANGES_READ)) {
      const text = new SnapshotText(after).of(nodeOf(after, root)).slice(0, LONGEST_DRAWN_TEXT);
      for (const [word] of text.matchAll(WORD)) if (isMadeFromRandom(word, randomValues)) this.#drawn.add(word);
    }
  }

  selectors(snapshot: LiveSnapshot | undefined): SelectorWriter {
    const circumstances = this.circumstances();
    const unstable: Unstable = {
      className: (name) => this.attribution.stateClasses.has(name),
      text: (text, element) =>
        isVolatile(text, circumstances) ||
        this.context.holdsSecret(text) ||
        [element, ...element.children].some((each) => this.attribution.isSelfUpdating(each)),
    };
    // A snapshot knows only the shadow roots that are shown, so all that it can vouch for is that there are none.
    return new SelectorWriter(unstable, snapshot?.shadowRoots.length === 0 ? [] : undefined);
  }

  scene({ gesture, before = emptySnapshot(), isPointerStill }: Observation, after: LiveSnapshot): Scene {
    const { attribution, transient } = this;
    const { base, isSecret } = this.context;
    const setting = {
      base,
      isSecret,
      isPointerStill,
      circumstances: this.circumstances(),
      selectors: this.selectors(after),
    };
    return stage({ gesture, before: elementView(before), after: elementView(after), attribution, transient }, setting);
  }

  /** `hasLongTimer`: the gesture has set a timer that is yet to fire, as a toast does. */
  rule(
    observation: Observation,
    after: LiveSnapshot,
    hasLongTimer: boolean,
  ): { checks: Candidate[]; warnings: EffectWarning[] } {
    const scene = this.scene(observation, after);
    const { landing } = this.context;
    if (!observation.before) {
      const checks = landing ? choose([...landingChecks(scene, landing), ...keptChecks(landing.earlierChecks)]) : [];
      return { checks, warnings: [] };
    }
    const isUnsteadyDrawing = ({ step, subject }: Candidate): boolean =>
      step.action === 'expect_canvas' &&
      (observation.isCanvasHovered || this.drawings.isEndless(subject) || isDecorative(subject));
    const seen = candidatesOf(scene).filter((candidate) => !isUnsteadyDrawing(candidate) && !isOfRemoved(candidate));
    const effects = [...seen, ...observation.extras.filter(({ worth }) => worth > 0 || seen.length === 0)];
    // These hold on a page that does nothing, so alone they would hide that it does.
    const aftermath = effects.length > 0 ? aftermathChecks(scene, this.attribution) : [];
    const chosen = choose([...effects, ...aftermath]).map((check) => {
      if (
        !check.subject?.isConnected ||
        !('selector' in check.step) ||
        'wholeWords' in check.step ||
        'present' in check.step
      )
        return check;
      if (!/text|style|value|checked|visible/.test(check.step.action) || scene.after.isSampled) return check;
      const alternatives = scene.selectors.all(check.subject, MOST_ALTERNATIVES, check.step.action === 'expect_text');
      return { ...check, alternatives: alternatives.map(({ selector }) => selector) };
    });
    const isTicking = [...this.attribution.elementChanges.keys()].some(
      (element) => this.attribution.isSelfUpdating(element) && !this.transient.has(element),
    );
    const warnings = observation.expectsEffect && !isTicking ? effectWarnings(scene, chosen, this.attribution) : [];
    if (!hasLongTimer) return { checks: chosen, warnings };
    const { checks, toasts } = markToasts(scene, chosen);
    for (const toast of toasts) this.transient.add(toast);
    return { checks, warnings };
  }

  /** A large page's snapshot must not pass over what was touched or has changed. */
  scanOptions({ gesture }: Observation): ScanOptions {
    const changed = [...this.attribution.elementChanges.keys()].filter((element) => element.isConnected);
    const some =
      changed.length > MOST_CHANGES_READ * 2
        ? [...changed.slice(0, MOST_CHANGES_READ), ...changed.slice(-MOST_CHANGES_READ)]
        : changed;
    const around = gesture.target ? (gesture.target.parentElement ?? gesture.target).getElementsByTagName('*') : [];
    const wanted = [
      ...some,
      ...(around.length <= MOST_AROUND_TARGET ? around : []),
      ...(gesture.target ? [gesture.target] : []),
    ];
    const { isForeign: isIgnored, isSecret } = this.context;
    return { mustRead: new Set(wanted.flatMap((element) => ancestry(element))), isIgnored, isSecret };
  }
}
