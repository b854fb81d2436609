// Tells from the name of a field, a parameter, a header or a variable whether it holds a secret.
import { isCommonValue, isRandomValue } from './shapes.ts';

/** Matched against a name's words. A password is named anywhere in it; the rest end it, unlike "Secret Santa". */
const KINDS: [words: RegExp, kind: string][] = [
  [/pass ?(word|phrase|code)(?!s|less)|\b(passwd|pwd|psw|pw)\b|^((user|login|admin|db|new|old) )?pass$/, 'PASSWORD'],
  [/passwort|kennwort|wachtwoord|mot de passe|contraseña|senha\b|hasło|lösenord|salasana/, 'PASSWORD'],
  [/пароль|密码|密碼|パスワード|비밀번호/, 'PASSWORD'],
  [/\b(api|access|secret|private|licen[cs]e|signing|encryption|auth) ?key$/, 'API_KEY'],
  [/token$|\b(jwt|bearer|authorization|csrf|xsrf)$|^(set )?cookie$|sess(ion)? ?id$/, 'TOKEN'],
  [/secret$|\bcredentials?$|\b(seed|recovery) phrase$/, 'SECRET'],
  [/\b(t?otp|2fa|mfa)( code)?$|\b(one time|two factor|authenticat(or|ion)) code$/, 'TOTP'],
  [/\b(recovery|backup) code$/, 'CODE'],
  [/\bpin$/, 'PIN'],
  [/\b(cvv|cvc|csc|security code)$/, 'CARD_CSC'],
  [/\b(card|cc) ?(number|num|no)$|\bcredit ?card$/, 'CARD'],
  [/\b(ssn|social security number)$/, 'SSN'],
];
/** A name that is about a secret and holds none, such as "password hint". */
const ABOUT_A_SECRET =
  /^(search|filter|show|has|is|forgot)\b|\b(name|hint|e ?mail|label|length|strength|policy|type|count|url|file|expiry|at)$/;
/** Words that end a name without changing what it holds. */
const FILLER = /( (\d+|confirm|confirmation|again|repeat|input|field|value|text|required|optional))+$/;
/** These name a secret only if the value is random: `key=title` is a sort order, and `code=DE` a country. */
const AMBIGUOUS = /\b(key|code|auth|session|sid|sig|signature|ticket|bypass|nonce)$/;
/** A random value under such a name identifies something, and gives no access to it. */
const IDENTIFIER = /(\b(sha|commit|hash|ref|rev|version|v|slug)|id)$/;
const ACCOUNT = /\b(user( ?name| ?id)?|e ?mail( address)?|login|account)$/;

const wordsOf = (name: string): string =>
  name
    .replace(/\(.*?\)/g, ' ')
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .replace(/(\p{L})(\d+)$/u, '$1 $2')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()
    .toLowerCase()
    .replace(FILLER, '');

/** The kind of secret that a name stands for, as the end of a variable's name: `PASSWORD`, `TOKEN`, `CARD` and so on. */
export function secretKindOf(name: string): string | undefined {
  const words = wordsOf(name);
  return ABOUT_A_SECRET.test(words) ? undefined : KINDS.find(([pattern]) => pattern.test(words))?.[1];
}

export const isSecretName = (name: string): boolean => secretKindOf(name) !== undefined;

/** Whether a name stands for who signs in: a user name or an email address. */
export const isAccountName = (name: string): boolean => ACCOUNT.test(wordsOf(name));

/** Whether its name makes a value a secret. For a name such as `key` or `code`, the value must look generated too. */
export const isSecretField = (name: string, value: string): boolean =>
  !/^(|\*|true|false|null|undefined)$/.test(value) &&
  (isSecretName(name) || (AMBIGUOUS.test(wordsOf(name)) && isRandomValue(value)));

/**
 * Whether a value from a place where secrets are kept, such as a cookie or the query of `--url`, is likely one.
 * `theme=dark` is not, and masking it would garble messages.
 */
export function isLikelySecret(name: string, value: string): boolean {
  const words = wordsOf(name);
  if (isSecretName(name) || (AMBIGUOUS.test(words) && /\d/.test(value))) return !isCommonValue(value);
  return isRandomValue(value) && (AMBIGUOUS.test(words) || !IDENTIFIER.test(words));
}

/** What a selector calls its element: the quoted names of its last part, or else that part's ids and classes. */
export function namesInSelector(selector: string): string[] {
  const last = selector.split(' >> ').at(-1) ?? '';
  const quoted = [...last.matchAll(/"([^"]+)"|'([^']+)'/g)].map(([, double, single]) => double ?? single ?? '');
  return quoted.length > 0
    ? quoted
    : (last
        .split(/[ >]/)
        .at(-1)
        ?.match(/(?<=[#.=])[\p{L}\d_-]+/gu) ?? []);
}

/** The kind of the first of a field's names that stands for a secret. */
export const secretKindAmong = (names: string[]): string | undefined => names.map(secretKindOf).find(Boolean);
