// For `update`: finds what words that the page no longer has have become, by their place in the recorded views.
import { quoteInSelector, type SnapshotNode } from '@witness/shared-schema/evidence';
import { Comparison, type Line, linesOf, PageIndex, parseOutline, textOf, wordsIn } from '@witness/shared-schema/views';
import { isShown } from '../../dom/visibility.ts';
import { resolveSelector } from '../../selectors/resolve.ts';
import { nameOf } from '../../selectors/search.ts';
import { scanAtOnce } from '../../snapshot/scan.ts';
import { viewPage } from '../../snapshot/view-page.ts';
import { likeness } from '../causes/similarity.ts';

export interface Rename {
  old: string;
  now: string;
}

/** The spec's outlines: those that may show this page, the likeliest first, and all of them. */
interface Outlines {
  near: string[][];
  all: string[][];
}

interface Question extends Outlines {
  /** The parts of a selector that finds nothing. */
  parts: string[];
  /** The spec's own selectors, whose elements are other ones. */
  selectors: string[];
  /** What the journey types is data, and is never renamed. */
  typed: string[];
  /** Those that earlier steps have found. */
  learnt: Rename[];
  /** The words are all that the step checks, so a likeness is not enough. */
  needsPlace: boolean;
}

/** "Save" and "Save changes" are alike, and so are "New project" and "Add project". */
const LEAST_LIKENESS = 0.6;
/** Each name is tried as a selector. */
const MOST_NAMES_TRIED = 150;
const QUOTED = /"((?:[^"\\]|\\.)*)"/g;
/** These match few things whatever their name, so it tells something if just one name is new. */
const OF_A_KIND = /^(role=|number=|labelled=|cell=|\[placeholder=)/;

const digitsOf = (text: string): string => text.replace(/\D/g, '');

/** The page's words that no recorded view has on such an element: all of them, and those in the place of some old words. */
function readNewWords({ near, all }: Outlines): { anywhere: string[]; inPlaceOf: (old: string) => string[] } {
  const snapshot = scanAtOnce({ mustRead: new Set() });
  const page = viewPage(snapshot);
  const comparisons = near.map((outline) => new Comparison(parseOutline(outline), page));
  const index = new PageIndex(snapshot);
  const key = (tag: string, words = ''): string => `${tag} ${words}`;
  const recorded = new Set(
    all.flatMap((outline) => linesOf(parseOutline(outline).root)).map(({ tag, words }) => key(tag, words)),
  );
  function newWordsOf(node: SnapshotNode | undefined): string[] {
    if (!node) return [];
    const text = textOf(node, index.texts);
    if (recorded.has(key(node.tag, wordsIn(text))) && /\p{L}/u.test(wordsIn(text))) return [];
    const { placeholder, title } = node.attributes;
    // An icon's name may be a text that nobody sees.
    const name = node.role && nameOf(snapshot.elements.get(node.id)!);
    return [text, name, placeholder, title].filter((words): words is string => /\p{L}/u.test(words ?? ''));
  }
  const reads = (line: Line, old: string): boolean => line.words !== '*' && line.words === wordsIn(old);
  return {
    anywhere: [...new Set(index.nodes.flatMap(newWordsOf))],
    inPlaceOf: (old) =>
      comparisons.flatMap((comparison) =>
        linesOf(comparison.outline.root).flatMap((line) =>
          reads(line, old) ? newWordsOf(comparison.nodeOf(line)) : [],
        ),
      ),
  };
}

/** A selector with other words in it that finds one element. */
function findRenamed(question: Question): { selector: string; renames: Rename[] } | undefined {
  const { anywhere, inPlaceOf } = readNewWords(question);
  const parts = [...question.parts];
  const renames: Rename[] = [];
  const shown = (some: string[]): Element[] => resolveSelector(some.join(' >> ')).filter((element) => isShown(element));

  function newName(at: number, written: string, old: string): string | undefined {
    const fits = (now: string): boolean => {
      const tried = parts.with(
        at,
        parts[at]!.replace(written, () => quoteInSelector(now)),
      );
      const isOther = now === old || question.selectors.includes(tried.join(' >> '));
      return !isOther && digitsOf(now) === digitsOf(old) && shown(tried.slice(0, at + 1)).length > 0;
    };
    const learnt = question.learnt.flatMap((rename) => (rename.old === old ? rename.now : []));
    const placed = [...learnt, ...inPlaceOf(old)].find(fits);
    // A row with other words is another row.
    if (placed || question.needsPlace || /^row=|^(tr|li)\b|option/.test(parts[at]!)) return placed;
    const [best, next] = anywhere
      .map((now) => ({ now, score: likeness(old, now) }))
      .toSorted((one, other) => other.score - one.score)
      .slice(0, MOST_NAMES_TRIED)
      .filter(({ now }) => fits(now));
    const isAlike = best && best.score >= LEAST_LIKENESS && best.score !== next?.score;
    return isAlike || (!next && OF_A_KIND.test(parts[at]!)) ? best?.now : undefined;
  }

  for (const at of parts.keys()) {
    for (const [written, escaped = ''] of parts[at]!.matchAll(QUOTED)) {
      const old = escaped.replace(/\\(.)/g, '$1');
      if (shown(parts.slice(0, at + 1)).length > 0 || question.typed.some((typed) => old.includes(typed))) break;
      const now = newName(at, written, old);
      if (!now) continue;
      parts[at] = parts[at]!.replace(written, () => quoteInSelector(now));
      renames.push({ old, now });
    }
  }
  return renames.length > 0 && shown(parts).length === 1 ? { selector: parts.join(' >> '), renames } : undefined;
}

export const install = () => ({
  findRenamed,
  /** The new words that stand where the views have the old ones. */
  wordsInPlaceOf: (old: string, outlines: Outlines): string | undefined =>
    readNewWords(outlines)
      .inPlaceOf(old)
      .find((now) => digitsOf(now) === digitsOf(old)),
});
