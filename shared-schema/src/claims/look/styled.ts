// Turns styles that are worth a check into candidates: one element for each look, and only what a replay will see too.
import {
  classesOf,
  descendantsOf,
  isField,
  isOneOf,
  isVolatile,
  PSEUDO_ELEMENTS,
  type Pseudo,
  type SnapshotNode,
  type Styles,
  styleValue,
  WATCHED,
} from '../../evidence/index.ts';
import { type Candidate, chainIn, firstOf, isNearTarget, type Scene, targetOf } from '../scene.ts';
import { LOOK, MOST } from '../scores.ts';

/** Some properties of a node, or of one of its pseudo-elements. */
export interface Styled {
  node: SnapshotNode;
  pseudo?: Pseudo;
  styles: Styles;
  /** What they were before the gesture; for a new node, what it would have with no rule of its own. */
  was: Styles;
  isNew?: boolean;
  /** How much it shows. */
  visibility: number;
}

/** Just short of a transition's end these have their last value; a shadow on its way to `none` has not. */
const ENDS_EXACTLY = /color|opacity|^text|^font-(weight|style)|^fill|^stroke|^content/;
const FOLLOWS_COLOR = /^(border-.*-color|fill|stroke)$/;
/** Of many elements that look alike, the easiest to name is sought among this many. */
const MOST_COMPARED = 5;
const isShape = isOneOf('path rect circle ellipse line polyline polygon text use svg');

export const layersOf = (node: SnapshotNode): [Pseudo | undefined, Styles | undefined][] => [
  [undefined, node.styles],
  ...PSEUDO_ELEMENTS.map((pseudo): [Pseudo, Styles | undefined] => [pseudo, node.pseudo[pseudo]]),
];

export const pick = (styles: Styles | undefined, props: string[]): Styles =>
  Object.fromEntries(props.map((prop) => [prop, styleValue(styles, prop)]));

export const weightOf = (props: string[]): number =>
  Math.max(0, ...props.map((prop) => WATCHED[prop]!.weight)) + props.length / 4;

/** Leaves out what can't be seen, or follows from another property: a colour with no text, three sides of one border. */
export function telling(
  { after }: Scene,
  node: SnapshotNode,
  all: Styles,
  props: string[],
  pseudo?: Pseudo,
  earlier?: Styles,
): string[] {
  const hasInk = (): boolean =>
    pseudo
      ? all.content !== '""'
      : after.text.of(node) !== '' ||
        isField(node) ||
        descendantsOf(after.snapshot, node).some(({ tag }) => tag === 'svg');
  const isIcon = node.tag === 'i' || /icon/.test(node.attributes.class ?? '');
  return props.filter((prop, at) => {
    if (/^(color|font-|text-)/.test(prop) && !(prop === 'color' && isIcon) && !hasInk()) return false;
    if (/^(fill|stroke)$/.test(prop) && !isShape(node)) return false;
    const followsColor =
      props.includes('color') && all[prop] === all.color && (!earlier?.[prop] || earlier[prop] === earlier.color);
    if (FOLLOWS_COLOR.test(prop) && followsColor) return false;
    const part = /^border-\w+-(\w+)$/.exec(prop)?.[1];
    const isRepeat = (other: string): boolean =>
      other.startsWith('border-') && other.endsWith(part!) && all[other] === all[prop];
    return !(part && (props.slice(0, at).some(isRepeat) || styleValue(all, prop) === ''));
  });
}

/** One node stands for all of its kind that look alike: the one nearest the gesture, or the easiest to name. */
function representatives(scene: Scene, all: Styled[]): Styled[] {
  const groups = new Map<string, Styled[]>();
  for (const styled of all) {
    const key = JSON.stringify([
      styled.node.tag,
      classesOf(styled.node.attributes.class)[0],
      styled.pseudo,
      styled.styles,
    ]);
    if (!groups.get(key)?.push(styled)) groups.set(key, [styled]);
  }
  const byVisibility = (one: Styled, other: Styled): number => other.visibility - one.visibility;
  const looks = new Map<string, number>();
  return [...groups.values()]
    .map((group) => {
      const some = [...group.slice(0, MOST_COMPARED), ...group.filter(({ node }) => scene.targetChain.includes(node))];
      const easeOf = ({ node }: Styled): number =>
        Number(isNearTarget(scene, node)) - (group.length > 1 ? scene.ask.namingCost(node.id) : 0);
      const best = some.toSorted((one, other) => easeOf(other) - easeOf(one))[0]!;
      const { isOnScreen, box } = best.node;
      const bonus = Number(isNearTarget(scene, best.node)) * LOOK.nearTarget + Number(isOnScreen) * LOOK.onScreen;
      return { ...best, visibility: best.visibility + bonus + Math.log10(1 + box.width * box.height) / 8 };
    })
    .toSorted(byVisibility)
    .map((styled) => {
      const key = JSON.stringify([styled.pseudo, styled.styles]);
      looks.set(key, (looks.get(key) ?? -1) + 1);
      return { ...styled, visibility: styled.visibility + looks.get(key)! * LOOK.sameLook };
    })
    .toSorted(byVisibility);
}

/** A candidate's score is its visibility, which the caller scales. */
export function styleChecks(scene: Scene, all: Styled[], most: number, reason: string): Candidate[] {
  const isUnfinished = ({ id }: SnapshotNode): boolean =>
    [scene.before, scene.after].some(({ snapshot }) => snapshot.unfinished.includes(id));
  const shown = representatives(scene, all).filter(
    ({ node }) => !chainIn(scene, node).some((outer) => scene.evidence.selfUpdating.includes(outer.id)),
  );
  return firstOf(shown, most, ({ node, pseudo, styles, was, isNew = false, visibility }): Candidate | undefined => {
    const steady = scene.ask.steadyStyles(node.id, pseudo, styles, isNew);
    const props = Object.keys(steady)
      .filter((prop) => !styles[prop]!.includes('blob:') && (!isUnfinished(node) || ENDS_EXACTLY.test(prop)))
      .filter((prop) => prop !== 'content' || !isVolatile(styles[prop]!, scene.circumstances))
      .slice(0, MOST.lookProps);
    const target = props.length > 0 ? targetOf(scene, node) : undefined;
    if (!target) return undefined;
    const loss = scene.ask.target(node.id, false).sturdiness === 'weak' ? LOOK.weakSelector : 0;
    const tokens = props.filter((prop) => steady[prop]);
    // With these, a replay can tell a shade that was tuned from a rule that was lost.
    const tunable = props.filter((prop) => was[prop] && (steady[prop] || /color$|^(fill|stroke)$/.test(prop)));
    const some = (values: Styles, names: string[]): Styles | undefined =>
      names.length > 0 ? pick(values, names) : undefined;
    return {
      step: {
        action: 'expect_style',
        ...target,
        pseudo,
        styles: pick(styles, props),
        was: some(was, tunable),
        tokens: some(steady, tokens),
        reason,
      },
      subject: node,
      before: isNew ? undefined : pick(was, props),
      score: visibility + loss - weightOf(Object.keys(styles).slice(0, MOST.lookProps)) + weightOf(props),
    };
  });
}
