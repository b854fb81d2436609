// Gone: a dialog, a menu or some words went, by their own name if they have one, or else by being absent.
import {
  childrenOf,
  expectation,
  isDialog,
  isOneOf,
  isVolatile,
  nodesReading,
  type SnapshotNode,
  SnapshotText,
} from '../../evidence/index.ts';
import { type Candidate, chainIn, firstOf, inTurn, type Scene } from '../scene.ts';
import { MOST, NEXT, SCORE } from '../scores.ts';
import { blocksIn, hasWords } from '../text/blocks.ts';
import { type News, pathOf } from '../text/news.ts';
import { scopesAround } from '../text/text-check.ts';

const isMenu = isOneOf('menu listbox');
/** A dialog or a menu lies no deeper than this in what was taken away. */
const DEEPEST_POPUP = 4;

function popupIn({ before }: Scene, root: SnapshotNode): SnapshotNode | undefined {
  let level = [root];
  for (let depth = 0; depth < DEEPEST_POPUP; depth++) {
    const popup = level.find((node) => isDialog(node) || isMenu(node));
    if (popup) return popup;
    level = level.flatMap((node) => childrenOf(before.snapshot, node));
  }
  return undefined;
}

function goneCheck(scene: Scene, node: SnapshotNode, from: SnapshotNode): Candidate | undefined {
  const { ask, before, after, circumstances } = scene;
  const popup = popupIn(scene, node);
  const reason = popup ? `the ${isDialog(popup) ? 'dialog' : 'menu'} closes` : 'it goes away';
  const blocks = blocksIn(before, node).filter(
    ({ text, isExcerpt }) => hasWords(text) && !isExcerpt && !isVolatile(text, circumstances),
  );
  const score = blocks.length > 0 ? SCORE.gone : SCORE.wordlessGone;
  const hidden = (selector: string, less = 0): Candidate => ({
    step: { action: 'expect_hidden', selector, reason },
    subject: popup ?? node,
    score: score - less,
  });
  if (popup?.role && ask.finds(`role=${popup.role}`).length === 0 && ask.goneSelector(popup.id)?.startsWith('role='))
    return hidden(`role=${popup.role}`);
  const selector = ask.goneSelector((popup ?? node).id);
  if (selector && !/^(text=|\.)/.test(selector)) return hidden(selector);

  const seen = { snapshot: after.snapshot, text: new SnapshotText(after.snapshot) };
  const scopes = after.snapshot.isSampled ? [] : [...scopesAround(scene, from, true)];
  for (const { text } of blocks.slice(0, MOST.answers)) {
    const scope = scopes.find((each) => nodesReading(seen, each.node, { text }).length === 0);
    if (!scope) continue;
    const step = {
      action: 'expect_text' as const,
      ...scope.target,
      ...expectation(text, circumstances),
      inside: true,
      present: false,
      reason,
    };
    return { step, subject: from, score };
  }
  return selector ? hidden(selector, 1) : undefined;
}

/** What was clicked came and went between two looks at the page, as a suggestion that is picked at once does. */
function targetGone({ evidence: { gesture }, targetChain, ask }: Scene): Candidate[] {
  const { kind, selector } = gesture;
  const isGone =
    kind === 'pointer' &&
    selector &&
    gesture.target !== undefined &&
    targetChain.length === 0 &&
    // An input that is transparent under a drawn box was never seen.
    !/ nth=|\{today|checkbox|radio|switch|input/.test(selector) &&
    ask.finds(selector).length === 0;
  return isGone ? [{ step: { action: 'expect_hidden', selector, reason: 'it goes away' }, score: SCORE.gone }] : [];
}

/** `lists` are those whose items a claim states. */
export function goneClaims(scene: Scene, news: News, lists: SnapshotNode[]): Candidate[] {
  const { changes, before, after } = scene;
  const movedOut = changes.rearranged.flatMap((from) =>
    childrenOf(before.snapshot, changes.pairs.get(from.id)?.before)
      .filter(({ id }) => after.snapshot.nodes[id] && after.snapshot.nodes[id].parent !== from.id)
      .map((node) => ({ node, from })),
  );
  // Another page takes the whole of this one away, which says nothing.
  const hasMoved = news.blocks.length > 0 && pathOf(before.snapshot.url) !== pathOf(after.snapshot.url);
  const weightOf = (node: SnapshotNode): number => node.box.width * node.box.height + (before.text.of(node) ? 1e7 : 0);
  const gone = [...changes.gone, ...movedOut]
    .filter(
      ({ node, from }) =>
        popupIn(scene, node) ??
        (!hasMoved && !chainIn(scene, from).some((outer) => lists.includes(outer) || news.claimed.has(outer))),
    )
    .toSorted((one, other) => weightOf(other.node) - weightOf(one.node))
    .slice(0, MOST.gone * 2);
  const checks = firstOf(gone, MOST.gone, ({ node, from }) => goneCheck(scene, node, from!));
  // A new page takes the old one's link away, or only draws it anew.
  return [...(news.isOpened ? [] : targetGone(scene)), ...inTurn(checks, NEXT.gone)];
}
