// Finds what a script prints in place of a value that it lacks: NaN, undefined, [object Object] or Invalid Date.
import { valueOf } from '../dom/state.ts';
import { visibleText } from '../dom/text.ts';
import type { Audit, Proposal } from './audit.ts';
import { chainOf, type Part } from './page/layout.ts';

const RAW = /(?<![A-Za-z_])(?:NaN(?=NaN|[a-z]{0,2}\b)|undefined(?!_)|\[object [A-Z]\w+\]|Invalid [Dd]ate(?:Time)?\b)/;
const CODE = 'code, pre, kbd, samp, var, tt, q, blockquote, textarea, [contenteditable], [role=code], [role=log]';
const USER_CONTENT = /markdown|markup|prose|wiki|editor|console|terminal/i;
/** A longer text is a person's sentence about such a value, more likely than a template that printed one. */
const MOST_WORDS = 12;
/** The words around one that is talked about: "is undefined", "undefined behaviour", "Fix NaN", or in quotes. */
const SAID_BEFORE =
  /(\b(be|an?|the|or|not|returns?|returned|shows?|showing|fix(es|ed)?|handles?|avoid|about|why|when|if|(value|behaviou?r|result|it|\w+\.\w+) is|propert(y|ies)( \S+)? of) |["'`“‘=]\s?)$/i;
const SAID_AFTER =
  /^( (behaviou?r|variable|reference|method|function|index|symbol|propert|value|error|check|is not|when|format)|["'`”’])/i;

/** Code, and what a user wrote, may say anything. */
export const isQuotedContent = (part: Part): boolean =>
  (/mono|courier|consolas/i.test(part.style.fontFamily) &&
    chainOf(part).some(({ style }) => style.whiteSpace.startsWith('pre'))) ||
  chainOf(part)
    .slice(0, -2)
    .some(({ element }) => element.matches(CODE) || USER_CONTENT.test(element.classList.value));

function propose(part: Part, text: string, verb: string): Proposal[] {
  const match = RAW.exec(text);
  if (!match || text.split(' ').length > MOST_WORDS || isQuotedContent(part)) return [];
  const [raw] = match;
  const [before, after] = [text.slice(0, match.index), text.slice(match.index + raw.length)];
  // A form's own message is written "Invalid date", as Moment's is.
  const isValidation = raw === 'Invalid date' && !!part.element.closest('form, [role=alert], [class*=error]');
  if (isValidation || SAID_BEFORE.test(before) || SAID_AFTER.test(after)) return [];
  // The bare value would match every other finding of its kind.
  return [
    { element: part.element, text: text === raw ? undefined : text, problem: [`${verb} ${raw} in place of a value`] },
  ];
}

export const rawValue: Audit = ({ texts, controls }) => [
  ...texts
    .filter(({ text }) => RAW.test(text))
    .flatMap(({ part, text }) => {
      const isEmphasis = part.element.matches('em, i, b, strong, mark, a') && part.parent;
      return propose(part, isEmphasis ? visibleText(part.parent!.element) : text, 'shows');
    }),
  ...controls
    .filter(({ element }) =>
      element.matches('input:not([type=password], [type=checkbox], [type=radio], [type=search])'),
    )
    .flatMap((part) => propose(part, valueOf(part.element) ?? '', 'holds')),
];
