// Look: a style that the gesture changed, on an element that was there before.
import { childrenOf, isInherited, isOneOf, type Pair, styleValue } from '../../evidence/index.ts';
import { type Candidate, chainIn, inTurn, type Scene } from '../scene.ts';
import { LOOK, MOST, NEXT, SCORE } from '../scores.ts';
import { layersOf, pick, styleChecks, type Styled, telling, weightOf } from './styled.ts';

const MOVES = /^(transform|rotate|translate|left)$/;
const isToggle = isOneOf('label button input summary switch');

function changedStyles(scene: Scene, { before, after: node }: Pair): Styled[] {
  return layersOf(node).flatMap(([pseudo, now]): Styled[] => {
    const earlier = pseudo ? before.pseudo[pseudo] : before.styles;
    if (!now) {
      const hadContent = earlier && earlier.content !== '""' && !scene.isIncidental(node);
      return hadContent
        ? [
            {
              node,
              pseudo,
              styles: { content: scene.ask.style(node.id, 'content', pseudo) },
              was: earlier,
              visibility: 1,
            },
          ]
        : [];
    }
    const outer = scene.changes.pairs.get((pseudo ? node.id : node.parent) ?? 0);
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
    const own = telling(scene, node, now, differing, pseudo, earlier).filter((prop) => !isHandedDown(prop));
    if (own.length === 0 || scene.isIncidental(node)) return [];
    const [target] = scene.targetChain;
    const isMovedPart =
      target && isToggle(target) && chainIn(scene, node).includes(target) && own.some((prop) => MOVES.test(prop));
    return [
      {
        node,
        pseudo,
        styles: pick(now, own),
        was: pick(earlier, own),
        visibility: weightOf(own) + (isMovedPart ? LOOK.movedPart : 0),
      },
    ];
  });
}

/** Where a run of siblings changed alike, as stars or steps do, the next one must have stayed as it was. */
function pastEndOfRun({ changes, after }: Scene, changed: Styled[]): Styled[] {
  const own = new Map(changed.flatMap((styled) => (styled.pseudo ? [] : [[styled.node, styled]])));
  for (const [node, { styles, visibility }] of [...own].slice(0, MOST.examined)) {
    const siblings = childrenOf(after.snapshot, after.snapshot.nodes[node.parent ?? 0]);
    const [previous, next] = [-1, 1].map((step) => siblings[siblings.indexOf(node) + step]);
    const isRun = previous && JSON.stringify(own.get(previous)?.styles) === JSON.stringify(styles);
    if (!isRun || next?.tag !== node.tag || own.has(next) || !changes.pairs.has(next.id)) continue;
    const props = Object.keys(styles).filter((prop) => next.styles[prop] && next.styles[prop] !== styles[prop]);
    if (props.length > 0)
      return [{ node: next, styles: pick(next.styles, props), was: styles, isNew: true, visibility }];
  }
  return [];
}

export function lookClaims(scene: Scene, pairs: Iterable<Pair>): Candidate[] {
  const changed = [...pairs].flatMap((pair) => changedStyles(scene, pair));
  const scaled =
    (base: number) =>
    (check: Candidate): Candidate => ({ ...check, score: base + check.score * LOOK.share });
  return [
    ...inTurn(styleChecks(scene, changed, MOST.looks, 'its look changes').map(scaled(SCORE.look)), NEXT.look),
    ...styleChecks(scene, pastEndOfRun(scene, changed), 1, 'the next one stays as it was').map(scaled(SCORE.effect)),
  ];
}
