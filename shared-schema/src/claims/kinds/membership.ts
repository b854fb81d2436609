// Membership: a list gained an item, once, and kept the others; lost one; or holds just these, in this order.
import {
  ancestorsOf,
  type Reading,
  compareList,
  descendantsOf,
  digest,
  generalize,
  isCell,
  isControl,
  isOneOf,
  isRow,
  type ListExpectation,
  type SnapshotNode,
  SnapshotText,
} from '../../evidence/index.ts';
import { type Candidate, chainIn, firstOf, type Scene } from '../scene.ts';
import { MOST, SCORE } from '../scores.ts';
import { type Block, blocksIn } from '../text/blocks.ts';
import { isComplete, itemsOf, keysOf } from '../text/list-items.ts';
import { headerOf } from '../text/meaning.ts';
import { isInChrome, isMessage, type News, pathOf } from '../text/news.ts';
import { earlierOf, scopesAround } from '../text/text-check.ts';
import { echoOf } from './echo.ts';
import { itemValueClaims, stillShownClaims } from './values.ts';

interface Item {
  node: SnapshotNode;
  key: Block;
}

interface ListClaim extends Pick<ListExpectation, 'exact' | 'ordered'> {
  list: SnapshotNode;
  items: Item[];
  named: Item[];
  without?: Item[];
  /** The item whose own values are claimed too. */
  featured?: Item;
  reason: string;
  score: number;
}

/** A change lies no deeper than this below its list. */
const DEEPEST_CHANGE = 6;
/** Fewer like siblings than this may be a label and its value. */
const FEWEST_PLAIN_ITEMS = 3;
const MOST_IN_RECORD = 12;
const isTable = isOneOf('table form');
const isMenu = isOneOf('menu menubar tablist navigation toolbar');

/** All of a short list; of a long one the ends, where a fault in a loop shows. */
const endsOf = <Each>(all: Each[], most = MOST.items): Each[] =>
  all.length <= most ? all : [...all.slice(0, Math.ceil(most / 2)), ...all.slice(-(most >> 2 || 1))];

function keyedItems(scene: Scene, reading: Reading, list: SnapshotNode | undefined): Item[] {
  const nodes = itemsOf(reading, list);
  const keys = nodes[0] && keysOf(scene, reading, nodes[0]);
  return nodes.flatMap((node) => (keys?.has(node) ? { node, key: keys.get(node)! } : []));
}

const areControls = (reading: Reading, items: Item[]): boolean =>
  items.every(
    ({ node, key }) =>
      blocksIn(reading, node).length <= 2 &&
      (isControl(node) ||
        (blocksIn(reading, node).length === 1 &&
          ancestorsOf(reading.snapshot, key.node).some(
            (outer) => outer.role !== 'link' && !/^(a|label)$/.test(outer.tag) && isControl(outer),
          ))),
  );

function changeOf(scene: Scene, list: SnapshotNode): ListClaim | undefined {
  const { before, after, evidence } = scene;
  const [earlier, items] = [keyedItems(scene, before, earlierOf(scene, list)), keyedItems(scene, after, list)];
  const most = Math.max(earlier.length, items.length);
  const areRows = [...earlier, ...items].some(({ node }) => isRow(node));
  // What is dragged is an item, even alone in its column.
  if (
    most === 0 ||
    (!areRows && !evidence.gesture.isDrag && most < (earlier.length === items.length ? FEWEST_PLAIN_ITEMS : 2))
  )
    return undefined;
  // Buttons that come and go are a toolbar's. After typing they are suggestions.
  if (evidence.gesture.kind !== 'typing' && areControls(before, earlier) && areControls(after, items)) return undefined;
  // An item is the same one while it has its key, though its other values change.
  const waiting = new Set(items);
  const texts = new Map(items.map((item) => [item, new Set(blocksIn(after, item.node).map(({ text }) => text))]));
  const successors = earlier.map(({ key }) => {
    const successor = [...waiting].find((item) => texts.get(item)!.has(key.text));
    waiting.delete(successor!);
    return successor;
  });
  const gained = [...waiting];
  const lost = earlier.filter((_, at) => !successors[at]);
  const kept = items.filter((item) => !waiting.has(item));
  const isReordered = successors.filter(Boolean).some((item, at) => item !== kept[at]);
  const isEdit = gained.length === 1 && lost.length === 1 && items.indexOf(gained[0]!) === earlier.indexOf(lost[0]!);
  if (isEdit || (gained.length + lost.length === 0 && !isReordered)) return undefined;

  const base = { list, items, score: SCORE.membership };
  const others = endsOf(kept, MOST.items >> 1);
  const isFilter = evidence.gesture.kind === 'typing';
  if (
    !isReordered &&
    !isFilter &&
    gained.length > 0 &&
    lost.length <= (gained.length === 1 && kept.length > 1 ? 1 : 0)
  ) {
    const named = items.filter((item) => others.includes(item) || endsOf(gained, 3).includes(item));
    const what = gained.length === 1 ? 'the new item is listed once' : 'more items are listed';
    return {
      ...base,
      named,
      featured: gained.length === 1 ? gained[0] : undefined,
      reason: kept.length > 0 ? `${what}, and the others stay` : what,
    };
  }
  if (!isReordered && !isFilter && gained.length === 0 && lost.length === 1) {
    return {
      ...base,
      named: others,
      without: lost,
      reason: kept.length > 0 ? 'the item is gone, and the others stay' : 'the item is gone',
    };
  }
  const isSort = gained.length + lost.length === 0;
  const reason =
    items.length === 0 ? 'the list is empty' : isSort ? 'the list is in this order' : 'the list holds just these';
  return {
    ...base,
    named: endsOf(items),
    without: lost.slice(0, items.length > 1 && isComplete(scene, list) ? 0 : 1),
    exact: !isSort,
    ordered: true,
    reason,
  };
}

/** A list that came with what the gesture opened. */
function openedList(scene: Scene, news: News, list: SnapshotNode): ListClaim | undefined {
  const { evidence, after, before } = scene;
  const items = keyedItems(scene, after, list);
  if (items.length === 0) return undefined;
  // A record says several things, and not all of them are links, as in a menu. A section of a page says many more.
  const isRecord = ({ node }: Item): boolean => {
    const blocks = blocksIn(after, node);
    const inside = descendantsOf(after.snapshot, node);
    const hasPlainWords = blocks.some(
      (block) => !chainIn(scene, block.node).some((outer) => outer !== node && isControl(outer)),
    );
    const isSection = node.role !== 'row' && (blocks.length > MOST_IN_RECORD || inside.some(isTable));
    return (
      blocks.length > 1 &&
      hasPlainWords &&
      !isSection &&
      (node.role === 'row' || inside.some(({ role }) => role === 'link'))
    );
  };
  const from = evidence.before
    ? { url: digest(before.snapshot.url), path: digest(pathOf(before.snapshot.url)) }
    : evidence.landing?.from;
  const isNewAddress = from !== undefined && from.url !== digest(after.snapshot.url);
  const query = /\?([^#]*)/.exec(after.snapshot.url)?.[1] ?? '';
  const sought = encodeURIComponent((evidence.typed.at(-1) ?? '').replace(/\p{Cs}/gu, ''));
  const isSearch =
    evidence.gesture.kind === 'typing' ||
    (isNewAddress && sought !== '' && query.replaceAll('+', '%20').includes(sought));
  const isFiltered =
    isSearch ||
    (isNewAddress &&
      from.path === digest(pathOf(after.snapshot.url)) &&
      query !== '' &&
      !evidence.landing?.from?.isFromList);
  const isOptions = items[0]!.node.role === 'option';
  const areRecords = items.every(isRecord) && (items.length > 1 || isRow(items[0]!.node) || isSearch);
  const featured = items.filter(({ key }) => echoOf(scene, news, key.text) > 0);
  if (isFiltered && (areRecords || (evidence.gesture.kind === 'typing' && (isOptions || isRow(items[0]!.node))))) {
    return {
      list,
      items,
      named: endsOf(items),
      // Where one address serves every page, the page that first lists a new item differs only in its query too.
      featured: featured.length === 1 && !isSearch && news.isNew(featured[0]!.key) ? featured[0] : undefined,
      exact: true,
      ordered: true,
      score: SCORE.membership,
      reason: 'the list holds just these',
    };
  }
  // On a record's page, a list may be its fields or its history. Rows under headers are its parts.
  const cell = chainIn(scene, items[0]!.key.node).find(isCell);
  if (news.isRecord && !(cell && headerOf(scene, cell))) return undefined;
  const isPlainList = isRow(items[0]!.node) && !items.some(({ key }) => chainIn(scene, key.node).some(isControl));
  if (featured.length === 1 && (items.length > 1 || items[0]!.node.role === 'row') && (areRecords || isPlainList)) {
    const others = endsOf(
      items.filter((item) => item !== featured[0]),
      2,
    );
    const named = items.filter((item) => item === featured[0] || others.includes(item));
    return {
      list,
      items,
      named,
      featured: featured[0],
      score: SCORE.echo,
      reason: 'what was entered is listed once',
    };
  }
  const isNews = areRecords && items.length > 1 && items.some(({ key }) => news.isNew(key));
  return isNews
    ? { list, items, named: endsOf(items, 3), score: SCORE.openedList, reason: 'the items are listed' }
    : undefined;
}

/** The step, in the first scope where it is true now and was not before. What can't be verified is left out of it. */
function listCheck(
  scene: Scene,
  { list, named, without = [], exact, ordered, reason, score }: ListClaim,
): Candidate | undefined {
  const patternsOf = (some: Item[]): string[] | undefined =>
    some.length > 0 ? some.map(({ key }) => generalize(key.text, scene.circumstances)) : undefined;
  const plain = {
    items: patternsOf(named),
    without: patternsOf(without),
    ordered: (ordered && named.length > 1) || undefined,
  };
  const count = itemsOf(scene.after, list).length;
  const whole = exact && count > 0 && isComplete(scene, list) && (named.length === count ? { exact } : { count });
  const seen = { snapshot: scene.after.snapshot, text: new SnapshotText(scene.after.snapshot) };
  for (const wanted of whole ? [{ ...plain, ...whole }, plain] : [plain]) {
    for (const { target, node } of scopesAround(scene, list, named.length === 0)) {
      const [now, was] = [compareList(seen, node, wanted), earlierOf(scene, node)];
      // An only item has no sibling to show where it begins, so a part of it may stand for it.
      const found = count === 1 ? chainIn(scene, now.items[0]) : now.items;
      const isThisList = named.length === 0 || found.includes(named[0]!.node);
      if (now.fault || !isThisList || (was && !compareList(scene.before, was, wanted).fault)) continue;
      return { step: { action: 'expect_list', ...target, ...wanted, reason }, score, subject: list };
    }
  }
  return undefined;
}

export function membershipClaims(scene: Scene, news: News): Candidate[] {
  const { changes, after } = scene;
  const changed = [
    ...changes.appeared,
    ...changes.retexted,
    ...changes.rearranged,
    ...changes.gone.map(({ from }) => from!),
  ];
  const around = new Set(changed.flatMap((node) => chainIn(scene, node).slice(0, DEEPEST_CHANGE)));
  const isContent = (list: SnapshotNode): boolean =>
    !chainIn(scene, list).some((outer) => isMenu(outer) || isControl(outer)) && !isMessage(scene, list);
  const hasMoved = news.isOpened && pathOf(scene.before.snapshot.url) !== pathOf(after.snapshot.url);
  const isNewList = (list: SnapshotNode): boolean => hasMoved || !changes.pairs.has(list.id);
  const fresh = changes.appeared.flatMap((root) => descendantsOf(after.snapshot, root));
  const areaOf = ({ list: { box } }: ListClaim): number => box.width * box.height;
  // A box around one item may be as wide as the page, and larger than the results beside it.
  const hasSeveral = ({ items }: ListClaim): number => Number(items.length > 1);
  const claims = [...new Set([...around, ...fresh])]
    .filter((list) => isContent(list) && !scene.evidence.selfUpdating.includes(list.id))
    .flatMap((list) => {
      if (!isNewList(list)) return changeOf(scene, list) ?? [];
      return (
        (list.parts.length > 0 &&
          (scene.evidence.gesture.kind === 'typing' || !isInChrome(scene, list)) &&
          openedList(scene, news, list)) ||
        []
      );
    });
  // What is in an item of a list that changed is that item's business.
  const isAround = (outer: ListClaim, list: SnapshotNode): boolean =>
    outer.list !== list &&
    !isNewList(outer.list) &&
    chainIn(scene, list).includes(outer.list) &&
    listCheck(scene, outer) !== undefined;
  const outermost = claims.filter(({ list }) => isNewList(list) || !claims.some((other) => isAround(other, list)));
  const ranked = outermost.toSorted(
    (one, other) => other.score - one.score || hasSeveral(other) - hasSeveral(one) || areaOf(other) - areaOf(one),
  );
  return firstOf(ranked, news.isOpened && ranked.every(({ list }) => isNewList(list)) ? 1 : MOST.lists, (made) => {
    const check = listCheck(scene, made);
    if (!check) return undefined;
    const { featured, items, list } = made;
    const isWhole = made.exact ?? made.ordered ?? (isNewList(list) && !news.isRecord);
    for (const item of items) if (isWhole && item !== featured) news.claimed.add(item.node);
    for (const { key } of made.named) news.claimed.add(key.node);
    const valuesOf = ({ node, key }: Item): Block[] => blocksIn(after, node).filter((each) => each.node !== key.node);
    const values = featured
      ? itemValueClaims(scene, news, valuesOf(featured))
      : stillShownClaims(scene, news, isWhole || isNewList(list) ? [] : items.flatMap(valuesOf));
    return [check, ...values];
  }).flat();
}
