// Follows what a page is doing during a replay: whether it is busy, what updates itself, and which attributes changed.
import { followSmoothScrolls } from './smooth-scrolls.ts';
import { type LoopFinder, watchRequests } from '../audits/request-loop.ts';
import { finiteAnimations } from '../activity/animations.ts';
import { intercept } from '../activity/intercept.ts';
import { trackRenders } from '../activity/renders.ts';
import { type Pending, trackActivity } from '../activity/track.ts';
import { FAST_LOOP_MS, SHORT_TIMER_MS } from '../activity/work.ts';
import { DECLARED } from '../dom/controls.ts';
import { isDevTool } from '../dom/dev-tools.ts';
import { isElement } from '../dom/tree.ts';
import { nextFrame, now } from './clock.ts';
import { followListeners } from './sources/listeners.ts';
import { type Clues, cluesTo } from './sources/clues.ts';
import { watchReplies } from './pending-replies.ts';

/** Two frames: time for a framework to go from one batch of changes to the next. */
const QUIET_MS = 30;
/** Changes that go on this long without a pause come from a stream. */
const LONGEST_BURST_MS = 1500;
/** A pause this long ends a burst. It is longer than QUIET_MS, or a stream's jitter would start it anew. */
const BURST_GAP_MS = 250;
/** A loop that a gesture began may be a countdown or a few retries. Where long timers count, it gets this long. */
const YOUNG_LOOP_MS = 2000;
/** A timer that the page's loading set, and that will load a script, is waited for up to this length. */
const LATEST_SCRIPT_MS = 4000;
const ATTRIBUTE_CHANGES_KEPT = 2000;
/** Their target is the element that a gesture was aimed at, or one inside it. */
const AIMED_EVENTS = /^(pointerdown|keydown|input)$/;
const INPUT_EVENTS = 'pointerdown pointerup pointermove click keydown keyup input change drop wheel'.split(' ');

/** One thing that keeps a page from being settled. */
export interface Busy {
  /** `progress` is a streamed reply that the page is settled beside: it only stretches the time of a step. */
  kind: 'request' | 'timer' | 'frame' | 'animation' | 'reply' | 'change' | 'stream' | 'progress';
  /** For people. A request's is its method and URL. */
  label: string;
  /** The same whenever this work comes round again. */
  signature: string;
  /** When it is known, in ms. */
  endsIn?: number;
  /** Begun after some input, not by the loading of the page. */
  afterInput?: boolean;
  /** A request for a script from the page's own origin. */
  isOwnScript?: boolean;
}

export interface AttributeChange {
  element: Element;
  name: string;
  before: string | null;
  after: string | null;
  /** By the page's clock. */
  at: number;
}

export interface PageState {
  /** Listens again, as `document.write` removes listeners and a frame's first document is replaced. */
  attach(): void;
  /** What is unfinished. Long timers count only when they are due within `horizon` ms. */
  busy(horizon: number): Busy[];
  /** Whether every change has been drawn, and nothing is under way that could move anything. */
  isStill(): Promise<boolean>;
  /** Also of hidden elements, which no snapshot has. They tell why nothing was seen to change. */
  attributeChanges(since: number): AttributeChange[];
  /** Whether a clock or a poll has been rewriting this element since before the given time. */
  isSelfUpdating(element: Element, since: number): boolean;
  /** When the document was last changed by a timer that was set before the given time, and when by anything else. */
  lastChanges(since: number): { byEarlierTimer: number; byOthers: number };
  /** In how many ms the clocks that have not ticked yet will have, which shows what they rewrite. */
  firstTicksIn(): number;
  findRequestLoop: LoopFinder;
  /** What led to the source of the last input's target. It is read at the input, since React forgets an element that goes. */
  lastInput(): Clues | undefined;
}

function describe({ kind, label, delay, dueIn, origin }: Pending): Busy {
  if (kind === 'request') return { kind, label, signature: label.replace(/[?#].*/, ''), afterInput: origin > 0 };
  const words = kind === 'frame' ? 'an animation frame' : `a timer of ${Math.round(delay)} ms`;
  return { kind, label: words, signature: `${kind} ${label}`, endsIn: dueIn };
}

function describeAnimation(animation: Animation): Busy {
  const { animationName, transitionProperty } = animation as Partial<CSSAnimation & CSSTransition>;
  const label = transitionProperty ? `a transition of ${transitionProperty}` : `the animation ${animationName ?? ''}`;
  return { kind: 'animation', label: label.trim(), signature: label };
}

export function trackPageState(): PageState {
  const activity = trackActivity();
  const isRendering = trackRenders(now, activity.isInLoop);
  const awaitedReplies = watchReplies(activity);
  const shadowRoots = new Set<WeakRef<ShadowRoot>>();
  const selfUpdatingSince = new WeakMap<Node, number>();
  const suspectedAt = new WeakMap<Node, number>();
  const attributeChanges: AttributeChange[] = [];
  /** By the number of the input that led to a timer: when that timer last changed the document. */
  const timerChanges = new Map<number, number>();
  const inputTimes = [-Infinity];
  let otherChangeAt = -Infinity;
  let changedAt = -Infinity;
  let burstFrom = 0;
  let scrolledAt = -Infinity;
  let isScrolling = false;
  /** The frame that will draw the latest changes. */
  let drawing: Promise<unknown> | undefined;
  let lastInput: Clues | undefined;
  let observed: Document | undefined;

  function noteChanges(records: MutationRecord[]): void {
    const at = now();
    const isFromLoop = activity.isInLoop();
    const { loop, via, origin } = activity.cause();
    const mayBeFromLoop = loop !== undefined;
    if (!mayBeFromLoop && via.endsWith('timer')) timerChanges.set(origin, at);
    else if (!isFromLoop) otherChangeAt = at;
    for (const { target, attributeName, oldValue } of records) {
      const element = isElement(target) ? target : target.parentElement;
      if (!element) continue;
      const isAgain =
        mayBeFromLoop && at - (suspectedAt.get(element) ?? -Infinity) < BURST_GAP_MS && suspectedAt.get(element) !== at;
      if ((isFromLoop || isAgain) && !selfUpdatingSince.has(element)) selfUpdatingSince.set(element, at);
      if (mayBeFromLoop) suspectedAt.set(element, at);
      if (!attributeName || selfUpdatingSince.get(element)! < at) continue;
      const after = element.getAttribute(attributeName);
      if (after !== oldValue) attributeChanges.push({ element, name: attributeName, before: oldValue, after, at });
    }
    attributeChanges.splice(0, attributeChanges.length - ATTRIBUTE_CHANGES_KEPT);
    if (!isFromLoop) noteChange();
  }

  function noteChange(): void {
    const at = now();
    if (at - changedAt > BURST_GAP_MS) burstFrom = at;
    changedAt = at;
    drawing ??= nextFrame().then(() => (drawing = undefined));
  }

  function noteScroll({ type }: { type: string }): void {
    scrolledAt = now();
    isScrolling = type === 'scroll';
    noteChange();
  }

  const observer = new MutationObserver(noteChanges);
  const observe = (root: Node): void =>
    observer.observe(root, { subtree: true, childList: true, characterData: true, attributeOldValue: true });
  function noteInput(event: Event): void {
    activity.mark(inputTimes.push(now()) - 1);
    const [target] = event.isTrusted && AIMED_EVENTS.test(event.type) ? event.composedPath() : [];
    if (isElement(target)) lastInput = cluesTo(target.closest(DECLARED) ?? target);
  }

  function attach(): void {
    for (const type of INPUT_EVENTS) addEventListener(type, noteInput, { capture: true, passive: true });
    // A smooth scroll is neither a mutation nor an animation.
    for (const type of ['scroll', 'scrollend']) addEventListener(type, noteScroll, { capture: true, passive: true });
    if (observed !== document) observe((observed = document));
  }

  function liveShadowRoots(): ShadowRoot[] {
    for (const root of shadowRoots) if (!root.deref()) shadowRoots.delete(root);
    return [...shadowRoots].flatMap((root) => root.deref() ?? []).filter((root) => root.isConnected);
  }

  function busy(horizon: number): Busy[] {
    attach();
    const work = activity
      .pending()
      .filter(({ recurring, origin, loopAge }) => !recurring || (horizon > 0 && origin > 0 && loopAge < YOUNG_LOOP_MS))
      .filter(
        ({ delay, dueIn, loadsScript, origin }) =>
          delay <= (loadsScript && origin === 0 ? LATEST_SCRIPT_MS : SHORT_TIMER_MS) || dueIn <= horizon,
      )
      .map(describe);
    work.push(...finiteAnimations(liveShadowRoots()).map(describeAnimation));
    if (isRendering()) work.push({ kind: 'frame', label: 'a render', signature: 'render' });
    work.push(...awaitedReplies().map((label): Busy => ({ kind: 'reply', label, signature: label })));
    for (const { label, state } of activity.streams())
      work.push({ kind: state === 'awaited' ? 'stream' : 'progress', label, signature: label });
    // On a busy machine the frames of one smooth scroll are further apart than QUIET_MS.
    const endsIn = Math.max(changedAt + QUIET_MS, isScrolling ? scrolledAt + BURST_GAP_MS : 0) - now();
    if (endsIn > 0 && changedAt - burstFrom < LONGEST_BURST_MS) {
      work.push({ kind: 'change', label: 'changes to the page', signature: 'change', endsIn });
    }
    return work;
  }

  async function isStill(): Promise<boolean> {
    await drawing;
    const isLooping = activity.pending().some(({ kind, delay }) => kind !== 'request' && delay <= FAST_LOOP_MS);
    const isWorking = busy(-Infinity).some(({ kind }) => kind !== 'change' && kind !== 'progress');
    return !drawing && !isLooping && !isWorking && now() - scrolledAt > BURST_GAP_MS;
  }

  intercept(Element.prototype, 'attachShadow', (proceed, args) => {
    const root = proceed(...args) as ShadowRoot;
    if (isDevTool(root.host)) {
      // It would take clicks and show in pictures. Later, since an element's constructor may set no attribute.
      queueMicrotask(() => (root.host as HTMLElement).style.setProperty('display', 'none', 'important'));
      return root;
    }
    shadowRoots.add(new WeakRef(root));
    observe(root);
    return root;
  });
  attach();
  followListeners(noteInput);
  followSmoothScrolls(() => noteScroll({ type: 'scroll' }));

  return {
    attach,
    busy,
    isStill,
    findRequestLoop: watchRequests(),
    lastInput: () => lastInput,
    firstTicksIn: () =>
      Math.max(
        0,
        ...activity
          .pending()
          .flatMap(({ recurring, delay, loopAge, dueIn }) =>
            recurring && delay <= YOUNG_LOOP_MS && loopAge <= delay ? dueIn : [],
          ),
      ),
    lastChanges(since) {
      const latest = (isEarlier: boolean): number =>
        Math.max(
          0,
          ...[...timerChanges].flatMap(([input, at]) => (inputTimes[input]! < since === isEarlier ? at : [])),
        );
      return { byEarlierTimer: latest(true), byOthers: Math.max(latest(false), otherChangeAt) };
    },
    attributeChanges: (since) => attributeChanges.filter(({ at }) => at >= since),
    isSelfUpdating: (element, since) => (selfUpdatingSince.get(element) ?? Infinity) < since,
  };
}
