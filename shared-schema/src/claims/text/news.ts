// What a gesture brought in words: whether the app answered or something was opened, and which texts are new.
import {
  type Snapshot,
  SnapshotText,
  ancestorsOf,
  digest,
  isChrome,
  isColumnHeader,
  isDialog,
  isHeading,
  isOneOf,
  isRow,
  namesOf,
  type SnapshotNode,
  urlPattern,
} from '../../evidence/index.ts';
import { chainIn, type Scene } from '../scene.ts';
import { MOST } from '../scores.ts';
import { blocksIn, textDigests, digestOf, type Block, freshBlocks } from './blocks.ts';

export interface News {
  blocks: Block[];
  /** The gesture opened a page, a dialog or a pane, with too much in it to state. */
  isOpened: boolean;
  isFirstPage: boolean;
  /** A button had this very page loaded again, so what is new on it is the app's answer. */
  isSamePage: boolean;
  /** What it opened is one thing out of a list, to be read. */
  isRecord: boolean;
  /** Whether the page did not show these words before the gesture. */
  isNew(block: Block): boolean;
  /** Nodes that a claim has stated. Later kinds of claim leave them, and all that is in them, alone. */
  claimed: Set<SnapshotNode>;
}

const isLive = isOneOf('alert status log output');
const isPopup = isOneOf('menu listbox');
const MESSAGE_NAMES =
  /(?<![a-z])(toasts?|flash|snackbar|notice|notification|alert|success|error|errorlist|errornote|invalid-feedback|messagelist)(?![a-z])/i;
/** A message's box is no more than this many levels around its words. */
const MESSAGE_LEVELS = 4;

export function isMessage(scene: Scene, node: SnapshotNode): boolean {
  const chain = chainIn(scene, node);
  const isAnnounced = (outer: SnapshotNode): boolean =>
    isLive(outer) || /polite|assertive/.test(outer.attributes['aria-live'] ?? '');
  // A table of mails or of errors is data, whatever it is called.
  const inTable = chain.findIndex(({ tag }) => /^(tr|tbody|table)$/.test(tag));
  const named = chain.slice(0, inTable < 0 ? MESSAGE_LEVELS : Math.min(inTable, MESSAGE_LEVELS));
  return (
    chain.slice(0, MESSAGE_LEVELS + 2).some(isAnnounced) ||
    named.some((outer) => MESSAGE_NAMES.test(namesOf(outer)) && !/^(html|body)$/.test(outer.tag))
  );
}

/** Whether the node is a part of what every page has, or of a menu. */
export function isInChrome(scene: Scene, node: SnapshotNode): boolean {
  const chain = chainIn(scene, node);
  const inner = chain.findIndex((outer) => isDialog(outer) || outer.role === 'main');
  const isNamedSo = (outer: SnapshotNode): boolean =>
    /(?<![a-z-])(header|footer|nav|navbar|breadcrumbs?|(top|main)-menu)(?![a-z-])/i.test(outer.attributes.id ?? '');
  return chain
    .slice(0, inner < 0 ? undefined : inner)
    .some((outer) => isChrome(outer) || isPopup(outer) || isNamedSo(outer));
}

export const pathOf = (url: string): string => url.replace(/\?[^#]*/, '').replace(/#(?![/!]).*/, '');

/** Whether the gesture was on an item of a list of content. A menu's item says one thing, and a record's several. */
export function isInList(snapshot: Snapshot, target: SnapshotNode | undefined): boolean {
  const chain = ancestorsOf(snapshot, target);
  const row = chain.find(isRow);
  const isAside = chain.some((outer) => isChrome(outer) || isPopup(outer) || isColumnHeader(snapshot, outer));
  return row !== undefined && !isAside && blocksIn({ snapshot, text: new SnapshotText(snapshot) }, row).length > 1;
}

export function newsOf(scene: Scene): News {
  const { evidence, before, after, circumstances } = scene;
  const blocks = freshBlocks(scene);
  const from = evidence.landing?.from;
  let known: Set<string> | undefined;
  const knownTexts = (): Set<string> =>
    (known ??= new Set(evidence.before ? textDigests(evidence.before) : from?.texts));
  const hasMoved = !evidence.before || pathOf(before.snapshot.url) !== pathOf(after.snapshot.url);
  const brought = blocks.filter((block) => block.earlier === undefined);
  const isOpened =
    !evidence.before ||
    (hasMoved ? blocks : brought).length > MOST.answerTexts ||
    (hasMoved && blocks.some(({ node }) => chainIn(scene, node).some(isHeading)));
  const namesRecord =
    hasMoved &&
    /^[^?]*\{(id|token)\}(\/|\?|#|$)|[?&]id=\{id\}/.test(urlPattern(after.snapshot.url, evidence.base, circumstances));
  const isFromList = evidence.before
    ? isInList(evidence.before, evidence.before.nodes[evidence.gesture.target ?? 0])
    : (from?.isFromList ?? false);
  return {
    blocks,
    isOpened,
    isFirstPage: !evidence.before && (evidence.landing?.isFirstPage ?? false),
    isSamePage: !evidence.before && from?.isSubmit === true && from.url === digest(after.snapshot.url),
    isRecord: namesRecord || isFromList || (evidence.isInFrame && !evidence.before),
    isNew: (block) => !knownTexts().has(digestOf(after, block)),
    claimed: new Set(),
  };
}

export const unclaimed = (scene: Scene, { blocks, claimed }: News): Block[] =>
  blocks.filter(({ node }) => !chainIn(scene, node).some((outer) => claimed.has(outer)));

/** Notes the candidates' subjects as stated, and gives the candidates back. */
export function claim<Made extends { subject?: SnapshotNode }>({ claimed }: News, candidates: Made[]): Made[] {
  for (const { subject } of candidates) if (subject) claimed.add(subject);
  return candidates;
}
