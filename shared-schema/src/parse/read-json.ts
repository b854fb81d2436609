// Parses JSON with comments and trailing commas. There is a tree only when there are no syntax errors.
import { type Node, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import { quote } from '../actions/phrases.ts';
import { LIMITS } from './limits.ts';

export interface JsonSyntaxError {
  offset: number;
  message: string;
}

const JSONC_OPTIONS = { allowTrailingComma: true };
const STRING_OR_COMMENT = String.raw`"[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"?|//.*|/\*[^]*?(?:\*/|$)`;
/** White space that JSON refuses, and that comes along when text is copied from a web page or files are joined. */
const NON_JSON_SPACE = String.raw`[\u00a0\u2000-\u200b\u202f\u3000\ufeff\f]`;

const MESSAGES: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  CommaExpected: 'A comma is missing before this.',
  ColonExpected: 'A colon is missing after the name.',
  ValueExpected: 'A value is missing here.',
  PropertyNameExpected: 'A name in double quotes belongs here.',
  CloseBraceExpected: 'A closing } is missing. Was the file cut short?',
  CloseBracketExpected: 'A closing ] is missing. Was the file cut short?',
  EndOfFileExpected: 'The spec has ended, but the file goes on. Keep one spec in a file.',
  UnexpectedEndOfString: 'This text has no closing quote on its line.',
  UnexpectedEndOfComment: 'This comment has no closing */.',
  InvalidEscapeCharacter: 'A backslash in this text must be written twice (\\\\). In a path, use / instead.',
  InvalidUnicode: 'A backslash in this text must be written twice (\\\\). In a path, use / instead.',
  InvalidCharacter: 'This text holds a tab or another control character. Write a tab as \\t.',
};

function describeUnexpectedText(token: string): string {
  if (/^[“”„‘’«]/.test(token)) return 'These are curly quotes, as a word processor writes them. Use straight ones: ".';
  if (token.startsWith("'")) return 'JSON takes double quotes, not single ones.';
  if (token.startsWith('```')) return 'This is a Markdown fence. Keep only the JSON between the fences.';
  if (token.startsWith('<<<<<<<')) return 'This is a merge conflict marker. Resolve the conflict.';
  if (token.startsWith('#')) return 'A comment begins with //, not with #.';
  if (/^(true|false)$/i.test(token)) return `Write ${token.toLowerCase()} in lower case.`;
  // What follows an = may be a secret, in a file that was taken for a spec.
  return `${quote(token.replace(/=.*/s, '='))} is not JSON. Names and texts go in double quotes.`;
}

/** Ends the search for syntax errors. */
class StopScanning extends Error {}

/** A pass that builds nothing, so that a file past the limits is refused before it can fill the stack or the heap. */
function findSyntaxErrors(text: string): JsonSyntaxError[] {
  const faults: JsonSyntaxError[] = [];
  const open: Set<string>[] = [];
  let values = 0;
  const note = (offset: number, message: string, { last = false } = {}): void => {
    if (faults.push({ offset, message }) >= LIMITS.listedProblems || last) throw new StopScanning();
  };
  const count = (offset: number): void => {
    if (++values > LIMITS.values) note(offset, `The file holds more than ${LIMITS.values} values.`, { last: true });
  };
  const enter = (offset: number): void => {
    count(offset);
    if (open.push(new Set()) <= LIMITS.nesting) return;
    note(offset, `This is nested more than ${LIMITS.nesting} levels deep.`, { last: true });
  };
  const leave = (): void => void open.pop();
  try {
    visit(
      text,
      {
        onObjectBegin: enter,
        onArrayBegin: enter,
        onObjectEnd: leave,
        onArrayEnd: leave,
        onLiteralValue: (_value, offset) => count(offset),
        onObjectProperty(name, offset) {
          const names = open.at(-1);
          if (names?.has(name) && name !== 'comment') note(offset, `${quote(name)} is given twice. Keep one.`);
          names?.add(name);
        },
        onError(code, offset, length) {
          const kind = printParseErrorCode(code);
          const token = text.slice(offset, offset + Math.min(length, 200));
          // The parser recovers from a missing comma. After any other error, later errors are spurious.
          const isRecoverable = kind === 'CommaExpected' && /^["{]/.test(token);
          const message = offset >= text.length ? 'The file ends in the middle of the spec.' : MESSAGES[kind];
          note(offset, message ?? describeUnexpectedText(token), { last: !isRecoverable });
        },
      },
      JSONC_OPTIONS,
    );
  } catch (thrown) {
    if (!(thrown instanceof StopScanning)) throw thrown;
  }
  return faults;
}

export function readJson(written: string): { tree?: Node; faults: JsonSyntaxError[] } {
  const text = new RegExp(NON_JSON_SPACE).test(written)
    ? written.replace(new RegExp(`(${STRING_OR_COMMENT})|${NON_JSON_SPACE}`, 'g'), (_all, kept?: string) => kept ?? ' ')
    : written;
  if (text.trim() === '') return { faults: [{ offset: 0, message: 'The file is empty. A spec needs "steps".' }] };
  const faults = findSyntaxErrors(text);
  return { tree: faults.length === 0 ? parseTree(text, [], JSONC_OPTIONS) : undefined, faults };
}
