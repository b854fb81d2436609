// All that is known of one gesture, as plain data. Its checks are chosen from this alone.
import type { StepInput } from '../actions/table.ts';
import type { NodeId, Pseudo, Snapshot, Styles } from '../evidence/index.ts';

export type GestureKind = 'pointer' | 'hover' | 'key' | 'tab' | 'typing' | 'scroll' | 'load' | 'elsewhere';

/** Why an element changed. */
export interface Cause {
  /** The gesture changed it, or a timer or request that the gesture started. */
  byGesture: boolean;
  /** A hover or a scroll did, perhaps as well. */
  trigger?: 'hover' | 'scroll';
  /** Its text or children changed, not only its attributes. */
  isContent: boolean;
}

/** What a page tells the next one as it is left. */
export interface Departure {
  /** Digests of its address, of the path in that, and of its texts. */
  url: string;
  path: string;
  texts: string[];
  /** The gesture was on an item of a list, so the next page is probably that item's. */
  isFromList: boolean;
  /** The gesture was on a button or a key, not on a link, so the next page is an answer. */
  isSubmit: boolean;
}

export interface Landing {
  /** Opened by its address: no gesture had an effect. */
  isFirstPage: boolean;
  /** Absent unless a gesture in the page before led here. */
  from?: Departure;
  /** Brought back as it was left, by the back-forward cache. A replay loads it anew, without that state. */
  isRestored?: boolean;
  /** After a reload: the checks since the page was opened. */
  earlierChecks: StepInput[];
  /** After a reload by the person: digests of the words that the page showed before it. */
  beforeReload?: string[];
}

export interface Evidence {
  gesture: {
    kind: GestureKind;
    target?: NodeId;
    /** The target's selector from before the gesture. */
    selector?: string;
    key?: string;
    isDrag?: boolean;
    /** Where the page's script put the focus in answer. */
    focused?: NodeId;
  };
  /** Absent where the gesture loaded this document. */
  before?: Snapshot;
  after: Snapshot;
  landing?: Landing;
  isInFrame: boolean;
  /** The origin that the spec's URLs are relative to. */
  base: string;
  /** What the person has typed or picked so far, in order. No secret is among them. */
  typed: string[];
  /** Words that the page made from random numbers. */
  drawn: string[];
  /** Whether a server's answer caused any of the changes. */
  hasRequested: boolean;
  /** Whether the gesture set a timer that is yet to fire, as a toast's. */
  hasLongTimer: boolean;
  causes: Record<NodeId, Cause>;
  /** Nodes of the earlier snapshot that have left the document, as opposed to being hidden. */
  removed: NodeId[];
  /** Clocks, carousels and the like. */
  selfUpdating: NodeId[];
  /** What comes and goes apart from this gesture: earlier toasts, and what a hover opened. */
  passing: NodeId[];
  /** What a hover has changed after a delay, which a replay may or may not have waited for. */
  hoverTimed: NodeId[];
  /** The selector of a spinner that came and went between the snapshots. */
  spinner?: string;
  /** A button that was disabled meanwhile. */
  reenabled?: NodeId;
  /** What the live page has answered, by question. */
  answers: Record<string, unknown>;
}

/** A step's way to its element. */
export interface Target {
  selector: string;
  fallbacks?: string[];
  element?: string;
}

/**
 * How well a selector bears a harmless edit. `named`: by an id, a test id, a label or a row's words. `stable`: by a
 * class or a role. `weak`: it only happens to match nothing else. `position`: by its place among others.
 */
export type Sturdiness = 'named' | 'stable' | 'weak' | 'position';

/** What only the live page can tell. Each answer is slow to work out, so it is asked for only when a claim needs it. */
export interface PageQuestions {
  /** With `withoutText`, the selector does not rest on the node's own words. */
  target(node: NodeId, withoutText: boolean): { target: Target; sturdiness: Sturdiness };
  /** A quick estimate of how hard the node is to name, from 0 to 1. */
  namingCost(node: NodeId): number;
  /** For a node that was hidden or removed: a selector that now matches nothing visible. */
  goneSelector(node: NodeId): string | undefined;
  /** The visible matches. */
  finds(selector: string): NodeId[];
  /** Of these styles, those that will be the same in a replay, each with its design token or else ''. */
  steadyStyles(node: NodeId, pseudo: Pseudo | undefined, styles: Styles, isNew: boolean): Styles;
  /** Likewise for layout properties, each with its value. */
  steadyLayout(node: NodeId, layout: Styles): Styles;
  inlineStyles(node: NodeId): Styles;
  style(node: NodeId, prop: string, pseudo?: string): string;
  showsFocus(node: NodeId): boolean;
  /** Whether a canvas will show the same in a replay. */
  isSteadyDrawing(node: NodeId): boolean;
  /** Whether a child that only a hover shows has words, which a replay's pointer may bring into the text. */
  hasHoverText(node: NodeId): boolean;
  /** The node of which a check is true, if it is. */
  holding(step: StepInput): NodeId | undefined;
}

/** Answers from the evidence. What is not there yet is asked of the live page, and kept in the evidence. */
export function questionsOf({ answers }: Evidence, live?: PageQuestions): PageQuestions {
  const ask = (name: keyof PageQuestions, ...args: unknown[]): unknown => {
    const key = `${name} ${JSON.stringify(
      args.map((arg) =>
        arg && typeof arg === 'object'
          ? Object.entries(arg)
              .map((entry) => JSON.stringify(entry))
              .toSorted()
          : arg,
      ),
    )}`;
    if (!(key in answers)) {
      if (!live) throw new Error(`The evidence has no answer to ${key}. Gather it again.`);
      answers[key] = (live[name] as (...args: unknown[]) => unknown)(...args) ?? null;
    }
    return answers[key] ?? undefined;
  };
  return new Proxy({}, { get: (_target, name: keyof PageQuestions) => ask.bind(null, name) }) as PageQuestions;
}
