// Compares a request with a saved one, and says how they differ.
import { unescape } from 'node:querystring';
import type { Field } from '@witness/shared-schema/claims/traffic';
import { HIDDEN, isSecretField, type Mask } from '@witness/shared-schema/secrets';
import { distance } from 'fastest-levenshtein';
import { clipped, quoted } from '../../support/printable.ts';
import type { MadeUpValues, Replacement } from './made-up-values.ts';
import { describeShape, type Shape } from './request-shape.ts';

const DIFFERENCES_NAMED = 4;

interface Difference {
  name: string;
  saved?: string;
  now?: string;
}

export interface Comparison {
  saved: Shape;
  /** In method, path and operation. */
  isSameEndpoint: boolean;
  differences: Difference[];
  replacements: Replacement[];
}

function byName(fields: Field[]): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const [name, value] of fields) {
    if (!groups.has(name)) groups.set(name, []);
    groups.get(name)!.push(value);
  }
  return groups;
}

/** `at` is the start of the saved request. */
export function compareRequests(saved: Shape, sent: Shape, values: MadeUpValues, at: number): Comparison {
  const comparison: Comparison = { saved, isSameEndpoint: false, differences: [], replacements: [] };
  const agree = (name: string, one?: string, other?: string): boolean => {
    const replacements = one === undefined || other === undefined ? undefined : values.reconcile(name, one, other, at);
    comparison.replacements.push(...(replacements ?? []));
    return replacements !== undefined;
  };
  const [savedParts, parts] = [saved.path.split('/'), sent.path.split('/')];
  comparison.isSameEndpoint =
    saved.method === sent.method &&
    (saved.operation === sent.operation || !sent.fields) &&
    savedParts.length === parts.length &&
    parts.every((part, index) => agree('', unescape(savedParts[index]!), unescape(part)));
  if (!comparison.isSameEndpoint || !sent.fields) return comparison;

  const [savedFields, fields] = [byName(saved.fields ?? []), byName(sent.fields)];
  for (const name of new Set([...savedFields.keys(), ...fields.keys()])) {
    const [before = [], now = []] = [savedFields.get(name), fields.get(name)];
    for (let index = 0; index < Math.max(before.length, now.length); index++) {
      if (!agree(name, before[index], now[index]))
        comparison.differences.push({ name, saved: before[index], now: now[index] });
    }
  }
  return comparison;
}

export const isMatch = ({ isSameEndpoint, differences }: Comparison): boolean =>
  isSameEndpoint && differences.length === 0;

/** How often a page searches or saves while a text is typed depends on the pace of the typing. */
export const isHalfTyped = ({ isSameEndpoint, differences }: Comparison): boolean =>
  isSameEndpoint && differences.every(({ saved, now }) => now && saved?.startsWith(now));

export function nearestOf(comparisons: Comparison[], sent: Shape): Comparison | undefined {
  const cost = (one: Comparison): number =>
    one.isSameEndpoint ? -1 / one.differences.length : distance(describeShape(one.saved), describeShape(sent));
  return comparisons.toSorted((one, other) => cost(one) - cost(other))[0];
}

export function describeMiss(sent: Shape, nearest: Comparison | undefined, file: string, mask: Mask): string {
  const show = (name: string, value: string): string =>
    quoted(isSecretField(name, value) ? HIDDEN : clipped(mask(value)));
  const say = ({ name, saved, now }: Difference): string => {
    if (now === undefined) return `"${name}" is missing (saved: ${show(name, saved!)})`;
    return `"${name}" is ${show(name, now)} (${saved === undefined ? 'not saved' : `saved: ${show(name, saved)}`})`;
  };
  const next = 'It was not sent. If the change is meant, run the spec on the live app with --save-network.';
  const start = `${describeShape(sent)} is not in ${file}`;
  if (!nearest) return `${start}, which holds no such request. ${next}`;
  const { saved, differences, isSameEndpoint } = nearest;
  const parts = (['method', 'path', 'operation'] as const).filter((part) => saved[part] !== sent[part]);
  const more = differences.length > DIFFERENCES_NAMED ? `; and ${differences.length - DIFFERENCES_NAMED} more` : '';
  const how = isSameEndpoint
    ? `but now ${differences.slice(0, DIFFERENCES_NAMED).map(say).join('; ')}${more}`
    : `with another ${parts.join(' and ')}`;
  return `${start}. The nearest entry is ${describeShape(saved)}, ${how}. ${next}`;
}
