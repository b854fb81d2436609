// Breaks one CSS rule, listener, text or list of a page for `strength`, and takes the snapshots that show what that changed.
import type { NodeId, Snapshot } from '@witness/shared-schema/evidence';
import { intercept } from '../../activity/intercept.ts';
import { type LiveSnapshot, plainSnapshot } from '../../snapshot/live-snapshot.ts';
import { scanAtOnce } from '../../snapshot/scan.ts';
import { markAnimated, markHoverAndFocusStyles } from '../../snapshot/unstable-styles.ts';
import type { PageState } from '../page-state.ts';
import { ancestry, shadowRootsIn } from '../../dom/tree.ts';
import type { StyleRoot } from '../../dom/rules/sheets.ts';
import { gateListeners, type Listener } from '../mutants/listeners.ts';
import { itemHider } from '../mutants/items.ts';
import { pathFinder } from '../mutants/paths.ts';
import { type AppliedRule, readSample, ruleRemover, RuleSurvey, type Sample } from '../mutants/rules.ts';
import { type ChangedText, textFreezer, TextSurvey } from '../mutants/texts.ts';

/** What to break in this run, if anything. */
export interface MutationPlan {
  surveys?: boolean;
  rules?: string[];
  /** The path of a list's item. */
  item?: string;
  listener?: string;
  text?: Pick<ChangedText, 'path' | 'from'>;
}

/** Sent at once through the console, as the page may be left before anyone can ask. */
export type MutatorEvent = { applied: true } | { listener: Listener; hasActed: boolean };

export interface CheckpointRequest {
  typed: string[];
  /** The gesture was a hover or a Tab, so the styles that come with the pointer or the focus are its effect. */
  countsHover: boolean;
  samples: Sample[];
  /** In a survey: the rules that applied before the first gesture. */
  knownRules?: string[];
}

export interface FrameCheckpoint {
  snapshot: Snapshot;
  /** Each node's place in the markup, by which another run finds the same element. */
  paths: Record<NodeId, string>;
  samples: (Sample | null)[];
  survey?: { rules: AppliedRule[]; texts: ChangedText[]; unreadableSheets: string[] };
}

interface Mutator {
  /** A gesture is about to be made. A listener or a text is broken only while armed. */
  begin(isArmed: boolean): void;
  /** Breaks the page as it stands, until `undo`. Says whether there was anything to break. */
  breakNow(plan: MutationPlan): boolean;
  undo(): void;
  /** A FrameCheckpoint as JSON, which crosses to the runner many times faster than an object. */
  takeCheckpoint(request: CheckpointRequest): string;
}

/** A change this soon after a listener ran is put down to it. */
const ACTS_WITHIN_MS = 100;
const MOST_TOUCHED = 300;
const CHANGES = { subtree: true, childList: true, characterData: true, attributes: true };

function unreadableSheets(): string[] {
  return [...document.styleSheets].flatMap((sheet) => {
    try {
      return sheet.cssRules && [];
    } catch {
      return sheet.href ?? [];
    }
  });
}

/** Events are logged after `prefix`. */
export function install(_state: PageState, { prefix, ...plan }: MutationPlan & { prefix: string }): Mutator {
  const { debug } = console;
  const now = performance.now.bind(performance);
  const told = new Set<string>();
  const tell = (event: MutatorEvent): void => {
    const message = prefix + JSON.stringify(event);
    if (!told.has(message)) debug(message);
    told.add(message);
  };
  const roots = new Set<StyleRoot>([document]);
  const touched = new Set<Node>();
  const undos: (() => void)[] = [];
  const breakerOf = ({ rules, text, item }: MutationPlan): ((isArmed: boolean) => boolean) => {
    const removeRules = rules && ruleRemover(rules, undos);
    const breakElement = text ? textFreezer(text, undos) : item && itemHider(item, undos);
    return (armed) => Boolean(removeRules?.(roots) || (armed && breakElement && breakElement()));
  };
  const breakAsPlanned = breakerOf(plan);
  let isArmed = false;
  let last: { listener: Listener; at: number } | undefined;

  const enforce = (): void => {
    if (breakAsPlanned(isArmed)) tell({ applied: true });
  };
  const noteAct = (): void => {
    if (last && now() - last.at < ACTS_WITHIN_MS) tell({ listener: last.listener, hasActed: true });
    last = undefined;
  };
  const observer = new MutationObserver((records) => {
    for (const { target } of records) if (touched.size < MOST_TOUCHED) touched.add(target);
    noteAct();
    enforce();
  });
  const follow = (root: StyleRoot): void => {
    roots.add(root);
    observer.observe(root, CHANGES);
  };
  follow(document);
  intercept(Element.prototype, 'attachShadow', (proceed, args) => {
    const root = proceed(...args) as ShadowRoot;
    follow(root);
    return root;
  });
  document.addEventListener('load', enforce, true);

  if (plan.listener !== undefined || plan.surveys) {
    gateListeners((listener) => {
      if (!isArmed || (!plan.surveys && listener.key !== plan.listener)) return true;
      if (plan.surveys) last = { listener, at: now() };
      tell(plan.surveys ? { listener, hasActed: false } : { applied: true });
      return plan.surveys === true;
    });
  }
  if (plan.surveys) {
    const noting = (proceed: (...args: unknown[]) => unknown, args: unknown[]): unknown => (
      noteAct(),
      proceed(...args)
    );
    for (const name of ['setTimeout', 'requestAnimationFrame', 'fetch', 'open', 'alert', 'confirm', 'prompt'] as const)
      intercept(window, name, noting);
    intercept(XMLHttpRequest.prototype, 'send', noting);
  }

  function snapshotNow(countsHover: boolean): LiveSnapshot {
    const changed = [...touched].map((node) => (node instanceof Element ? node : node.parentElement));
    const snapshot = scanAtOnce({ mustRead: new Set(changed.flatMap((element) => ancestry(element))) });
    markAnimated(snapshot);
    if (!countsHover) markHoverAndFocusStyles(snapshot);
    return snapshot;
  }

  const [rules, texts] = [new RuleSurvey(), new TextSurvey()];
  return {
    begin(armed) {
      shadowRootsIn(document).forEach(follow);
      told.clear();
      touched.clear();
      isArmed = armed;
      enforce();
    },
    breakNow: (given) => breakerOf(given)(true),
    undo() {
      for (const undo of undos.splice(0).toReversed()) undo();
    },
    takeCheckpoint(request) {
      enforce();

      const { knownRules, countsHover, typed } = request;
      const [snapshot, pathOf] = [snapshotNow(countsHover), pathFinder()];
      const checkpoint: FrameCheckpoint = {
        snapshot: plainSnapshot(snapshot),
        paths: Object.fromEntries([...snapshot.elements].map(([id, element]) => [id, pathOf(element)])),
        samples: request.samples.map((sample) => readSample(sample) ?? null),
      };
      if (plan.surveys) {
        checkpoint.survey = {
          rules: rules.take(snapshot, pathOf, knownRules && new Set(knownRules), countsHover),
          texts: texts.take(snapshot, pathOf, typed),
          unreadableSheets: unreadableSheets(),
        };
      }
      return JSON.stringify(checkpoint);
    },
  };
}
