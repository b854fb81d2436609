// Builds the regular expressions that find a known value, however a page or a browser has encoded it.
import { isCommonValue } from './shapes.ts';

/** A shorter value, such as one digit of a code, would be found in any text. */
const SHORTEST_SECRET = 3;
/** The base64 or hex of fewer bytes would turn up in other text by chance. */
const FEWEST_ENCODED_BYTES = 5;
/** A longer value is sought in pieces: a regular expression has a limit of size, and a page may cut the value short. */
const PIECE_LENGTH = 64;

const BASE64 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const ENTITIES: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', "'": 'apos' };
const SPACE = String.raw`(?:\s|\+|%(?:25)*(?:2[0bB]|0[9aAdD])|\\{1,4}[nrt]|&nbsp;)+`;
const BACKSLASHES = String.raw`(?:\\|%(?:25)*5[cC])+`;
const WORD_START = String.raw`(?<=^|[^\p{L}\p{N}]|%(?:25)?[\dA-F]{2}|\\[nrt])`;
const WORD_END = String.raw`(?![\p{L}\p{N}])`;

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

const hex = (code: number, digits = 2): string => code.toString(16).padStart(digits, '0');
const codesOf = (text: string): number[] => text.split('').map((unit) => unit.charCodeAt(0));
const utf8Of = (text: string): number[] =>
  (encodeURIComponent(text.replace(/\p{Cs}/gu, '\ufffd')).match(/%..|./g) ?? []).map((byte) =>
    byte.length > 1 ? Number.parseInt(byte.slice(1), 16) : byte.charCodeAt(0),
  );

/** One character: plain, percent-encoded any number of times, or escaped as in JSON, JavaScript or HTML. */
function characterPattern(character: string): string {
  const point = character.codePointAt(0)!;
  const anyCase = (digits: string): string => digits.replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
  const entities = [`#0*${point}`, `#x0*${anyCase(hex(point))}`, ENTITIES[character] ?? []].flat();
  const forms = [
    `&(?:amp;)*(?:${entities.join('|')});`,
    utf8Of(character)
      .map((byte) => `%(?:25)*${anyCase(hex(byte))}`)
      .join(''),
    codesOf(character)
      .map((code) => String.raw`\\{1,4}(?:u|x)0*${anyCase(hex(code))}`)
      .join(''),
    String.raw`\\{0,3}${escapeRegExp(character)}`,
  ];
  return `(?:${forms.join('|')})`;
}

/** Encoders differ in which characters they escape, so each character is matched on its own. */
const textPattern = (text: string): string =>
  text.replace(/(\s+)|(\\+)|[^A-Za-z\d]/gu, (character, space?: string, backslashes?: string) =>
    space ? SPACE : backslashes ? BACKSLASHES : characterPattern(character),
  );

/** Base64 depends on how many bytes come before the value. A character at either end may share its bits with them. */
function base64Patterns(bytes: number[]): string[] {
  const bits = bytes.map((byte) => byte.toString(2).padStart(8, '0')).join('');
  const shared = '[\\w+/-]?';
  return [0, 2, 4].map((skipped) => {
    const whole = (bits.slice(skipped).match(/.{6}/g) ?? []).map((six) => BASE64[Number.parseInt(six, 2)]).join('');
    const inAnyAlphabet = whole.replace(/[+/]/g, String.raw`(?:[+_-]|\\?/|%(?:25)*2[BF])`);
    return (skipped ? shared : '') + inAnyAlphabet + ((bits.length - skipped) % 6 ? shared : '');
  });
}

function bytePatterns(text: string): string[] {
  // `btoa` takes each character as one byte.
  const encodings = /^[ -ÿ]*[\u0080-ÿ][ -ÿ]*$/.test(text) ? [utf8Of(text), codesOf(text)] : [utf8Of(text)];
  return encodings
    .filter(({ length }) => length >= FEWEST_ENCODED_BYTES)
    .flatMap((bytes) => [...base64Patterns(bytes), bytes.map((byte) => hex(byte)).join('')]);
}

/** A common value is found only as a whole word in its own case, so that `admin` leaves "Administration" alone. */
export function patternsOf(secret: string): RegExp[] {
  const value = secret.trim();
  const characters = Array.from(value);
  if (characters.length < SHORTEST_SECRET) return [];
  const pieces = Array.from({ length: Math.ceil(characters.length / PIECE_LENGTH) }, (_, at) =>
    characters
      .slice(0, (at + 1) * PIECE_LENGTH)
      .slice(-PIECE_LENGTH)
      .join(''),
  );
  return pieces.flatMap((piece) => {
    const written = /^\d[\d -]+$/.test(piece) ? piece.match(/\d/g)!.join('(?:[ +-]|%20)?') : textPattern(piece);
    const plain = isCommonValue(value) ? new RegExp(WORD_START + written + WORD_END, 'gu') : new RegExp(written, 'giu');
    const encoded = bytePatterns(piece);
    return encoded.length > 0 ? [plain, new RegExp(encoded.join('|'), 'gi')] : [plain];
  });
}
