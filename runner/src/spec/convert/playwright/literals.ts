// Escapes a spec's values for generated code.
import { collapseSpace, escapePattern, parsePattern, type TextExpectation } from '@witness/shared-schema';
import { escapeRegExp } from '@witness/shared-schema/secrets';

/** Code that is to stand in the output as it is. Whatever is not marked so is data, and is written as a literal. */
export class Code {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

/** These end a line in JavaScript, or can make it read as something else than it is. */
const UNSAFE_CHARACTERS = /[\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;
const visibly = (source: string): string =>
  source.replace(UNSAFE_CHARACTERS, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Stands in a text for the variable that holds a date or another value of the run. No escaping or encoding changes it. */
export const markOf = (variable: Code): string => `WITNESS0${variable.source}0WITNESS`;
const MARK = /WITNESS0((?:quoted_|encoded_)?(?:date\d*|(?:var|unique)_\w+?))0WITNESS/;

/** The values that this text's marks stand for are to be escaped for a quoted selector, or for a URL. */
export const withMarksAs = (form: 'quoted' | 'encoded', text: string): string =>
  text.replace(/WITNESS0(?=var_)/g, `$&${form}_`);

const expressionOf = (mark: string): string =>
  mark.replace(/^quoted_(.*)/, 'JSON.stringify($1).slice(1, -1)').replace(/^encoded_(.*)/, 'encodeURI($1)');

const PLACEHOLDER = /(?<!\\)\{[a-z]+\}/;

/** A text with marks as a sum of literals and variables. */
const sumOf = (text: string, write: (variable: string) => string): string =>
  text
    .split(MARK)
    .flatMap((part, at) => (at % 2 === 1 ? write(expressionOf(part)) : part ? literal(part) : []))
    .join(' + ');

function regExpLiteral(value: RegExp): string {
  const { source, flags } = value;
  const written = MARK.test(source)
    ? `new RegExp(${sumOf(source, (variable) => `literally(${variable})`)}, '${flags}')`
    : visibly(String(value));
  return PLACEHOLDER.test(source) ? `withTypes(${written})` : written;
}

function literal(value: unknown): string {
  if (value instanceof Code) return value.source;
  if (value instanceof RegExp) return regExpLiteral(value);
  if (typeof value === 'string' && MARK.test(value)) return sumOf(value, (variable) => variable);
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  if (typeof value === 'string') {
    const inner = JSON.stringify(value).slice(1, -1);
    return visibly(`'${inner.replace(/\\.|'/g, (token) => ({ '\\"': '"', "'": "\\'" })[token] ?? token)}'`);
  }
  if (typeof value !== 'object' || value === null) return String(value);
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return `{ ${fields.map(([name, field]) => `${/^[a-z_$][\w$]*$/i.test(name) ? name : literal(name)}: ${literal(field)}`).join(', ')} }`;
}

/** The one way in which values get into generated code, so that a spec's text can never become code. */
export const js = (parts: TemplateStringsArray, ...values: unknown[]): Code =>
  new Code(parts.reduce((source, part, at) => source + literal(values[at - 1]) + part));

/** A list of arguments, without those at its end that say nothing. */
export function args(...values: unknown[]): Code {
  const isEmpty = (value: unknown): boolean => value === undefined || literal(value) === '{  }';
  return new Code(
    values
      .slice(0, values.findLastIndex((value) => !isEmpty(value)) + 1)
      .map(literal)
      .join(', '),
  );
}

export const indented = (lines: Code | Code[]): Code[] => [lines].flat().map(({ source }) => new Code(`  ${source}`));

export const comment = (words: string): Code => new Code(`// ${visibly(collapseSpace(words))}`);

/** A typed placeholder stays as it is written, and the exported file fills it in. */
export function regExpOf(pattern: string, { exact = false, wholeWords = false } = {}): RegExp {
  const [start, end] = exact ? ['^', '$'] : wholeWords ? ['(^|\\s)', '(\\s|$)'] : ['', ''];
  const { literals, gaps } = parsePattern(pattern);
  const parts = literals.map((part, at) => {
    const gap = gaps[at];
    return escapeRegExp(part) + (gap === undefined ? '' : gap === '*' ? '.+' : `{${gap}}`);
  });
  return new RegExp(start + parts.join('') + end, gaps.length > 0 ? 's' : '');
}

/** Playwright collapses white space for a string, but not for a regular expression. */
export function textMatcher({ text, pattern, exact, wholeWords }: TextExpectation): string | RegExp {
  if (pattern === undefined && (exact || !wholeWords)) return collapseSpace(String(text));
  const { source, flags } = regExpOf(collapseSpace(pattern ?? escapePattern(String(text))), {
    wholeWords: wholeWords && !exact,
  });
  const spaced = source.replaceAll(' ', '\\s+');
  return new RegExp(exact ? `^\\s*${spaced}\\s*$` : spaced, flags);
}

/** Playwright gives a URL as the browser writes it. */
export const encoded = (pattern: string): string =>
  withMarksAs('encoded', pattern).replace(/[^!-~]+/gu, (run) => encodeURI(Buffer.from(run).toString()));
