// Tells from a field's type, `autocomplete` and names whether it holds a secret.
import { secretKindAmong } from '@witness/shared-schema/secrets';

const AUTOCOMPLETE_KINDS: [autocomplete: RegExp, kind: string][] = [
  [/new-password/, 'NEW_PASSWORD'],
  [/password/, 'PASSWORD'],
  [/one-time-code/, 'TOTP'],
  [/cc-csc/, 'CARD_CSC'],
  [/cc-exp/, 'CARD_EXPIRY'],
  [/cc-(\w+-)?name/, 'CARD_NAME'],
  [/\bcc-/, 'CARD'],
];
/** A checkbox called "Show password", or the email field of a form that resets one, holds no secret. */
const TAKES_A_SECRET = /^(text|textarea|password|tel|number)$/;

/** What a field is called, to a person and to the app. */
export const namesOfField = (field: Element): string[] => [
  ...Array.from((field as HTMLInputElement).labels ?? [], (label) => label.innerText),
  ...['aria-label', 'name', 'id', 'placeholder'].flatMap((name) => field.getAttribute(name) || []),
];

/** The kind of secret that a field is for, such as `PASSWORD` or `API_KEY`. */
export function secretKindOfField(field: Element): string | undefined {
  const { type } = field as HTMLInputElement;
  const autocomplete = field.getAttribute('autocomplete')?.toLowerCase() ?? '';
  return (
    AUTOCOMPLETE_KINDS.find(([pattern]) => pattern.test(autocomplete))?.[1] ??
    (TAKES_A_SECRET.test(type) ? secretKindAmong(namesOfField(field)) : undefined) ??
    (type === 'password' ? 'PASSWORD' : undefined)
  );
}

export const isSecretField = (field: Element): boolean => secretKindOfField(field) !== undefined;
