import { COST, ownQueries } from '../selectors/queries.ts';
import { holds } from '../dom/tree.ts';
import type { Pair } from './changes.ts';
import type { Candidate, Scene } from './scene.ts';
import { ancestryIn, type Look, subtreeOf } from './element-view.ts';
import { steadiness } from './steady-styles.ts';
import { isInherited, styleValue, WATCHED } from '../snapshot/styles.ts';
import { ownTextOf } from './texts.ts';
import { isVolatile, type Pseudo, PSEUDO_ELEMENTS, type Styles } from '@witness/shared-schema/evidence';

const MOST_CHANGED = 7;
const MOST_DISTINCTIVE = 4;
const MOST_REWORDED = 5;
const MOST_PROPS = 4;
const MOST_NEW_ELEMENTS = 400;
/** Matching an element against every rule is slow, so only this many are looked into. */
const MOST_EXAMINED = 24;
/** Just short of a transition's end these have their last value; a shadow on its way to `none` has not. */
const ENDS_EXACTLY = /color|opacity|^text|^font-(weight|style)|^fill|^stroke|^content/;
/** A knob that slides or an arrow that turns tells a control's state, however much else changes colour with it. */
const MOVED_PART_BONUS = 3;
const MOVES = /^(transform|rotate|translate|left)$/;
const TOGGLES = 'label, button, input, summary, [role=switch], [role=button]';
const WHITE = 'rgb(255, 255, 255)';
const FOLLOWS_COLOR = /^(border-.*-color|fill|stroke)$/;

/** Some properties of an element, or of one of its pseudo-elements, that are worth a check. */
interface Styled {
  element: Element;
  pseudo?: Pseudo;
  styles: Styles;
  before?: Styles;
  score: number;
}

const layersOf = (look: Look): [Pseudo | undefined, Styles | undefined][] => [
  [undefined, look.styles],
  ...PSEUDO_ELEMENTS.map((pseudo): [Pseudo, Styles | undefined] => [pseudo, look.pseudo[pseudo]]),
];

/** Leaves out what can't be seen, or follows from another property: a colour with no text, three sides of one border. */
function telling(
  scene: Scene,
  element: Element,
  pseudo: Pseudo | undefined,
  all: Styles,
  props: string[],
  earlier?: Styles,
): string[] {
  const hasInk = pseudo
    ? all.content !== '""'
    : scene.textAfter.of(element) !== '' || element.matches('input, textarea, :has(svg), svg');
  const isShape = element.matches('path, rect, circle, ellipse, line, polyline, polygon, text, use');
  const backdrop = (): string =>
    ancestryIn(scene.after, element)
      .slice(pseudo ? 0 : 1)
      .map((outer) => scene.after.looks.get(outer)?.styles['background-color'])
      .find(Boolean) ?? WHITE;
  return props.filter((prop, at) => {
    if (!earlier && /^(background-color|stroke|fill)$/.test(prop) && (all[prop] === 'none' || all[prop] === backdrop()))
      return false;
    if (/^(color|font-|text-)/.test(prop) && !hasInk && !(prop === 'color' && element.matches('i, [class*=icon]')))
      return false;
    if (/^(fill|stroke)$/.test(prop) && !isShape && element.localName !== 'svg') return false;
    if (
      FOLLOWS_COLOR.test(prop) &&
      props.includes('color') &&
      all[prop] === all.color &&
      (!earlier?.[prop] || earlier[prop] === earlier.color)
    )
      return false;
    const part = /^border-\w+-(\w+)$/.exec(prop)?.[1];
    const isRepeat = (other: string): boolean =>
      other.startsWith('border-') && other.endsWith(part!) && all[other] === all[prop];
    return !(part && (props.slice(0, at).some(isRepeat) || styleValue(all, prop) === ''));
  });
}

const pick = (styles: Styles | undefined, props: string[]): Styles =>
  Object.fromEntries(props.map((prop) => [prop, styleValue(styles, prop)]));
const weightOf = (props: string[]): number =>
  Math.max(0, ...props.map((prop) => WATCHED[prop]!.weight)) + props.length / 4;

function changedStyles(scene: Scene, { element, before, after }: Pair): Styled[] {
  return layersOf(after).flatMap(([pseudo, now]) => {
    const earlier = pseudo ? before.pseudo[pseudo] : before.styles;
    if (!now)
      return earlier && earlier.content !== '""'
        ? { element, pseudo, styles: { content: getComputedStyle(element, pseudo).content }, score: 1 }
        : [];
    const outer = pseudo ? scene.changes.pairs.get(element) : after.parent && scene.changes.pairs.get(after.parent);
    const isHandedDown = (prop: string): boolean => {
      if (!isInherited(prop) || !outer) return false;
      const handed = outer.after.styles[prop];
      // A size in `em` follows its parent's, at another value.
      return earlier
        ? handed !== outer.before.styles[prop] && (handed === now[prop] || prop === 'font-size')
        : handed === now[prop];
    };
    const differing = Object.keys({ ...earlier, ...now }).filter(
      (prop) => styleValue(earlier, prop) !== styleValue(now, prop) && (prop !== 'left' || (earlier?.left && now.left)),
    );
    const own = telling(scene, element, pseudo, now, differing, earlier ?? {}).filter((prop) => !isHandedDown(prop));
    if (own.length === 0 || scene.isIncidental(element)) return [];
    const { target } = scene.gesture;
    const isOwnAnswer = target !== undefined && target.matches(TOGGLES) && holds(target, element);
    const score = weightOf(own) + (isOwnAnswer && own.some((prop) => MOVES.test(prop)) ? MOVED_PART_BONUS : 0);
    return { element, pseudo, styles: pick(now, own), before: pick(earlier, own), score };
  });
}

/** Drawings stack copies of one shape, as a halo or a wider target for the pointer. The last is the one that is seen. */
function isPaintedOver({ after }: Scene, element: Element, { box }: Look): boolean {
  const next = 'ownerSVGElement' in element && element.nextElementSibling;
  return Boolean(
    next && next.localName === element.localName && JSON.stringify(after.looks.get(next)?.box) === JSON.stringify(box),
  );
}

/** What sets new elements apart from their surroundings, scored higher where the page had nothing like it before. */
function distinctiveStyles(scene: Scene): Styled[] {
  const { changes, before, after } = scene;
  const lastTyped = scene.circumstances.typed.at(-1);
  const isEcho = (element: Element): boolean =>
    scene.gesture.kind !== 'typing' && ownTextOf(after, element) === lastTyped;
  // An element that has new words is as good as new: the look that it gives them is news too.
  const reworded = changes.retexted.slice(0, MOST_REWORDED).filter((element) => ownTextOf(after, element) !== '');
  const fresh = [
    ...reworded.map((element): [Element, Look] => [element, after.looks.get(element)!]),
    ...changes.appeared.flatMap((root) =>
      [...subtreeOf(after, root)].filter(([element]) => !before.looks.has(element)),
    ),
  ]
    .slice(0, MOST_NEW_ELEMENTS)
    // A script may have lit up the item that the pointer has since moved to.
    .filter(([element]) => !scene.isIncidental(element) && !scene.wasChangedByHover(element));
  if (fresh.length === 0) return [];
  const seen = new Set<string>();
  for (const look of before.looks.values()) for (const prop in look.styles) seen.add(prop + look.styles[prop]);

  return fresh.flatMap(([element, look]) =>
    layersOf(look).flatMap(([pseudo, now]) => {
      if (!now || isPaintedOver(scene, element, look)) return [];
      const outer = pseudo ? look.styles : look.parent && after.looks.get(look.parent)?.styles;
      const differing = Object.keys(now).filter(
        (prop) =>
          !/^(left|translate)$/.test(prop) && (!isInherited(prop) || now[prop] !== (outer?.[prop] ?? now[prop])),
      );
      const own = telling(scene, element, pseudo, now, differing).filter((prop) => now[prop] !== '""');
      if (reworded.includes(element) && (pseudo || !own.includes('color'))) return [];
      // A new shape is seen only by its paint, however usual that is.
      const novel = own.filter((prop) => !seen.has(prop + now[prop]) || /^(fill|stroke)$/.test(prop));
      if (own.length === 0) return [];
      const hasOwnText = look.parts.some((part) => typeof part === 'string' && part.trim());
      const score =
        Math.max(weightOf(novel), weightOf(own) / 2) +
        (hasOwnText ? 0.5 : 0) +
        (isEcho(element) && !pseudo ? 2.5 : 0) -
        (pseudo && now.content === '""' ? 1 : 0);
      return { element, pseudo, styles: pick(now, [...novel, ...own]), score };
    }),
  );
}

/** One element stands for all of its kind that look alike: the one nearest the gesture, or the easiest to name. */
function representatives(scene: Scene, all: Styled[]): Styled[] {
  const { after, gesture, selectors } = scene;
  const targetChain = gesture.target ? ancestryIn(after, gesture.target) : [];
  const groups = new Map<string, Styled[]>();
  for (const styled of all) {
    const { element, pseudo, styles } = styled;
    const key = JSON.stringify([element.localName, element.classList[0], pseudo, styles]);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(styled);
  }
  const closeness = (element: Element): number => {
    const chain = ancestryIn(after, element);
    const steps = chain.findIndex((outer) => targetChain.includes(outer));
    return steps >= 0 && steps < 4 && (steps === 0 || targetChain.indexOf(chain[steps]!) < 3) ? 1 : 0;
  };
  const looks = new Map<string, number>();
  return [...groups.values()]
    .map((group) => {
      const some = [...group.slice(0, 5), ...group.filter(({ element }) => targetChain.includes(element))];
      const ease = ({ element }: Styled): number =>
        closeness(element) * COST.position -
        (group.length > 1 ? ownQueries(element, selectors.unstable, false)[0]!.cost : 0);
      const [best] = some
        .map((styled) => ({ styled, points: ease(styled) }))
        .toSorted((one, other) => other.points - one.points);
      const { element, score } = best!.styled;
      const { isOnScreen, box } = after.looks.get(element)!;
      return {
        ...best!.styled,
        score: score + closeness(element) + (isOnScreen ? 0.5 : 0) + Math.log10(1 + box.width * box.height) / 8,
      };
    })
    .toSorted((one, other) => other.score - one.score)
    .map((styled) => {
      // Another kind of element with the very same look probably has it from the same rule.
      const key = JSON.stringify([styled.pseudo, styled.styles]);
      looks.set(key, (looks.get(key) ?? -1) + 1);
      return { ...styled, score: styled.score - looks.get(key)! * 2 };
    })
    .toSorted((one, other) => other.score - one.score);
}

function toCandidates(
  scene: Scene,
  all: Styled[],
  most: number,
  worthOf: (score: number, at: number) => number,
): Candidate[] {
  const candidates: Candidate[] = [];
  for (const { element, pseudo, styles, before, score } of representatives(scene, all).slice(0, MOST_EXAMINED)) {
    if (scene.isIncidental(element)) continue;
    const isUnfinished = scene.after.unfinished.has(element);
    // An animation that goes on and on has no end to read.
    if (!isUnfinished && element.getAnimations().some(({ playState }) => playState === 'running')) continue;
    const isSteady = steadiness(scene, element, pseudo, !before);
    const props = Object.keys(styles)
      .filter(
        (prop) =>
          isSteady(prop, styles[prop]!) && !(/^(content|background-image)$/.test(prop) && /blob:/.test(styles[prop]!)),
      )
      .filter((prop) => !(isUnfinished || scene.before.unfinished.has(element)) || ENDS_EXACTLY.test(prop))
      .filter((prop) => prop !== 'content' || !isVolatile(styles[prop]!, scene.circumstances))
      .slice(0, MOST_PROPS);
    if (props.length === 0) continue;
    const lost = weightOf(Object.keys(styles).slice(0, MOST_PROPS)) - weightOf(props);
    const fragility = scene.selectors.best(element).cost >= COST.position ? 3 : 0;
    const step = {
      action: 'expect_style' as const,
      ...scene.selectors.target(element),
      pseudo,
      styles: pick(styles, props),
    };
    const worth = worthOf(score - lost - fragility, candidates.length);
    if (candidates.push({ step, subject: element, before: before && pick(before, props), worth }) >= most) break;
  }
  return candidates;
}

/** Where a run of siblings changed alike, as stars or steps do, the next one must have stayed as it was. */
function pastEndOfRun({ changes, after }: Scene, changed: Styled[]): Styled[] {
  const own = new Map(changed.flatMap((styled) => (styled.pseudo ? [] : [[styled.element, styled]])));
  for (const [element, { styles, score }] of own) {
    const [previous, next] = [element.previousElementSibling, element.nextElementSibling];
    const isRun = previous && JSON.stringify(own.get(previous)?.styles) === JSON.stringify(styles);
    if (!isRun || next?.localName !== element.localName || own.has(next) || !changes.pairs.has(next)) continue;
    const now = after.looks.get(next)!.styles;
    const props = Object.keys(styles).filter((prop) => now[prop] && now[prop] !== styles[prop]);
    if (props.length > 0) return [{ element: next, styles: pick(now, props), score }];
  }
  return [];
}

export function styleChecks(scene: Scene): Candidate[] {
  const changed = [...scene.changes.pairs.values()].flatMap((pair) => changedStyles(scene, pair));
  return [
    ...toCandidates(scene, changed, MOST_CHANGED, (score, at) => 4 + score * 0.8 - at * 0.4),
    ...toCandidates(scene, pastEndOfRun(scene, changed), 1, (score) => 1 + score * 0.8),
    ...toCandidates(scene, distinctiveStyles(scene), MOST_DISTINCTIVE, (score, at) => 3.5 + score * 0.7 - at * 0.7),
  ];
}
