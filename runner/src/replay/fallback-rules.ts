// Decides when a fallback's match is the element that the step meant, by the words in the step's selector.
import { collapseSpace } from '@witness/shared-schema';

const QUOTED = String.raw`(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)')`;
/** A name in a selector. The first group is set where Playwright takes it for a part of the element's words. */
const NAMED = new RegExp(
  String.raw`(?:(:has-text\(|:text\(|\*=|^row=)|:text-is\(|^(?:internal:)?(?:text|label)=|^|(?<=role=.*)\[name=|\[(?:aria-label|placeholder|title|alt|value)=)${QUOTED}`,
  'g',
);
const ID = /^(?:[\w-]*(?:#[\w-]+|\[(?:id|data-(?:test-?id|test|cy|qa))=[^\]]+\])|(?:id|data-test(?:-?id)?)=\S+)$/;

interface Name {
  words: string;
  isPart: boolean;
}

const plain = (words: string): string => collapseSpace(words).toLowerCase();

function namesIn(part: string): Name[] {
  const bare = /^text=(?!["'/])(.+)/.exec(part)?.[1];
  if (bare) return [{ words: plain(bare), isPart: true }];
  return [...part.matchAll(NAMED)].map(({ 1: loose, 2: double, 3: single = '' }) => ({
    words: plain((double ?? single).replace(/\\(.)/g, '$1')),
    isPart: loose !== undefined || part.includes(':has('),
  }));
}

/** Whether the match lacks the words that the selector names for it, or for the row that it stands in. */
export function hasOtherWords(selector: string, match: { words: string[]; rowText: string }): boolean {
  const parts = selector.split(' >> ').filter((part) => !/^(nth|visible)=/.test(part));
  const own = match.words.map(plain);
  const isOwn = ({ words, isPart }: Name): boolean =>
    own.some((each) => (isPart ? each.includes(words) : each === words));
  const ofRows = parts.slice(0, -1).flatMap((part) => (/^role=(?!row|listitem)/.test(part) ? [] : namesIn(part)));
  return !namesIn(parts.at(-1) ?? '').every(isOwn) || ofRows.some(({ words }) => !plain(match.rowText).includes(words));
}

export const isById = (selector: string): boolean => ID.test(selector);

/** Whether the selector finds its element by its words, so that it is lost when they change. */
export const namesWords = (selector: string): boolean => hasOtherWords(selector, { words: [], rowText: '' });
