// Turns what the watcher knows of a gesture into evidence: plain data, from which its checks are chosen.
import type { Cause, Evidence } from '@witness/shared-schema/claims';
import type { NodeId } from '@witness/shared-schema/evidence';
import { type Attribution, isLayout } from '../attribution/attribution.ts';
import type { Gesture } from '../attribution/gesture.ts';
import { isShown } from '../dom/visibility.ts';
import { locateGone } from '../selectors/locate.ts';
import type { SelectorWriter } from '../selectors/selector-writer.ts';
import { idOf, type LiveSnapshot, nodeOf, plainSnapshot } from '../snapshot/live-snapshot.ts';

/** A gesture, while its elements are still in their page. */
export interface Watched {
  gesture: Gesture;
  before: LiveSnapshot | undefined;
  after: LiveSnapshot;
  attribution: Attribution;
  /** What is known to come and go apart from this gesture: toasts, and what a hover opened. */
  transient: WeakSet<Element>;
  /** Whether the pointer is still where a replay's will be. */
  isPointerStill: boolean;
  selectors: SelectorWriter;
  isSteadyDrawing(canvas: Element): boolean;
}

const MOST_LOOKED_AT = 200;
const SPINNER_NAMES = /spin|load(ing|er)|skeleton|busy|pending/i;
const SPINNER_WORDS = /^\s*(loading|please wait).{0,30}$|^\s*(\p{L}+ing\b[\p{L} ]{0,30}|\p{L}{3,30})(\.\.\.|…)\s*$/iu;
/** The button that breaks off a streamed reply is there only while the reply is coming. */
const STOP_WORDS = /^\s*(stop|abort)\b/i;

function isSpinner(element: Element): boolean {
  if (element.matches('script, style, link, select, option, [role=option], [role=menuitem]')) return false;
  if (element.matches('[role=progressbar], progress') || SPINNER_WORDS.test(element.textContent)) return true;
  if (element.matches('button') && STOP_WORDS.test(element.ariaLabel ?? element.textContent)) return true;
  if (SPINNER_NAMES.test(`${element.id} ${element.getAttribute('class')}`)) return true;
  return getComputedStyle(element).animationIterationCount === 'infinite';
}

/** What came and went between the two snapshots, only for the wait. */
function signsOfWaiting({ before, after, attribution, selectors }: Watched): Pick<Evidence, 'spinner' | 'reenabled'> {
  const touched = [...attribution.elementChanges]
    .slice(-MOST_LOOKED_AT)
    .flatMap(([element, { isOwn, at }]) => (before && isOwn && at >= before.takenAt ? element : []));
  const spinner = touched
    .filter((element) => !nodeOf(before, element) && !nodeOf(after, element) && !isShown(element))
    .flatMap((element) => [element, ...[...element.children].slice(0, 3)])
    .find(isSpinner);
  const isEnabled = (element: Element): boolean =>
    [before, after].every((snapshot) => nodeOf(snapshot, element) && !nodeOf(snapshot, element)!.states.disabled);
  const button =
    attribution.changedAttributes.has('disabled') &&
    touched.find((element) => element.matches('button, [type=submit]') && isEnabled(element));
  return {
    spinner: spinner && locateGone(spinner, isShown, selectors)?.selector,
    reenabled: button ? idOf(button) : undefined,
  };
}

type Setting = Pick<Evidence, 'landing' | 'base' | 'typed' | 'drawn' | 'hasRequested' | 'hasLongTimer'>;

export function gatherEvidence(watched: Watched, setting: Setting): Evidence {
  const { gesture, before, after, attribution, transient } = watched;
  const elements = [...new Map([...(before?.elements ?? []), ...after.elements])];
  const idsWhere = (test: (element: Element) => boolean): NodeId[] =>
    elements.flatMap(([id, element]) => (test(element) ? id : []));
  const causes: Record<NodeId, Cause> = {};
  for (const [id, element] of elements) {
    const change = attribution.elementChanges.get(element);
    // Whatever a page shows as it loads is the doing of the gesture that loaded it, except a tooltip that it redraws.
    const isLoaded = change?.isOwn && (change.trigger?.kind !== 'hover' || isLayout(element));
    if (!change || (before ? change.at < before.takenAt : isLoaded)) continue;
    causes[id] = {
      byGesture: change.isOwn && before !== undefined,
      trigger: change.trigger?.kind,
      isContent: change.isContent,
    };
  }
  const { kind, selector, key, isDrag, target, focused } = gesture;
  return {
    ...setting,
    gesture: {
      kind,
      selector,
      key,
      isDrag,
      target: target && idOf(target),
      focused: focused ? idOf(focused) : undefined,
    },
    before: before && plainSnapshot(before),
    after: plainSnapshot(after),
    isInFrame: window !== window.top,
    causes,
    removed: idsWhere((element) => !element.isConnected),
    selfUpdating: idsWhere((element) => attribution.isSelfUpdating(element)),
    passing: idsWhere((element) => transient.has(element)),
    hoverTimed: idsWhere((element) => attribution.hoverTimed.has(element)),
    ...signsOfWaiting(watched),
    answers: {},
  };
}
