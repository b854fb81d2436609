// Writes selectors as Playwright locators.
import { isByMeaning } from '@witness/shared-schema/evidence';
import { args, type Code, js, withMarksAs } from './literals.ts';

const QUOTED = String.raw`"((?:[^"\\]|\\["\\])*)"`;
const ROLE = new RegExp(String.raw`^role=([a-z]+)(?:\[name=${QUOTED}\])?$`);
const PLACEHOLDER = new RegExp(String.raw`^\[placeholder=${QUOTED}\]$`);
const ONLY_ONE = /(^|>> )(#[\w-]+|body|html|nth=-?\d+)$/;

const unescaped = (text = ''): string => text.replace(/\\(.)/g, '$1');

/** A selector's links. One that captures (`*`) or holds a regular expression is left whole. */
function linksOf(selector: string): string[] {
  if (/(^|>>)\s*\*\w+=|=\s*\/|['`]/.test(selector.replace(new RegExp(QUOTED, 'g'), ''))) return [selector];
  const links = [''];
  for (const [token] of selector.matchAll(/"(?:[^"\\]|\\.)*"|\\.|>>|[^]/g)) {
    if (token === '>>') links.push('');
    else links[links.length - 1] += token;
  }
  return links.map((link) => link.trim());
}

/** A test id stays a CSS selector: `getByTestId` would read the project's own `testIdAttribute`. */
function follow(scope: Code, link: string, at: number): Code {
  const [, role, name] = ROLE.exec(link) ?? [];
  if (role)
    return js`${scope}.getByRole(${args(role, name === undefined ? undefined : { name: unescaped(name), exact: true })})`;
  if (PLACEHOLDER.test(link))
    return js`${scope}.getByPlaceholder(${unescaped(PLACEHOLDER.exec(link)?.[1])}, { exact: true })`;
  if (at > 0 && /^nth=-?\d+$/.test(link)) return js`${scope}.nth(${Number(link.slice('nth='.length))})`;
  return at > 0 && link === 'visible=true'
    ? js`${scope}.filter({ visible: true })`
    : js`${scope}.locator(${withMarksAs('quoted', link)})`;
}

export const allMatches = (scope: Code, selector: string): Code => linksOf(selector).reduce(follow, scope);

/** In a spec the first match counts, unless the selector is by meaning; Playwright refuses a locator that has several. */
export const firstMatch = (scope: Code, selector: string): Code =>
  ONLY_ONE.test(selector) || isByMeaning(selector)
    ? allMatches(scope, selector)
    : js`${allMatches(scope, selector)}.first()`;

export const inFrames = (page: Code, frames: string[] = []): Code =>
  frames.reduce((scope, selector) => js`${firstMatch(scope, selector)}.contentFrame()`, page);
