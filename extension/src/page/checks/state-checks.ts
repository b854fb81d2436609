import type { StepInput } from '@witness/shared-schema';
import { fingerprintDistance } from '../dom/canvas.ts';
import { isTransparent } from '../dom/color.ts';
import { readStyle } from '../dom/style.ts';
import { holds, isTag } from '../dom/tree.ts';
import { isOnScreen, isShown } from '../dom/visibility.ts';
import type { Pair } from './changes.ts';
import type { Candidate, Scene } from './scene.ts';
import { subtreeOf } from './element-view.ts';
import { expectation, generalize } from '@witness/shared-schema/evidence';

const MOST_OF_A_STATE = 2;
/** Each field that is filled or cleared is a line of the app's code. Ticks are set by a loop, whose ends are checked. */
const MOST_OF: Record<string, number> = { value: 6, checked: 3 };
const LONGEST_VALUE = 200;
/** Of 255 levels. A smaller shift is within what another machine's fonts cause. */
const SMALLEST_CANVAS_CHANGE = 8;
const USUAL_CANVAS_TOLERANCE = 24;
const BROWSERS_TINT = 'rgba(0, 0, 0, 0.1)';
const CONTROLS = 'input, textarea, select, button, canvas, img, video, iframe, [contenteditable]';

interface StateChange {
  element: Element;
  name: string;
  value: string | undefined;
  earlier: string | undefined;
}

function valueOrPattern(value: string, { circumstances }: Scene): { value: string } | { pattern: string } {
  const wanted = expectation(value, circumstances);
  return 'text' in wanted ? { value: wanted.text } : wanted;
}

/** The step for a state, short of its selector, and its worth. */
function stateStep(
  scene: Scene,
  { element, name, value = '', earlier }: StateChange,
): [Partial<StepInput>, number] | undefined {
  const { gesture } = scene;
  if (value.length > LONGEST_VALUE) return undefined;
  switch (name) {
    case 'checked':
      return [{ action: 'expect_checked', checked: value === 'true' }, value === 'true' ? 7.5 : 5.5];
    case 'disabled':
      return [{ action: 'expect_enabled', enabled: value !== 'true' }, 6];
    case 'value': {
      const isEcho =
        gesture.kind === 'typing' &&
        element === gesture.target &&
        ([value, value.slice(earlier?.length)].includes(scene.circumstances.typed.at(-1) ?? '') ||
          isTag(element, 'select'));
      if (isEcho || (scene.isSecret(element) && value !== '')) return undefined;
      return [{ action: 'expect_value', ...valueOrPattern(value, scene) }, 7.5];
    }
    case 'canvas': {
      const distance = earlier ? fingerprintDistance(value, earlier) : Infinity;
      if (!value || distance < SMALLEST_CANVAS_CHANGE || (!earlier && /^(.)\1*$/.test(value))) return undefined;
      const tolerance = distance < USUAL_CANVAS_TOLERANCE * 2 ? distance / 2 : undefined;
      return [{ action: 'expect_canvas', fingerprint: value, tolerance }, 9];
    }
    case 'type':
    case 'src':
    case 'href':
      if (!value || /^(blob|data):/.test(value)) return undefined;
      return [{ action: 'expect_attribute', name, ...valueOrPattern(value, scene) }, earlier === undefined ? 3 : 6];
    default:
      return value && value !== 'false'
        ? [{ action: 'expect_attribute', name, value }, name === 'aria-valuenow' ? 5 : 2]
        : undefined;
  }
}

function changedStates({ element, before, after }: Pair): StateChange[] {
  return Object.keys({ ...before.states, ...after.states })
    .filter((name) => before.states[name] !== after.states[name])
    .map((name) => ({ element, name, value: after.states[name], earlier: before.states[name] }));
}

/** What a new field holds, a new canvas shows, a new link leads to. */
function newStates({ changes, after, before }: Scene): StateChange[] {
  return changes.appeared
    .flatMap((root) =>
      [...subtreeOf(after, root)]
        .filter(([element]) => !before.looks.has(element))
        .map((pair) => [root, ...pair] as const),
    )
    .flatMap(([root, element, { states }]) =>
      Object.entries(states)
        .filter(
          ([name, value]) =>
            (/^(value|canvas)$/.test(name) && value) ||
            (name === 'checked' && value === 'true') ||
            (name === 'href' && element === root),
        )
        .map(([name, value]) => ({ element, name, value, earlier: undefined })),
    );
}

export function stateChecks(scene: Scene): Candidate[] {
  const counts = new Map<string, number>();
  const isTarget = ({ element }: StateChange): number =>
    Number(scene.gesture.target !== undefined && holds(scene.gesture.target, element));
  const changed = [...scene.changes.pairs.values()]
    .flatMap(changedStates)
    .toSorted((one, other) => isTarget(other) - isTarget(one));
  const lastTick = changed.findLast(({ name }) => name === 'checked');
  const secondTick = changed.filter(({ name }) => name === 'checked')[1];
  const inTurn = new Set(changed.flatMap((change) => (change === secondTick ? [change, lastTick!] : change)));
  return [...inTurn, ...newStates(scene)].flatMap((change) => {
    const { element, name, earlier } = change;
    const count = counts.get(name) ?? 0;
    const most = (earlier !== undefined && MOST_OF[name]) || MOST_OF_A_STATE;
    const [step, worth = 0] = (count < most && !scene.isIncidental(element) && stateStep(scene, change)) || [];
    if (!step) return [];
    counts.set(name, count + 1);
    const whole = { action: step.action, ...scene.selectors.target(element), ...step } as StepInput;
    return {
      step: whole,
      subject: element,
      worth: worth - (count * 3) / most - (earlier === undefined && name !== 'canvas' ? 1.5 : 0),
    };
  });
}

/** Things without text that came into view: an icon, a field, a backdrop. */
export function visibleChecks({ changes, after, textAfter, selectors }: Scene): Candidate[] {
  // Such as a zero-width space that keeps a line's height.
  const isSpacer = (root: Element): boolean => root.childElementCount === 0 && after.looks.get(root)?.box.width === 0;
  return changes.appeared
    .filter((root) => textAfter.of(root) === '' && !isTag(root, 'br') && !isSpacer(root))
    .slice(0, MOST_OF_A_STATE * 2)
    .flatMap((root) => {
      const inside = [...subtreeOf(after, root)]
        .map(([element]) => element)
        .slice(0, 8)
        .filter(isShown);
      const element = inside.find((each) => each.matches(CONTROLS)) ?? inside.find((each) => selectors.isStable(each));
      const worth = element?.matches(CONTROLS) ? 7 : 6;
      return element
        ? { step: { action: 'expect_visible' as const, ...selectors.target(element) }, subject: element, worth }
        : [];
    })
    .slice(0, MOST_OF_A_STATE)
    .map((candidate, at) => ({ ...candidate, worth: candidate.worth - at * 2 }));
}

/** The tint that the app gives the page behind a modal dialog. */
export function backdropCheck({ changes, selectors }: Scene): Candidate[] {
  const dialog = changes.appeared
    .map((root) => root.closest('dialog:modal') ?? root.querySelector('dialog:modal'))
    .find(Boolean);
  const tint = dialog && readStyle(dialog, 'background-color', '::backdrop');
  if (!dialog || !tint || isTransparent(tint) || tint === BROWSERS_TINT) return [];
  const step = { ...selectors.target(dialog), pseudo: '::backdrop', styles: { 'background-color': tint } };
  return [{ step: { action: 'expect_style', ...step }, subject: dialog, worth: 5.3 }];
}

/** The app moved the focus into a field, as when one digit of a code leads to the next. */
export function focusCheck({ gesture, before, after, selectors }: Scene): Candidate[] {
  const { focused } = after;
  if (
    !focused ||
    focused !== gesture.focused ||
    focused === before.focused ||
    !gesture.target ||
    /^(tab|hover)$/.test(gesture.kind)
  )
    return [];
  if (
    !focused.matches(':read-write') ||
    !after.looks.has(focused) ||
    holds(gesture.target, focused) ||
    holds(focused, gesture.target)
  )
    return [];
  if (gesture.target.closest('label')) return [];
  return [
    {
      step: { action: 'expect_focused', ...selectors.target(focused) },
      subject: focused,
      worth: gesture.kind === 'typing' ? 7 : 4.5,
    },
  ];
}

/** The gesture scrolled a heading into view, as a link within the page does. */
export function scrolledCheck({ changes, selectors, gesture }: Scene): Candidate[] {
  const heading = [...changes.pairs.values()].find(
    ({ element, before, after }) =>
      !before.isOnScreen && after.isOnScreen && element.matches('h1, h2, h3, :target') && isOnScreen(element),
  )?.element;
  const isByApp = gesture.target !== undefined && (changes.pairs.get(gesture.target)?.before.isOnScreen ?? false);
  return heading && isByApp
    ? [{ step: { action: 'expect_on_screen', ...selectors.target(heading) }, subject: heading, worth: 5 }]
    : [];
}

export function urlStep(
  url: string,
  { base, circumstances }: Pick<Scene, 'base' | 'circumstances'>,
): StepInput<'expect_url'> {
  const relative = url.startsWith(`${base}/`) ? url.slice(base.length) : url;
  // In a text, `#step2` would be taken for an id.
  const [, rest = relative, place = ''] = /^(.*)(#[a-z]{3,}\d{1,2})$/.exec(relative) ?? [];
  // A number in a path or a query is a record's id, which grows with each run.
  const pattern = generalize(rest, circumstances).replace(/(?<=[a-z]\/|[iI]d=)\d+(?=$|[/?#&])/g, (id) =>
    circumstances.typed.includes(id) ? id : '*',
  );
  return {
    action: 'expect_url',
    url: pattern.replace(/(?<=[?&](?:state|nonce|code|token|session\w*|csrf\w*)=)[^&#]+/gi, '*') + place,
  };
}

export function addressChecks(scene: Scene): Candidate[] {
  const { before, after, circumstances } = scene;
  if (window !== window.top) return [];
  const candidates: Candidate[] = [];
  if (after.url !== before.url && after.url !== `${before.url.split('#')[0]}#` && /^https?:/.test(after.url)) {
    candidates.push({ step: urlStep(after.url, scene), worth: 9.5 });
  }
  if (after.title !== before.title && after.title) {
    candidates.push({
      step: { action: 'expect_title', ...expectation(after.title, circumstances), exact: true },
      worth: 6,
    });
  }
  return candidates;
}
