// Writes the check that a block reads what it does, on the sturdiest way to it. Never the joined text of a region.
import { isMessage } from './news.ts';
import type { StepInput } from '../../actions/table.ts';
import {
  type Circumstances,
  expectation,
  GAP,
  isOneOf,
  isRow,
  nodesReading,
  quoteInSelector,
  type SnapshotNode,
} from '../../evidence/index.ts';
import { matchesText, type TextExpectation } from '../../pattern.ts';
import type { Target } from '../evidence.ts';
import { type Candidate, chainIn, type Scene } from '../scene.ts';
import { MOST } from '../scores.ts';
import { type Block, hasWords } from './blocks.ts';
import { type Meaning, meaningOf, rowAround } from './meaning.ts';

export interface Scope {
  target: Target;
  node: SnapshotNode;
}

const isLandmark = isOneOf('dialog alertdialog alert status main menu listbox tooltip tabpanel log');
const isLiveArea = (node: SnapshotNode): boolean => 'aria-live' in node.attributes || isLandmark(node);
const NAMING_ATTRIBUTE = /^(id|aria-label|aria-labelledby|data-(test-?id|test|cy|qa))$/;
/** Each is a search of the page. */
const MOST_NAMED_SCOPES = 4;

const mayBeNamed = (node: SnapshotNode): boolean =>
  node.tag === 'h1' || Object.keys(node.attributes).some((name) => NAMING_ATTRIBUTE.test(name));

/**
 * The parts of the page in which to look for something, the sturdiest first: its dialog or alert, the whole page, and
 * then what has a name around it. With `isTight`, what has a name comes first.
 */
export function* scopesAround(scene: Scene, node: SnapshotNode, isTight: boolean): Generator<Scope> {
  const chain = chainIn(scene, node);
  const landmark = chain.find((outer) => outer.role !== undefined && isLandmark({ ...outer, tag: '' }));
  const body = chain.find(({ tag }) => tag === 'body');
  const wide = function* (): Generator<Scope> {
    const selector = `role=${landmark?.role}`;
    if (landmark && scene.ask.finds(selector).includes(landmark.id)) yield { target: { selector }, node: landmark };
    if (body) yield { target: { selector: 'body' }, node: body };
  };
  const row = chain.slice(1).some(isRow) && !isMessage(scene, node) ? rowAround(scene, node) : undefined;
  if (row) yield { target: { selector: row.selector }, node: row.node };
  if (!isTight) yield* wide();
  for (const outer of chain.filter(mayBeNamed).slice(0, MOST_NAMED_SCOPES)) {
    const { target, sturdiness } = scene.ask.target(outer.id, true);
    if (sturdiness === 'named' && outer !== body) yield { target, node: outer };
  }
  if (isTight) yield* wide();
  // Only now what rests on a class.
  for (const outer of chain.slice(1, MOST_NAMED_SCOPES)) {
    const { target, sturdiness } = scene.ask.target(outer.id, true);
    if (sturdiness === 'stable') yield { target, node: outer };
  }
}

/** The node as it was before the gesture. A page's body is the same one, whatever is in it. */
export const earlierOf = ({ changes }: Scene, node: SnapshotNode): SnapshotNode | undefined =>
  changes.pairs.get(node.id)?.before;

export interface TextClaim {
  score: number;
  reason: string | ((meaning: Meaning | undefined) => string);
  datesBy?: Circumstances['datesBy'];
  /** Write it only if the block has a label, a header or a name. */
  needsName?: boolean;
}

type Found = Pick<StepInput<'expect_text'>, keyof Target | 'exact' | 'inside' | 'wholeWords'>;

function withinScope(scene: Scene, block: Block, wanted: TextExpectation): Found | undefined {
  const { before, after } = scene;
  // A bare number or sign would be found by accident in a wide scope.
  const isTight = !/\p{L}{2}/u.test(String(wanted.text ?? wanted.pattern).replace(/\{[^}]*\}/g, ''));
  for (const { target, node } of scopesAround(scene, block.node, isTight)) {
    if (isTight && target.selector === 'body' && wanted.pattern) continue;
    const was = earlierOf(scene, node);
    if (block.isExcerpt) {
      if (!matchesText(before.text.of(was), wanted)) return target;
    } else if (
      nodesReading(before, was, wanted).length === 0 &&
      (!isTight || nodesReading(after, node, wanted).length === 1)
    ) {
      return { ...target, inside: true };
    }
  }
  return undefined;
}

export function textCheck(
  scene: Scene,
  block: Block,
  { score, reason, datesBy, needsName }: TextClaim,
): Candidate | undefined {
  const { ask, after } = scene;
  const { node, text, earlier } = block;
  const wanted = expectation(text, { ...scene.circumstances, datesBy });
  if (earlier !== undefined && matchesText(earlier, { ...wanted, exact: !block.isExcerpt })) return undefined;

  const wrappers = chainIn(scene, node).filter(
    (outer) => after.text.of(outer) === text && !/^(html|body)$/.test(outer.tag),
  );
  const isWhole = wrappers.length > 0 && !wrappers.some(({ id }) => ask.hasHoverText(id));
  const own = (nodes: SnapshotNode[], ...accepted: string[]): Found | undefined => {
    const isByOwnWords = ({ selector }: Target): boolean => selector.includes(quoteInSelector(text));
    const found = nodes
      .map((each) => ({ each, ...ask.target(each.id, true) }))
      .find(({ sturdiness, target }) => accepted.includes(sturdiness) && !isByOwnWords(target));
    // A wrapper, such as the place of all toasts, may come to hold more.
    return found && { ...found.target, ...(found.each === node ? { exact: true } : { inside: true }) };
  };
  const named = isWhole
    ? own(wrappers.filter((each) => mayBeNamed(each) && (each === node || !isLiveArea(each))).slice(0, 2), 'named')
    : undefined;
  const meaning = isWhole && (!named || typeof reason !== 'string') ? meaningOf(scene, node) : undefined;
  const found =
    named ??
    (meaning && { selector: meaning.selector, exact: true }) ??
    (needsName
      ? undefined
      : (withinScope(scene, block, wanted) ?? (isWhole ? own([node], 'named', 'stable', 'weak') : undefined)));
  if (!found || (!found.exact && !hasWords(text) && found.selector === 'body')) return undefined;
  return {
    step: { action: 'expect_text', ...found, ...wanted, reason: typeof reason === 'string' ? reason : reason(meaning) },
    score,
    subject: node,
    before: earlier ? { text: earlier.replaceAll(GAP, '…').slice(0, MOST.excerpt) } : undefined,
  };
}
