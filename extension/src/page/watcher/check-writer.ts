// Gathers a gesture's evidence, has its checks chosen, and links them to the page's elements again.
import { type Candidate, chooseChecks, type Evidence, type Landing } from '@witness/shared-schema/claims';
import { gatherEvidence, type Watched } from '../evidence/gather.ts';
import { liveQuestions } from '../evidence/questions.ts';
import { type EffectWarning, effectWarnings } from '../evidence/warnings.ts';
import type { ScanOptions } from '../snapshot/scan.ts';
import type { Unstable } from '../selectors/queries.ts';
import { ancestry } from '../dom/tree.ts';
import { Attribution } from '../attribution/attribution.ts';
import { isMadeFromRandom } from '../attribution/random-values.ts';
import { CanvasActivity } from '../attribution/canvas-activity.ts';
import type { Gesture } from '../attribution/gesture.ts';
import { SelectorWriter } from '../selectors/selector-writer.ts';
import { type LiveSnapshot, nodeOf } from '../snapshot/live-snapshot.ts';
import { type Circumstances, isVolatile, SnapshotText, WORD } from '@witness/shared-schema/evidence';

/** What the recording knows that the page doesn't. It may be filled in after the page has begun to load. */
export interface Context {
  /** The origin that the spec's URLs are relative to. */
  base: string;
  typed: string[];
  /** Absent where the load itself is not to be checked. */
  landing?: Landing;
  isSecret(field: Element): boolean;
  holdsSecret(text: string): boolean;
  /** Whether the element is Witness's own, such as the picker's overlay. */
  isForeign(element: Element): boolean;
  /** Hears of each gesture's evidence, with the page's answers in it. */
  onEvidence?(evidence: Evidence): void;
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
  /** Whether a server's answer caused any of its effects. */
  hasRequested?: boolean;
}

/** A check that was chosen. */
export interface LiveCheck extends Pick<Candidate, 'step' | 'before'> {
  /** The element whose change would make it untrue. */
  subject?: Element;
  /** Other verified selectors for the step's element. */
  alternatives?: string[];
}

export function newObservation(gesture: Gesture, before: LiveSnapshot | undefined): Observation {
  return { gesture, before, extras: [], expectsEffect: false, isPointerStill: true, isCanvasHovered: false };
}

const isOfRemoved = ({ step, subject }: LiveCheck): boolean =>
  subject?.isConnected === false && step.action !== 'expect_hidden';

/** Such as a code editor's minimap or ruler, which follows the fonts and the caret. */
const isDecorative = (canvas: Element): boolean =>
  canvas.closest('[aria-hidden=true], [role=code], [role=textbox]') != null;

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

  #watched({ gesture, before, isPointerStill, isCanvasHovered }: Observation, after: LiveSnapshot): Watched {
    const { attribution, transient, drawings } = this;
    const isSteadyDrawing = (canvas: Element): boolean =>
      !isCanvasHovered && !drawings.isEndless(canvas) && !isDecorative(canvas);
    return {
      gesture,
      before,
      after,
      attribution,
      transient,
      isPointerStill,
      selectors: this.selectors(after),
      isSteadyDrawing,
    };
  }

  /** `hasLongTimer`: the gesture has set a timer that is yet to fire, as a toast does. */
  evidence(observation: Observation, after: LiveSnapshot, hasLongTimer = false): Evidence {
    const { base, typed, landing } = this.context;
    const { before, hasRequested = false } = observation;
    const setting = {
      base,
      typed,
      landing: before ? undefined : landing,
      drawn: [...this.#drawn],
      hasRequested,
      hasLongTimer,
    };
    return gatherEvidence(this.#watched(observation, after), setting);
  }

  write(
    observation: Observation,
    after: LiveSnapshot,
    hasLongTimer: boolean,
  ): { checks: LiveCheck[]; warnings: EffectWarning[] } {
    const watched = this.#watched(observation, after);
    const evidence = this.evidence(observation, after, hasLongTimer);
    const chosen = chooseChecks(evidence, liveQuestions(watched), observation.extras);
    this.context.onEvidence?.(evidence);
    for (const { id } of chosen.toasts) this.transient.add(after.elements.get(id)!);
    const checks = chosen.checks.map(({ step, before, subject: node }): LiveCheck => {
      const subject = node && (after.elements.get(node.id) ?? observation.before?.elements.get(node.id));
      const isOnSubject =
        /^expect_(style|value|checked|visible)$/.test(step.action) || (step.action === 'expect_text' && step.exact);
      const others =
        subject?.isConnected && isOnSubject && !after.isSampled
          ? watched.selectors.all(subject, MOST_ALTERNATIVES, step.action === 'expect_text')
          : undefined;
      return { step, before, subject, alternatives: others?.map(({ selector }) => selector) };
    });
    const kept = checks.filter((check) => !isOfRemoved(check));
    const isTicking = [...this.attribution.elementChanges.keys()].some(
      (element) => this.attribution.isSelfUpdating(element) && !this.transient.has(element),
    );
    const isFlagged = observation.before && observation.expectsEffect && !isTicking;
    return {
      checks: kept,
      warnings: isFlagged
        ? effectWarnings(
            watched,
            kept.map(({ step }) => step),
          )
        : [],
    };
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
