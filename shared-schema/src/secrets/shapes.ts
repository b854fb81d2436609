// Tells a secret by its form alone. A hash or a UUID has no such form: pages show them for ordinary reasons.

/** Where a secret stands in a text. */
export interface Span {
  start: number;
  end: number;
}

/** Keys whose issuers mark them with a prefix. */
const PREFIXED_KEYS = [
  /[sr]k_(?:live|test)_\w{10,}|whsec_\w{20,}/, // Stripe
  /sk-(?=[\w-]{0,200}\d)(?=[\w-]{0,200}[A-Za-z\d]{16})[\w-]{20,}|(?:gsk_|xai-|hf_)[A-Za-z\d]{30,}/, // Model providers
  /gh[pousr]_[A-Za-z\d]{30,}|github_pat_\w{30,}|glpat-[\w-]{20,}|npm_[A-Za-z\d]{30,}/, // GitHub, GitLab, npm
  /xox[abeprs]-[\w-]{10,}|SG\.[\w-]{16,}\.[\w-]{16,}|shp(?:at|ss)_\w{30,}/, // Slack, SendGrid, Shopify
  /(?:AKIA|ASIA)[A-Z\d]{16}\b|AIza[\w-]{30,}|ya29\.[\w-]{20,}/, // AWS, Google
  /eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/, // JSON Web Tokens
];

const SHAPES = [
  new RegExp(String.raw`(?<=^|[^\w-]|%[\dA-F]{2})(?:${PREFIXED_KEYS.map(({ source }) => source).join('|')})`, 'g'),
  /-----BEGIN [A-Z ]*PRIVATE KEY-----[^]*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)/g,
  /(?<=\bBearer )(?=[\w.~+/-]*\d)[\w.~+/-]{12,}=*/g,
  /(?<=\bAuthorization\W{1,4}Basic )[A-Za-z\d+/]{8,}=*/gi,
  // The password of an address.
  /(?<=:\/\/[^\s/:@"'[]{0,200}:)[^\s/?#"]+(?=@)/g,
];

/** 15 or 16 digits, bare or in a card's groups, that start as the large networks' do and are no part of a longer id. */
const CARD =
  /(?<![\w.-]|\d )(?:(?:4\d|5[1-5]|2[2-7]|6[025]|35)\d\d([ -]?)\d{4}\1\d{4}\1\d{4}|3[47]\d\d([ -]?)\d{6}\2\d{5})(?![\w-]|[ .]\d)/g;

function passesLuhn(number: string): boolean {
  const digits = (number.match(/\d/g) ?? []).map(Number).toReversed();
  const sum = digits.reduce((total, digit, at) => total + (at % 2 ? digit * 2 - (digit > 4 ? 9 : 0) : digit), 0);
  return sum % 10 === 0;
}

export const spanOf = (match: RegExpExecArray): Span => ({ start: match.index, end: match.index + match[0].length });

export const findByShape = (text: string): Span[] =>
  [
    ...SHAPES.flatMap((shape) => [...text.matchAll(shape)]),
    ...[...text.matchAll(CARD)].filter(([number]) => passesLuhn(number)),
  ].map(spanOf);

/** Whether a text is, or holds, a provider's key, a signed token, a private key or a card number. */
export const hasSecretShape = (text: string): boolean => findByShape(text).length > 0;

/** A word, a small number or a setting such as `en-US`, which other text may hold by chance. */
export const isCommonValue = (value: string): boolean => /^(.{0,5}|\p{L}{0,11}|\d{0,11})$/su.test(value.trim());

/** Looks generated: no spaces, and a long run that mixes letters with digits or changes case often, or a UUID. */
export const isRandomValue = (value: string): boolean =>
  !/\s/.test(value) &&
  (/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(value) ||
    (value.match(/[A-Za-z\d]{12,}/g) ?? []).some(
      (run) => /\d[a-z]|[a-z]\d\d|([a-z][A-Z].*){4}/.test(run) || /\d[A-Z]/.test(run),
    ));
