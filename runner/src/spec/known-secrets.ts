// Gathers the values that a run must mask: `WITNESS_*` variables, the saved sign-in's tokens and those in addresses.
import { resolve } from 'node:path';
import { unescape } from 'node:querystring';
import { typedIn } from '@witness/shared-schema';
import {
  createMask,
  isAccountName,
  isCommonValue,
  isLikelySecret,
  isRandomValue,
  isSecretName,
} from '@witness/shared-schema/secrets';
import { type Mask, namesInSelector, secretKindAmong } from '@witness/shared-schema/secrets';
import { withSlashes } from '../support/paths.ts';
import { decodeText, readBytes } from '../support/read-text.ts';
import { HTTP_PASSWORD } from './access.ts';
import type { LoadedSpec } from './loaded-spec.ts';
import { allVariables, type SecretSources } from './secrets.ts';

/** Variables that configure Witness, or say where something is. */
const SETTING = /^WITNESS_(LOOPBACK_ONLY|DEBUG|NO_CACHE|CLI|MCP)$|_(PATH|DIR|FILE)$/;

function parsed(text: string): unknown {
  try {
    return JSON.parse(/^%(7B|5B)/i.test(text) ? decodeURIComponent(text) : text);
  } catch {
    return undefined;
  }
}

/** A stored value and, as a page may send only a part such as the token after "Bearer", its random parts. */
const withParts = (value: string): string[] => [value, ...value.split(/[\s:|]|%3A|%7C/).filter(isRandomValue)];

/** The secrets in cookies, storage and IndexedDB. Inside an app's own JSON only names tell: it is full of random ids. */
function secretsInState(data: unknown, field = '', isNested = false): string[] {
  if (typeof data === 'string') {
    const inner = parsed(data);
    if (inner && typeof inner !== 'number') return secretsInState(inner, field, isNested || typeof inner === 'object');
    return (!isNested || isSecretName(field)) && isLikelySecret(field, data) ? withParts(data) : [];
  }
  if (typeof data !== 'object' || data === null) return [];
  if (Array.isArray(data)) return data.flatMap((item) => secretsInState(item, field, isNested));
  const { name, key = name, value } = data as Record<string, unknown>;
  if (typeof key === 'string' && typeof value === 'string') return secretsInState(value, key, isNested);
  return Object.entries(data).flatMap(([inner, item]) => secretsInState(item, inner, isNested || inner === 'value'));
}

function secretsInStateFile(cwd: string, written: string): string[] {
  try {
    return secretsInState(JSON.parse(decodeText(readBytes(resolve(cwd, withSlashes(written)), written), written)));
  } catch {
    // The browser is given no such file either, and the replay says why.
    return [];
  }
}

/** The password of an address, and the tokens in its query and fragment. */
function secretsInAddress(address: string): string[] {
  const { password = '', search = '', hash = '' } = URL.parse(address, 'http://localhost') ?? {};
  const parameters = [search, hash.replace(/^#(.*\?)?/, '')].flatMap((query) => [...new URLSearchParams(query)]);
  const tokens = parameters.flatMap(([name, value]) => (isLikelySecret(name, value) ? value : []));
  return password ? [unescape(password), ...tokens] : tokens;
}

/** What gives access to the app without being typed: the saved sign-in, and the secrets in the spec's addresses. */
export function accessSecrets({ spec, variables = [], signIns }: LoadedSpec, cwd: string): string[] {
  const opened = spec.steps.flatMap((step) => (step.action === 'goto' ? (step.url ?? step.path) : []));
  const saved = spec.storageState ? secretsInStateFile(cwd, spec.storageState) : [];
  const basic = variables.flatMap(([name, value]) => (name === HTTP_PASSWORD ? value : []));
  return [
    ...[spec.base ?? '', ...opened].flatMap(secretsInAddress),
    ...saved,
    ...secretsInState([...(signIns?.values() ?? [])]),
    ...basic,
  ];
}

/** Passwords that a spec types as plain text, as one written by hand or by an agent may. */
const writtenSecrets = ({ spec }: LoadedSpec): string[] =>
  spec.steps.flatMap((step) => {
    const text = typedIn(step);
    const isSecret = 'selector' in step && secretKindAmong(namesInSelector(step.selector ?? ''));
    return text && isSecret && !isCommonValue(text) ? text : [];
  });

/** A common value such as `WITNESS_USER=admin` is left alone, unless its name says that it is a secret or a step types it as one. */
function maskOf(variables: [string, string][], others: string[], typed: [string, string][] = []): Mask {
  const entered = typed.filter(([name, value]) => !(isAccountName(name) && isCommonValue(value)));
  const named = variables.filter(
    ([name, value]) =>
      !SETTING.test(name) && !/^https?:\/\//.test(value) && (isSecretName(name) || !isCommonValue(value)),
  );
  const unnamed = [
    ...others,
    ...variables.flatMap(([, value]) => (value.includes('://') ? secretsInAddress(value) : [])),
  ];
  return createMask([...entered, ...named, ...unnamed.map((value): [string, string] => ['', value])]);
}

/** For what is said outside a replay: the `WITNESS_*` variables, the secrets of the address if there is one, and `more`. */
export const maskOutsideReplay = (
  options: SecretSources & { url?: string; storageState?: string } = {},
  more: [string, string][] = [],
): Mask =>
  maskOf(
    allVariables(options),
    [
      ...secretsInAddress(options.url ?? ''),
      ...(options.storageState ? secretsInStateFile(options.cwd ?? '.', options.storageState) : []),
    ],
    more,
  );

/** For all that comes of replaying a spec. */
export function maskForSpec(loaded: LoadedSpec, cwd: string, more: [string, string][] = []): Mask {
  const variables = loaded.variables ?? allVariables({ cwd });
  return maskOf(
    variables,
    [...accessSecrets(loaded, cwd), ...writtenSecrets(loaded)],
    [...Object.entries(loaded.secrets), ...more],
  );
}
