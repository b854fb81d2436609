import { escapePattern, matchesText } from '@witness/shared-schema/pattern';
import { locateGone } from '../selectors/locate.ts';
import { visibleText } from '../dom/text.ts';
import { isShown } from '../dom/visibility.ts';
import { isAlike } from './changes.ts';
import { isComplete, withEndsOfRuns } from './lists.ts';
import { isWhole, prominence, regionsOf } from './regions.ts';
import type { Candidate, Scene } from './scene.ts';
import { childrenOf, ancestryIn } from './element-view.ts';
import { GAP } from './texts.ts';
import { expectation, isVolatile } from '@witness/shared-schema/evidence';

const MOST_REGIONS = 4;
/** Short values with names of their own, such as the sums of a bill, each say something else. */
const MOST_VALUES = 8;
const LONGEST_VALUE = 40;
const WORTH_OF_VALUE = 6.1;
const MOST_GONE = 2;
const MOST_ORDERED = 4;
const LONGEST_EXCERPT = 90;

/** The nearest element, from this one outwards, that has a name of its own. The body always has. */
function anchorOf({ after, selectors }: Scene, element: Element): Element {
  return ancestryIn(after, element).find((outer) => selectors.isStable(outer, true)) ?? element;
}

function textBeforeOf({ changes, textBefore }: Scene, element: Element): string | undefined {
  const was = changes.pairs.get(element)?.was;
  return was && textBefore.of(was);
}

/** The start of a text, cut between words, where no volatile stretch is left half. */
function shorten(text: string): string {
  if (text.length <= LONGEST_EXCERPT) return text;
  const cut = text.slice(0, LONGEST_EXCERPT + 1);
  return (cut.includes(' ') ? cut.slice(0, cut.lastIndexOf(' ')) : cut).replace(
    /(?<=\p{L}) [^ ]*( [^ ]*)?\d.{0,12}$/u,
    '',
  );
}

/** The words from just before the first that differs. */
function fromFirstDifference(text: string, earlier = ''): string {
  if (text.length <= LONGEST_EXCERPT) return text;
  const [words, earlierWords] = [text.split(' '), earlier.split(' ')];
  const first = words.findIndex((word, at) => word !== earlierWords[at]);
  return words.slice(Math.max(0, (first < 0 ? words.length : first) - 2)).join(' ');
}

function exactCheck(scene: Scene, element: Element, worth: number): Candidate {
  const text = expectation(scene.textAfter.of(element), scene.circumstances);
  const before = textBeforeOf(scene, element)?.replaceAll(GAP, '…');
  const step = { action: 'expect_text' as const, ...scene.selectors.target(element, true), ...text, exact: true };
  return { step, subject: element, worth, before: before ? { text: shorten(before) } : undefined };
}

/** States a region's text: whole if the region has a name, or else as words within the nearest one that has. */
export function regionCheck(scene: Scene, region: Element, worth: number): Candidate[] {
  const { textAfter, circumstances, selectors } = scene;
  const anchor = anchorOf(scene, region);
  const text = textAfter.of(region);
  const earlier = textBeforeOf(scene, region);
  if (text === earlier) return [];
  const canBeExact = isWhole(scene, region);
  if (canBeExact && textAfter.of(anchor) === text && !anchor.matches('body')) return [exactCheck(scene, anchor, worth)];

  const anchorBefore = textBeforeOf(scene, anchor) ?? '';
  for (const run of textAfter.runsOf(region)) {
    const excerpt = shorten(fromFirstDifference(run, earlier));
    const wanted = expectation(excerpt, circumstances);
    const wholeWords = ` ${textAfter.of(anchor)} `.includes(` ${excerpt} `) || undefined;
    const isTelling = /[\p{L}\d]/u.test('text' in wanted ? wanted.text : wanted.pattern);
    if (!isTelling || matchesText(anchorBefore, { ...wanted, wholeWords })) continue;
    return [
      {
        step: { action: 'expect_text', ...selectors.target(anchor, true), ...wanted, wholeWords },
        subject: region,
        worth,
      },
    ];
  }
  // Those words were in the anchor already, so only a whole text can tell.
  if (isWhole(scene, anchor) && !anchor.matches('body')) return [exactCheck(scene, anchor, worth - 1)];
  return canBeExact ? [exactCheck(scene, region, worth - 2)] : [];
}

function orderCheck(scene: Scene, list: Element): Candidate[] {
  const { after, textAfter, circumstances, changes } = scene;
  const earlier = childrenOf(changes.pairs.get(list)?.before);
  const items = childrenOf(after.looks.get(list));
  const firstMoved = items.findIndex((item, at) => changes.pairs.get(item)?.was !== earlier[at]);
  const sayable = items
    .slice(Math.max(0, firstMoved - 1))
    .map((item) => shorten(textAfter.runsOf(item)[0] ?? ''))
    .filter((text) => text && !isVolatile(text, circumstances));
  // A sort that goes wrong often shows only at its far end.
  const hasEnd = sayable.length > MOST_ORDERED + 1 && isComplete(scene, list);
  const texts = hasEnd
    ? [...sayable.slice(0, MOST_ORDERED - 1), ...sayable.slice(-2)]
    : sayable.slice(0, MOST_ORDERED + 1);
  // Positioned items, as in a virtual list, are not seen in the order in which they stand.
  const tops = items.flatMap((item) => (after.looks.get(item)?.isUnread ? [] : after.looks.get(item)!.box));
  const isInFlow = tops.every((box, at) => at === 0 || box.y >= tops[at - 1]!.y - 1 || box.x > tops[at - 1]!.x);
  const heldBefore = matchesText(textBeforeOf(scene, list) ?? '', { pattern: texts.map(escapePattern).join('*') });
  if (firstMoved < 0 || texts.length < 2 || !isInFlow || heldBefore) return [];
  return [
    {
      step: { action: 'expect_order', ...scene.selectors.target(anchorOf(scene, list), true), texts },
      subject: list,
      worth: 8,
    },
  ];
}

/** That something has gone: by its own name if it has one, or else by its words being absent. */
function goneCheck(scene: Scene, element: Element, from: Element): Candidate[] {
  const { textBefore, selectors, circumstances } = scene;
  const text = shorten(textBefore.runsOf(element).find((run) => /[\p{L}\d]/u.test(run)) ?? '');
  const worth = text ? 7 : 4;
  const named = locateGone(element, isShown, selectors);
  if (named && !/^(text=|\.)/.test(named.selector)) {
    return [{ step: { action: 'expect_hidden', selector: named.selector }, subject: element, worth }];
  }
  const anchor = text && !isVolatile(text, circumstances) && !text.includes('…') ? anchorOf(scene, from) : undefined;
  const remaining = anchor && (scene.after.isSampled ? anchor.textContent : visibleText(anchor));
  // "Rename" has gone though "Renamed" has come, if it stood as a word of its own.
  const wholeWords =
    (remaining?.includes(text) &&
      !scene.after.isSampled &&
      matchesText(textBeforeOf(scene, anchor!) ?? '', { text, wholeWords: true })) ||
    undefined;
  if (anchor && !matchesText(remaining ?? '', { text, wholeWords })) {
    return [
      {
        step: { action: 'expect_text', ...selectors.target(anchor, true), text, wholeWords, present: false },
        subject: from,
        worth,
      },
    ];
  }
  return named
    ? [{ step: { action: 'expect_hidden', selector: named.selector }, subject: element, worth: worth - 1 }]
    : [];
}

export function textChecks(scene: Scene): Candidate[] {
  const { changes, after, before } = scene;
  const top = (element: Element): number => after.looks.get(element)?.box.y ?? 0;
  const stated: Candidate[] = [];
  const isCovered = (element: Element): boolean =>
    stated.some(({ step, subject }) => 'exact' in step && subject && ancestryIn(after, element).includes(subject));
  const ranked = regionsOf(scene)
    .map((region) => ({ region, points: prominence(scene, region) }))
    .toSorted((one, other) => other.points - one.points || top(one.region) - top(other.region));
  const isValueOfItsOwn = (region: Element): boolean =>
    changes.retexted.includes(region) &&
    scene.textAfter.of(region).length <= LONGEST_VALUE &&
    !stated.some(({ subject }) => subject && isAlike(subject, region) && subject.id === region.id) &&
    scene.selectors.isStable(region, true);
  const pointsOf = new Map(ranked.map(({ region, points }) => [region, points]));
  for (const region of withEndsOfRuns(scene, [...pointsOf.keys()]).slice(0, MOST_REGIONS * 3)) {
    if (stated.length >= MOST_VALUES || isCovered(region)) continue;
    const worth = 9 + Math.min(pointsOf.get(region)!, 2) / 2 - stated.length * 1.2;
    if (worth < WORTH_OF_VALUE && isValueOfItsOwn(region)) stated.push(...regionCheck(scene, region, WORTH_OF_VALUE));
    else if (stated.length < MOST_REGIONS) stated.push(...regionCheck(scene, region, worth));
  }

  const ordered = changes.rearranged
    .filter((list) => !isCovered(list))
    .slice(0, 2)
    .flatMap((list) => orderCheck(scene, list));

  const area = (element: Element): number => {
    const { width = 0, height = 0 } = before.looks.get(element)?.box ?? {};
    return width * height + (scene.textBefore.of(element) ? 1e7 : 0);
  };
  const movedOut = changes.rearranged.flatMap((from) =>
    childrenOf(changes.pairs.get(from)?.before)
      .filter((element) => after.looks.has(element) && after.looks.get(element)?.parent !== from)
      .map((element) => ({ element, from })),
  );
  const gone = [...changes.gone, ...movedOut]
    .filter(({ element, from }) => !(isCovered(from) && scene.textBefore.of(element)))
    .toSorted((one, other) => area(other.element) - area(one.element))
    .slice(0, MOST_GONE * 2)
    .flatMap(({ element, from }) => goneCheck(scene, element, from))
    .slice(0, MOST_GONE)
    .map((candidate, at) => ({ ...candidate, worth: candidate.worth - at * 2 }));
  return [...stated, ...ordered, ...gone];
}
