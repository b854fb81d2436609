// Names the `WITNESS_*` variables that stand for secrets in a spec. In an address, one is written `[WITNESS_NAME]`.
import type { StepInput } from '../actions/table.ts';
import { findByName } from './mask.ts';
import { isAccountName, namesInSelector } from './names.ts';
import { findByShape } from './shapes.ts';

/** Keeps a variable's name short enough to type. */
const LONGEST_PART = 32;
/** A sign-in may ask for the account a few steps, or a page, before the password. */
const STEPS_AFTER_ACCOUNT = 4;
/** A browser percent-encodes the brackets in some parts of an address. */
const IN_ADDRESS = /(?:\[|%5B)(WITNESS_[A-Z\d_]+)(?:\]|%5D)/;

/** A secret that a journey entered. `kind` is the start of its variable's name, such as `PASSWORD`. */
export interface EnteredSecret {
  kind: string;
  value: string;
  account?: string;
}

const partOf = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/(?![a-z])\p{L}/giu, (letter) => letter.codePointAt(0)!.toString(36))
    .replace(/[^a-z\d]+/gi, '_')
    .slice(0, LONGEST_PART)
    .replace(/^_|_$/g, '')
    .toUpperCase();

const stemOf = (kind: string, account = ''): string =>
  ['WITNESS', partOf(kind), partOf(account.replace(/(@.+)\.\w+$/, '$1'))].filter(Boolean).join('_');

/** What an authenticator app shows. */
export const ONE_TIME_CODE = /^\d{3,4} ?\d{3,4}$/;

/** Whether a variable holds the secret from which one-time codes are made, and not the text to type. */
export const isTotpVariable = (name: string): boolean => /_TOTP(_|$)/.test(name);

/** All the codes of one account come from one secret. A form that asks for a code seldom shows the account. */
function variableForCode(secret: EnteredSecret, earlier: (EnteredSecret & { variable: string })[]): string {
  if (!ONE_TIME_CODE.test(secret.value)) return variableFor({ ...secret, kind: 'CODE' }, earlier);
  return stemOf('TOTP', earlier.findLast(({ kind }) => kind === 'PASSWORD')?.account ?? secret.account);
}

/**
 * A password's variable is named after its account, as in `WITNESS_PASSWORD_KIM_EXAMPLE` for kim@example.com, so that
 * one .env serves a suite with several people. The same value gets the same variable, and another value a number.
 */
export function variableFor(secret: EnteredSecret, earlier: (EnteredSecret & { variable: string })[]): string {
  if (secret.kind === 'TOTP') return variableForCode(secret, earlier);
  const account = /PASSWORD|PIN/.test(secret.kind) ? secret.account : undefined;
  const same = earlier.find(
    (other) => other.value === secret.value && (!account || !other.account || other.account === account),
  );
  if (same) return same.variable;
  const stem = stemOf(secret.kind, account);
  let variable = stem;
  for (let number = 2; earlier.some((other) => other.variable === variable); number++) variable = `${stem}_${number}`;
  return variable;
}

/** The user name or email address that the last few steps typed. */
export function accountIn(steps: StepInput[]): string | undefined {
  const accounts = steps.slice(-STEPS_AFTER_ACCOUNT).flatMap((step) => {
    if ((step.action !== 'type' && step.action !== 'fill') || !step.text) return [];
    const names = [step.selector ?? [], step.fallbacks ?? []].flat().flatMap(namesInSelector);
    return names.some(isAccountName) || /^\S+@\S+$/.test(String(step.text)) ? String(step.text) : [];
  });
  return accounts.at(-1);
}

/** The address with a variable in the place of its password, and of each value with a secret's name or shape. */
export function hideInAddress(address: string, name: (secret: EnteredSecret) => string): string {
  const shaped = findByShape(address).map((span) => ({
    ...span,
    name: address[span.end] === '@' ? 'URL_PASSWORD' : 'TOKEN',
  }));
  let [hidden, done] = ['', 0];
  for (const { start, end, name: kind } of [...findByName(address), ...shaped].toSorted(
    (one, other) => one.start - other.start,
  )) {
    const value = address.slice(start, end);
    if (start < done || IN_ADDRESS.test(value)) continue;
    hidden += `${address.slice(done, start)}[${name({ kind, value })}]`;
    done = end;
  }
  return hidden + address.slice(done);
}

/** An address in parts: plain text at the even places, and variables' names at the odd ones. */
export const splitAddress = (address: string): string[] => address.split(IN_ADDRESS);

export const variablesIn = (address = ''): string[] => splitAddress(address).filter((_part, at) => at % 2 === 1);

/** The variables that a step reads. */
export function variablesOf(step: StepInput): string[] {
  if (step.action === 'goto') return variablesIn(step.url ?? step.path);
  if (step.action === 'expect_json') return variablesIn(step.url);
  if (step.action === 'expect_request')
    return Object.values(step.fields ?? {}).flatMap((value) =>
      typeof value === 'object' && 'env' in value ? value.env : [],
    );
  return 'env' in step && step.env ? [step.env] : [];
}

/** Gives each secret of one journey its variable, and keeps them. */
export class Variables {
  readonly #named: (EnteredSecret & { variable: string })[] = [];

  name = (secret: EnteredSecret): string => {
    const variable = variableFor(secret, this.#named);
    this.#named.push({ ...secret, variable });
    return variable;
  };

  get values(): Record<string, string> {
    return Object.fromEntries(this.#named.map(({ variable, value }) => [variable, value]));
  }
}
