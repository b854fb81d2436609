// Resolves any selector of a spec within the page, as a replay would.
import { isByMeaning, substitute } from '@witness/shared-schema/evidence';
import { Ivya } from 'ivya';
import { ENGINES, wordsIn } from './engines.ts';

const LINK = /(?:"(?:[^"\\]|\\.)*"|(?<!>)>(?!>)|[^">])+/g;

function query(selector: string, root: Node): Element[] {
  try {
    return Ivya.create({ browser: 'chromium' }).queryLocatorSelectorAll(selector, root);
  } catch {
    return [];
  }
}

function follow(scopes: Node[], link: string): Node[] {
  const [, name = '', body = ''] = /^(\w+)=([^]*)$/.exec(link) ?? [];
  if (name === 'nth') return scopes.slice(Number(body)).slice(0, 1);
  if (name === 'visible')
    return scopes.filter(
      (scope) => (scope as Element).checkVisibility({ visibilityProperty: true }) === (body === 'true'),
    );
  const engine = Object.hasOwn(ENGINES, name) && ENGINES[name as keyof typeof ENGINES];
  return [
    ...new Set(scopes.flatMap((scope) => (engine ? engine(scope as Element, wordsIn(body)) : query(link, scope)))),
  ];
}

/** What the selector matches in this frame; nothing when it can't be parsed. */
export function resolveSelector(written: string, root: Node = document): Element[] {
  const selector = substitute(written, new Date());
  if (!isByMeaning(selector)) return query(selector, root);
  return Array.from(selector.matchAll(LINK), ([link]) => link.trim()).reduce(follow, [root]) as Element[];
}
