import type { StepInput } from '@witness/shared-schema';
import type { Distrust } from '../selectors/queries.ts';
import { lineage } from '../dom/tree.ts';
import { aftermathChecks } from '../checks/aftermath.ts';
import { Attribution } from '../attribution/attribution.ts';
import { isDrawn } from '../attribution/random-values.ts';
import { choose } from '../checks/choose.ts';
import { candidatesOf, effectWarnings, markToasts } from '../checks/derive.ts';
import { Drawings } from '../attribution/canvas-activity.ts';
import { keptChecks } from '../checks/kept.ts';
import { type Landing, landingChecks } from '../checks/landing.ts';
import type { EffectWarning } from './pending-checks.ts';
import { type Candidate, type Deed, Namer, type Scene } from '../checks/scene.ts';
import { emptySnapshot, type ScanOptions, type Snapshot } from '../snapshot/scan.ts';
import { stage } from '../checks/stage.ts';
import { Texts } from '../checks/texts.ts';
import { type Circumstances, isVolatile, WORD } from '../checks/volatile.ts';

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
export interface Case {
  deed: Deed;
  /** Absent until the page has first been read. */
  before: Snapshot | undefined;
  /** Checks from outside the DOM, such as a download. */
  extras: Candidate[];
  /** Whether to flag it if nothing is seen to change. */
  expectsEffect: boolean;
  isPointerStill: boolean;
  /** Whether a canvas may have been drawn on because of the pointer's moves since. */
  isCanvasStirred: boolean;
  /** Whether the person has since scrolled other content in, which a replay does only after the checks. */
  isScrolledAway?: boolean;
}

export function openCase(deed: Deed, before: Snapshot | undefined): Case {
  return { deed, before, extras: [], expectsEffect: false, isPointerStill: true, isCanvasStirred: false };
}

const isOfRemoved = ({ step, subject }: Candidate): boolean =>
  subject?.isConnected === false && step.action !== 'expect_hidden';

const MOST_ALTERNATIVES = 3;
/** Of many changes on a large page, the first and the last this many stand for the rest. */
const MOST_CHANGES_READ = 20;
const LONGEST_DRAWN_TEXT = 400;
const MOST_AROUND_TARGET = 60;

/** Turns a gesture's two snapshots into checks and warnings. */
export class Judge {
  readonly attribution = new Attribution();
  readonly drawings = new Drawings();
  readonly passing = new WeakSet<Element>();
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
  noteDraws(draws: number[], after: Snapshot): void {
    const changed = draws.length > 0 ? [...this.attribution.touches].filter(([, { isContent }]) => isContent) : [];
    for (const [root] of changed.slice(-MOST_CHANGES_READ)) {
      const text = after.looks.has(root) ? new Texts(after).of(root).slice(0, LONGEST_DRAWN_TEXT) : '';
      for (const [word] of text.matchAll(WORD)) if (isDrawn(word, draws)) this.#drawn.add(word);
    }
  }

  namer(snapshot: Snapshot | undefined): Namer {
    const circumstances = this.circumstances();
    const distrust: Distrust = {
      className: (name) => this.attribution.passingClasses.has(name),
      text: (text, element) =>
        isVolatile(text, circumstances) ||
        this.context.holdsSecret(text) ||
        [element, ...element.children].some((each) => this.attribution.isRestless(each)),
    };
    // A snapshot knows only the shadow roots that are shown, so all that it can vouch for is that there are none.
    return new Namer(distrust, snapshot?.shadowRoots.length === 0 ? [] : undefined);
  }

  scene({ deed, before = emptySnapshot(), isPointerStill }: Case, after: Snapshot): Scene {
    const { attribution, passing } = this;
    const { base, isSecret } = this.context;
    const setting = { base, isSecret, isPointerStill, circumstances: this.circumstances(), namer: this.namer(after) };
    return stage({ deed, before, after, attribution, passing }, setting);
  }

  /** `hasLongTimer`: the gesture has set a timer that is yet to fire, as a toast does. */
  rule(theCase: Case, after: Snapshot, hasLongTimer: boolean): { checks: Candidate[]; warnings: EffectWarning[] } {
    const scene = this.scene(theCase, after);
    const { landing } = this.context;
    if (!theCase.before) {
      const checks = landing ? choose([...landingChecks(scene, landing), ...keptChecks(landing.earlierChecks)]) : [];
      return { checks, warnings: [] };
    }
    const isUnsteadyDrawing = ({ step, subject }: Candidate): boolean =>
      step.action === 'expect_canvas' && (theCase.isCanvasStirred || this.drawings.isEndless(subject));
    const seen = candidatesOf(scene).filter((candidate) => !isUnsteadyDrawing(candidate) && !isOfRemoved(candidate));
    const effects = [...seen, ...theCase.extras.filter(({ worth }) => worth > 0 || seen.length === 0)];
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
      const alternatives = scene.namer.all(check.subject, MOST_ALTERNATIVES, check.step.action === 'expect_text');
      return { ...check, alternatives: alternatives.map(({ selector }) => selector) };
    });
    const isTicking = [...this.attribution.touches.keys()].some(
      (element) => this.attribution.isRestless(element) && !this.passing.has(element),
    );
    const warnings = theCase.expectsEffect && !isTicking ? effectWarnings(scene, chosen, this.attribution) : [];
    if (!hasLongTimer) return { checks: chosen, warnings };
    const { checks, toasts } = markToasts(scene, chosen);
    for (const toast of toasts) this.passing.add(toast);
    return { checks, warnings };
  }

  /** A large page's snapshot must not pass over what was touched or has changed. */
  scanOptions({ deed }: Case): ScanOptions {
    const changed = [...this.attribution.touches.keys()].filter((element) => element.isConnected);
    const some =
      changed.length > MOST_CHANGES_READ * 2
        ? [...changed.slice(0, MOST_CHANGES_READ), ...changed.slice(-MOST_CHANGES_READ)]
        : changed;
    const around = deed.target ? (deed.target.parentElement ?? deed.target).getElementsByTagName('*') : [];
    const wanted = [
      ...some,
      ...(around.length <= MOST_AROUND_TARGET ? around : []),
      ...(deed.target ? [deed.target] : []),
    ];
    return { mustRead: new Set(wanted.flatMap((element) => lineage(element))), isForeign: this.context.isForeign };
  }
}
