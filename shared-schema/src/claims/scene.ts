// Sorts what differs between a gesture's two snapshots into its effects and the rest. Every kind of claim starts from this.
import { MOST } from './scores.ts';
import type { StepInput } from '../actions/table.ts';
import {
  ancestorsOf,
  childrenOf,
  type Circumstances,
  circumstancesOf,
  type Diff,
  diffSnapshots,
  nodeIn,
  type Reading,
  type Snapshot,
  type SnapshotNode,
  SnapshotText,
} from '../evidence/index.ts';
import { type Cause, type Evidence, type PageQuestions, questionsOf, type Target } from './evidence.ts';

export interface Scene {
  evidence: Evidence;
  ask: PageQuestions;
  /** Empty where the gesture loaded the document. */
  before: Reading;
  /** Its text has a gap for whatever is unsteady. */
  after: Reading;
  /** Only what the gesture caused; `pairs` has all. */
  changes: Diff;
  circumstances: Circumstances;
  /** The gesture's element and its ancestors, as they are now or else as they were. */
  targetChain: SnapshotNode[];
  /** Whether a change to the node came from something other than the gesture. */
  isIncidental(node: SnapshotNode): boolean;
}

/** A check that could be written. */
export interface Candidate {
  step: StepInput;
  score: number;
  /** The node whose change would make it untrue. */
  subject?: SnapshotNode;
  /** What each style was before the gesture, or the text under the key `text`. */
  before?: Record<string, string>;
}

/** A virtual list places at least this many rows itself, in any order, and keeps a few more or fewer than are seen. */
const FEWEST_PLACED_ROWS = 4;

export const isPointerMove = ({ gesture }: Evidence): boolean => gesture.kind === 'hover' || gesture.kind === 'scroll';

export const isPlacedByScript = (snapshot: Snapshot, node: SnapshotNode): boolean =>
  childrenOf(snapshot, node).filter(({ layout }) => layout.position === 'absolute').length >= FEWEST_PLACED_ROWS;

export function sceneOf(evidence: Evidence, live?: PageQuestions): Scene {
  const { gesture, after, causes } = evidence;
  const before = evidence.before ?? { ...after, nodes: {}, root: undefined, url: '', title: '' };
  const ask = questionsOf(evidence, live);
  const [removed, selfUpdating, passing, hoverTimed] = [
    evidence.removed,
    evidence.selfUpdating,
    evidence.passing,
    evidence.hoverTimed,
  ].map((ids) => new Set(ids)) as [Set<number>, Set<number>, Set<number>, Set<number>];
  const isOwn = (cause: Cause): boolean => (isPointerMove(evidence) ? cause.trigger === gesture.kind : cause.byGesture);
  const chainOf = (node: SnapshotNode): SnapshotNode[] =>
    after.nodes[node.id] ? ancestorsOf(after, after.nodes[node.id]) : ancestorsOf(before, node);
  const isHoverOnly = (node: SnapshotNode): boolean => gesture.kind !== 'hover' && node.isHoverOnly;

  function hasOtherCause(node: SnapshotNode): boolean {
    const chain = chainOf(node);
    if (chain.some(({ id }) => selfUpdating.has(id)) || (gesture.kind !== 'hover' && hoverTimed.has(node.id)))
      return true;
    const nearest = chain.map(({ id }) => causes[id]).find(Boolean);
    return nearest !== undefined && !isOwn(nearest);
  }

  function isUnsteady(node: SnapshotNode): boolean {
    const cause = causes[node.id];
    if (selfUpdating.has(node.id) || 'datetime' in node.attributes || isHoverOnly(node)) return true;
    if (cause && isOwn(cause)) return false;
    const wasThere = node.id in before.nodes;
    // What scrolling brought stays, and a replay scrolls too.
    return (
      (passing.has(node.id) && wasThere) ||
      (cause !== undefined && cause.trigger !== 'scroll' && (cause.isContent || !wasThere))
    );
  }

  const diff = diffSnapshots(before, after, {
    isRemoved: ({ id }) => removed.has(id),
    isRewritten: ({ id }) => causes[id]?.isContent ?? false,
  });
  const isEffect = (node: SnapshotNode): boolean => !hasOtherCause(node) && !isHoverOnly(node);
  const plainText = new SnapshotText(after);
  const target = nodeIn(after, gesture.target) ?? nodeIn(before, gesture.target);
  return {
    evidence,
    ask,
    before: { snapshot: before, text: new SnapshotText(before) },
    after: { snapshot: after, text: new SnapshotText(after, (node) => isUnsteady(node) && plainText.of(node) !== '') },
    changes: {
      pairs: diff.pairs,
      appeared: evidence.before ? diff.appeared.filter(isEffect) : diff.appeared,
      gone: diff.gone.filter(({ node, from }) => from && isEffect(node)),
      retexted: diff.retexted.filter((node) => !hasOtherCause(node)),
      rearranged: diff.rearranged.filter(({ id }) => !selfUpdating.has(id)),
    },
    circumstances: {
      ...circumstancesOf(after, evidence.typed),
      host: evidence.base.replace(/^\w+:\/\//, ''),
      drawn: new Set(evidence.drawn),
    },
    targetChain: target ? chainOf(target) : [],
    isIncidental: (node) => hasOtherCause(node) || chainOf(node).some(isHoverOnly),
  };
}

/** The node and its ancestors as they are now. */
export const chainIn = ({ after }: Scene, node: SnapshotNode | undefined): SnapshotNode[] =>
  ancestorsOf(after.snapshot, node);

/** The way to a node, unless that is only its position. */
export function targetOf({ ask }: Scene, node: SnapshotNode, isStableOnly = false): Target | undefined {
  const { target, sturdiness } = ask.target(node.id, false);
  return sturdiness === 'position' || (isStableOnly && sturdiness === 'weak') ? undefined : target;
}

/** How many levels up a node and the gesture's element may meet, to count as parts of one widget. */
const NEAR_LEVELS = 3;

export function isNearTarget(scene: Scene, node: SnapshotNode): boolean {
  const chain = chainIn(scene, node);
  const steps = chain.slice(0, NEAR_LEVELS + 1).findIndex((outer) => scene.targetChain.includes(outer));
  return steps === 0 || (steps > 0 && scene.targetChain.indexOf(chain[steps]!) < NEAR_LEVELS);
}

/** Lowers each candidate's score by its place in the list. */
export const inTurn = (candidates: Candidate[], step: number): Candidate[] =>
  candidates.map((candidate, at) => ({ ...candidate, score: candidate.score - at * step }));

/** The first `most` results. Working one out may ask the page, so the rest are not tried. */
export function firstOf<Item, Result>(items: Item[], most: number, make: (item: Item) => Result | undefined): Result[] {
  const results: Result[] = [];
  for (const item of items.slice(0, MOST.examined)) {
    const result = results.length < most ? make(item) : undefined;
    if (result !== undefined) results.push(result);
  }
  return results;
}
