import { locateGone } from '../selectors/locate.ts';
import { isShown } from '../dom/visibility.ts';
import type { Attribution } from '../attribution/attribution.ts';
import type { Candidate, Scene } from './scene.ts';

const MOST_LOOKED_AT = 200;
const SIGN_NAMES = /spin|load(ing|er)|skeleton|busy|pending/i;
const SIGN_WORDS = /^\s*(loading|please wait).{0,30}$|^\s*\p{L}[\p{L} ]{2,30}(\.\.\.|…)\s*$/iu;

function isSignOfWaiting(element: Element): boolean {
  if (element.matches('[role=progressbar], progress') || SIGN_WORDS.test(element.textContent)) return true;
  if (SIGN_NAMES.test(`${element.id} ${element.getAttribute('class')}`)) return true;
  return getComputedStyle(element).animationIterationCount === 'infinite';
}

/** That what came only for the wait has gone again. The wait itself may be too short to see, so it is never checked. */
export function aftermathChecks(scene: Scene, { elementChanges, changedAttributes }: Attribution): Candidate[] {
  const { before, after, changes, selectors, gesture } = scene;
  if (/^(hover|scroll)$/.test(gesture.kind)) return [];
  const touched = [...elementChanges]
    .slice(-MOST_LOOKED_AT)
    .flatMap(([element, { isOwn, at }]) => (isOwn && at >= before.takenAt ? element : []));
  const sign = touched
    .filter((element) => !before.looks.has(element) && !after.looks.has(element) && !isShown(element))
    .flatMap((element) => [element, ...[...element.children].slice(0, 3)])
    .find((element) => !element.matches('script, style, link') && isSignOfWaiting(element));
  const gone = sign && locateGone(sign, isShown, selectors);
  const button = touched.find((element) => {
    const pair = changes.pairs.get(element);
    const isEnabled = pair !== undefined && !pair.before.states.disabled && !pair.after.states.disabled;
    return isEnabled && changedAttributes.has('disabled') && element.matches('button, [type=submit]');
  });
  const checks: Candidate[] = [];
  if (gone) checks.push({ step: { action: 'expect_hidden', selector: gone.selector }, subject: sign, worth: 5.3 });
  if (button)
    checks.push({ step: { action: 'expect_enabled', ...selectors.target(button) }, subject: button, worth: 4 });
  return checks;
}
