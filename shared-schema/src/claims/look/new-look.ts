// The paint of a small thing that the gesture brought, such as a message, a shape or a bold word; and a dialog's backdrop.
// The look of a page, a dialog or a menu is in its view.
import {
  isOneOf,
  childrenOf,
  descendantsOf,
  isCell,
  isInherited,
  isRow,
  ownTextOf,
  type SnapshotNode,
} from '../../evidence/index.ts';
import { type Candidate, chainIn, inTurn, type Scene, targetOf } from '../scene.ts';
import { LOOK, MOST, NEXT, SCORE } from '../scores.ts';
import { isMessage } from '../text/news.ts';
import { layersOf, pick, styleChecks, type Styled, telling, weightOf } from './styled.ts';

const MOST_NEW_NODES = 400;
const PAINT = /^(color|background-color|fill|stroke|text-decoration-line|content)$/;
const isOwnView = isOneOf('dialog alertdialog menu listbox');
const WHITE = 'rgb(255, 255, 255)';
/** What a browser draws behind a modal dialog by itself, and what it computes for any other. */
const NO_TINT = /^rgba\(0, 0, 0, 0(\.1)?\)$|^$/;

/** Drawings stack copies of one shape, as a halo or a wider target for the pointer. The last is the one that is seen. */
function isPaintedOver({ after }: Scene, node: SnapshotNode): boolean {
  const siblings = 'fill' in node.styles ? childrenOf(after.snapshot, after.snapshot.nodes[node.parent ?? 0]) : [];
  const next = siblings[siblings.indexOf(node) + 1];
  return next?.tag === node.tag && JSON.stringify(next.box) === JSON.stringify(node.box);
}

/** Visibility is higher where the page had nothing like it before. */
function distinctiveStyles(scene: Scene): Styled[] {
  const { changes, before, after, evidence } = scene;
  // An element that has new words is as good as new: the look that it gives them is news too.
  const reworded = changes.retexted.slice(0, MOST.values).filter((node) => ownTextOf(node) !== '');
  const brought = changes.appeared
    .flatMap((root) => descendantsOf(after.snapshot, root))
    .filter(({ id }) => !(id in before.snapshot.nodes));
  // A script may have lit up the item that the pointer has since moved to.
  const isByHover = ({ id }: SnapshotNode): boolean => evidence.causes[id]?.trigger === 'hover';
  const isInNewView = (node: SnapshotNode): boolean =>
    chainIn(scene, node).some((outer) => isOwnView(outer) && !changes.pairs.has(outer.id));
  const fresh = [...reworded, ...brought]
    .slice(0, MOST_NEW_NODES)
    .filter((node) => !scene.isIncidental(node) && !isByHover(node) && !isInNewView(node));
  const seen = new Set(
    fresh.length > 0
      ? Object.values(before.snapshot.nodes).flatMap(({ styles }) => Object.entries(styles).map(String))
      : [],
  );
  return fresh.flatMap((node) =>
    layersOf(node).flatMap(([pseudo, now]): Styled[] => {
      if (!now || isPaintedOver(scene, node)) return [];
      const around = chainIn(scene, node).slice(pseudo ? 0 : 1);
      const backdrop = around.map(({ styles }) => styles['background-color']).find(Boolean) ?? WHITE;
      const plain = Object.fromEntries(Object.entries(around[0]?.styles ?? now).filter(([prop]) => isInherited(prop)));
      const isUnseen = (prop: string): boolean =>
        /^(background-color|stroke|fill)$/.test(prop) && (now[prop] === 'none' || now[prop] === backdrop);
      const isEdited = around.some(({ attributes }) => 'contenteditable' in attributes);
      // A new item is often lit up until a timer fires, and the person may leave the page before that.
      const mayBeFlash = evidence.hasLongTimer && (isRow(node) || isCell(node)) && !isMessage(scene, node);
      const differing = Object.keys(now).filter(
        (prop) =>
          !(mayBeFlash && prop === 'background-color') &&
          (PAINT.test(prop) || (isEdited && prop.startsWith('font-'))) &&
          (!isInherited(prop) || now[prop] !== (plain[prop] ?? now[prop])),
      );
      const own = telling(scene, node, now, differing, pseudo).filter(
        (prop) => (prop !== 'content' || /^"[^\p{Co}"]/u.test(now[prop]!)) && !isUnseen(prop),
      );
      if (own.length === 0 || (reworded.includes(node) && (pseudo || !own.includes('color')))) return [];
      // A new shape is seen only by its paint, however usual that is.
      const novel = own.filter((prop) => !seen.has(`${prop},${now[prop]}`) || /^(fill|stroke)$/.test(prop));
      const isEcho = !pseudo && evidence.gesture.kind !== 'typing' && ownTextOf(node) === evidence.typed.at(-1);
      const bonus =
        (ownTextOf(node) ? LOOK.hasWords : 0) +
        (isEcho ? LOOK.echo : 0) +
        (pseudo && now.content === '""' ? LOOK.emptyPseudo : 0);
      const was = { ...pick(plain, own), 'background-color': backdrop };
      return [
        {
          node,
          pseudo,
          styles: pick(now, [...novel, ...own]),
          was,
          isNew: true,
          visibility: Math.max(weightOf(novel), weightOf(own) / 2) + bonus,
        },
      ];
    }),
  );
}

export function newLookClaims(scene: Scene): Candidate[] {
  const checks = styleChecks(scene, distinctiveStyles(scene), MOST.newLooks, 'it has its look');
  return inTurn(
    checks.map((check) => ({ ...check, score: SCORE.newLook + check.score * LOOK.newShare })),
    NEXT.newLook,
  );
}

/** The tint that the app gives the page behind a modal dialog. */
export function backdropClaims(scene: Scene): Candidate[] {
  const inside = scene.changes.appeared.flatMap((root) => [
    ...chainIn(scene, root),
    ...descendantsOf(scene.after.snapshot, root),
  ]);
  const dialog = inside.find(
    ({ tag, layout, id }) => tag === 'dialog' && layout.position === 'fixed' && !scene.changes.pairs.has(id),
  );
  const tint = dialog ? scene.ask.style(dialog.id, 'background-color', '::backdrop') : '';
  const target = NO_TINT.test(tint) ? undefined : targetOf(scene, dialog!);
  const look = { pseudo: '::backdrop', styles: { 'background-color': tint }, reason: 'the page behind is dimmed' };
  return target
    ? [{ step: { action: 'expect_style', ...target, ...look }, subject: dialog, score: SCORE.backdrop }]
    : [];
}
