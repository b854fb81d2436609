import { resolveSelector } from '../selectors/resolve.ts';
import { isShown } from '../dom/visibility.ts';
import { isClassStyled } from '../dom/rules/sheets.ts';
import type { Attribution } from '../attribution/attribution.ts';
import { layoutChecks } from './layout-checks.ts';
import { countChecks } from './lists.ts';
import { placeChecks } from './place-checks.ts';
import type { Candidate, EffectWarning, Scene } from './scene.ts';
import { ancestryIn } from './element-view.ts';
import { addressChecks, backdropCheck, focusCheck, scrolledCheck, stateChecks, visibleChecks } from './state-checks.ts';
import { styleChecks } from './style-checks.ts';
import { textChecks } from './text-checks.ts';

/** What was clicked came and went between two looks at the page, as a suggestion that is picked at once does. */
function targetGoneCheck({ gesture: { target, selector, kind }, before }: Scene): Candidate[] {
  if (kind !== 'pointer' || !target || !selector || target.isConnected || before.looks.has(target)) return [];
  return resolveSelector(selector).some(isShown) ? [] : [{ step: { action: 'expect_hidden', selector }, worth: 7 }];
}

/** What stays in view as the page scrolls, such as a header that takes on a colour. */
const pinned = ({ changes }: Scene): Scene['changes']['pairs'] =>
  new Map([...changes.pairs].filter(([, { after }]) => /^(fixed|sticky)$/.test(after.layout.position ?? '')));

/** Every check that the gesture's effects suggest, in the order in which a reader expects them. */
export function candidatesOf(scene: Scene): Candidate[] {
  if (/^(hover|scroll)$/.test(scene.gesture.kind)) {
    // What a hover or a scroll does to the things that were there is decoration. What it brings is the point.
    const brought = { ...scene, changes: { ...scene.changes, gone: [], rearranged: [] } };
    const drawings = stateChecks(scene).filter(({ step }) => step.action === 'expect_canvas');
    const texts = textChecks(brought).slice(0, 2);
    const looks =
      scene.gesture.kind === 'hover'
        ? styleChecks({ ...scene, changes: { ...brought.changes, pairs: new Map() } }).slice(0, 1)
        : styleChecks({
            ...scene,
            changes: { ...brought.changes, appeared: [], retexted: [], pairs: pinned(scene) },
          }).slice(0, 1);
    return [...texts, ...(texts.length > 0 ? [] : visibleChecks(brought)), ...looks, ...drawings];
  }
  const perceived = [
    ...addressChecks(scene),
    ...textChecks(scene),
    ...countChecks(scene),
    ...targetGoneCheck(scene),
    ...visibleChecks(scene),
    ...stateChecks(scene),
    ...styleChecks(scene),
    ...backdropCheck(scene),
    ...layoutChecks(scene),
    ...placeChecks(scene),
    ...focusCheck(scene),
  ];
  // An ARIA state alone must not hide that nothing can be seen to change.
  if (perceived.some(({ worth }) => worth > 2)) return perceived;
  return scrolledCheck(scene);
}

const NOTICE_NAMES = /toast|notif|snack|flash/i;

/** Marks the checks on a notice, which a timer that the gesture set is likely to take away. */
export function markToasts(scene: Scene, chosen: Candidate[]): { checks: Candidate[]; toasts: Element[] } {
  const isNotice = (element: Element): boolean =>
    element.matches('[role=alert], [role=status], [aria-live]') ||
    NOTICE_NAMES.test(`${element.id} ${element.getAttribute('class')}`) ||
    getComputedStyle(element).position === 'fixed';
  const toasts = scene.changes.appeared.filter((root) => {
    if (root.matches('dialog, [role$=dialog], :has(input, textarea, [role$=dialog])')) return false;
    return (
      root.querySelector('[role=alert], [role=status]') !== null ||
      ancestryIn(scene.after, root).slice(0, 3).some(isNotice)
    );
  });
  const isOnToast = ({ subject }: Candidate): boolean =>
    subject !== undefined && toasts.some((toast) => toast.contains(subject) || subject === toast.parentElement);
  const checks = chosen.map((check) =>
    isOnToast(check) ? { ...check, step: { ...check.step, transient: true } } : check,
  );
  return { checks, toasts };
}

/** A recording of a broken app would preserve the bug, so a gesture that showed nothing is flagged. */
export function effectWarnings(
  { after, selectors }: Scene,
  chosen: Candidate[],
  { classChanges }: Attribution,
): EffectWarning[] {
  const offer = chosen.length === 0 ? ({ action: 'expect_effect' } as const) : undefined;
  const looksTheSame = chosen.every(({ step }) => step.action === 'expect_text' || step.action === 'expect_checked');
  for (const [element, classes] of looksTheSame ? [...classChanges].slice(0, 20) : []) {
    const isUnstyled = (name: string): boolean =>
      classes.get(name) !== element.classList.contains(name) &&
      !/focus|hover|^(js|ng)-/i.test(name) &&
      isClassStyled(element, name) === false;
    const name = after.looks.has(element) ? [...classes.keys()].find(isUnstyled) : undefined;
    if (!name) continue;
    const outcome = offer ? 'and nothing changed' : 'and its look did not change';
    const message = `The class "${name}" was toggled on ${selectors.best(element).selector} ${outcome}: no CSS rule mentions .${name}.`;
    return [{ kind: 'unstyled-class', message, offer }];
  }
  return offer ? [{ kind: 'no-effect', message: 'Nothing that a person could see changed.', offer }] : [];
}
