// Finds what a page no longer has or says: a control, a landmark, its words, or content that has loaded.
import { ancestorsOf } from '../snapshot.ts';
import { areaOf, ratioOf } from './boxes.ts';
import { isLoadingSign, isTranslationKey, markupIn } from './code-words.ts';
import type { Comparison, ViewFault } from './comparison.ts';
import { describe, hasWords, isControl, isLandmark, namesOf, textOf, withRole, wordsIn } from './elements.ts';
import { type Line, linesOf } from './outline.ts';

/** A smaller control, such as a skip link or a text area that only takes the keys, is not one that people see. */
const SMALLEST_CONTROL_PX = 6;
const LONGEST_QUOTE = 60;

const contentOf = (line: Line): Line[] => line.children.flatMap(linesOf).filter(({ words }) => words !== undefined);

/** Whether half or more of the words and controls that a line held are gone. */
function isEmptied({ matches }: Comparison, line: Line): boolean {
  const content = contentOf(line);
  return content.length > 0 && content.filter((each) => !matches.get(each)?.isSure).length * 2 >= content.length;
}

export function goneParts(comparison: Comparison): ViewFault[] {
  const { outline, matches, variable, index } = comparison;
  function isGone(line: Line): boolean {
    if (matches.get(line)?.isSure || variable.has(line) || line.flags.includes('hidden')) return false;
    if (Math.min(line.box.width, line.box.height) < SMALLEST_CONTROL_PX) return false;
    // One that was found by its place has been reworded. One without a name or an id can't be told from others.
    if (isControl(withRole(line))) return !matches.has(line) && (hasWords(line) || line.id !== undefined);
    if (!isLandmark(withRole(line))) return false;
    // Only its markup has changed if what it held is still there, or a box of its size is.
    if (contentOf(line).some(hasWords))
      return isEmptied(comparison, line) && withRole(line).role !== comparison.nodeOf(line)?.role;
    if (matches.has(line)) return false;
    return !index.nodes.some(
      ({ role, box }) => role === withRole(line).role || ratioOf(areaOf(box), areaOf(line.box)) < 1.1,
    );
  }
  const outermost = (line: Line): Line[] => (isGone(line) ? [line] : line.children.flatMap(outermost));
  const lines = outermost(outline.root);
  if (!lines[0]) return [];
  return [
    {
      kind: 'gone',
      lines,
      others: lines.length - 1,
      detail: `${describe(lines[0])} is gone, or can no longer be seen.`,
    },
  ];
}

export function wordsTurnedToCode({ matches, index, variable }: Comparison): ViewFault[] {
  return [...matches].flatMap(([line, { node }]): ViewFault[] => {
    if (line.words === undefined || line.tag === 'img') return [];
    const text = textOf(node, index.texts) || index.texts.of(node);
    // Data may well be a name with dots in it.
    const isData = line.words === '*' && variable.has(line);
    if (!markupIn(text) && (isData || !isTranslationKey(text))) return [];
    const code = text.length > LONGEST_QUOTE ? markupIn(text) : text;
    return [{ kind: 'code', lines: [line], detail: `${describe(line)} now shows code in place of words: "${code}".` }];
  });
}

export function partsStillLoading(comparison: Comparison): ViewFault[] {
  const { matches, index, page } = comparison;
  const lineOf = new Map([...matches].map(([line, { node }]) => [node, line]));
  for (const sign of index.nodes.filter(isLoadingSign)) {
    const own = lineOf.get(sign);
    // An endless list keeps such a sign at its end, which is out of view.
    if (!own && !sign.isOnScreen) continue;
    const words = wordsIn(textOf(sign, index.texts));
    const isAsRecorded = own && (words ? own.words === words : own.classes.join() === namesOf(sign).classes.join());
    if (isAsRecorded && !isEmptied(comparison, own)) continue;
    const holder = ancestorsOf(page.snapshot, sign)
      .flatMap((node) => lineOf.get(node) ?? [])
      .find((line) => contentOf(line).length > 0 || (line === own && line.words !== undefined && line.words !== '*'));
    if (!holder) continue;
    const isMissing = (line: Line): boolean => !matches.get(line)?.isSure && !line.flags.includes('optional');
    const hasLostContent =
      holder === own ||
      holder.children.some((line) => isMissing(line) && (line.words !== undefined || isEmptied(comparison, line)));
    if (hasLostContent)
      return [
        {
          kind: 'loading',
          lines: [holder],
          nodes: [sign],
          detail: `${describe(holder)} had content, and is still loading.`,
        },
      ];
  }
  return [];
}

/** Texts that read otherwise, which is no fault. */
export function rewordings({ matches, index, variable }: Comparison): string[] {
  return [...matches].flatMap(([line, { node }]) => {
    if (!line.words || line.words.includes('*') || variable.has(line)) return [];
    const words = wordsIn(textOf(node, index.texts) || index.texts.of(node));
    return words && words !== line.words ? `"${line.words}" now reads "${words}"` : [];
  });
}
