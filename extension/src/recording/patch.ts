// The difference between two states of a recording, in a form that can be applied to a later state.
import { isRecord } from '@witness/shared-schema';

type Parts = [name: string, patch: Patch][];
/** A new value; changes to an object's fields; or changes to a list's items, with their new order. */
export type Patch = { value?: unknown } | { fields: Parts } | { items: Parts; order: string[] };

/** JSON that is the same for equal values. The browser's storage sorts every object's keys. */
export const canonical = (value: unknown): string =>
  JSON.stringify(value, (_name, part: unknown) =>
    isRecord(part)
      ? Object.fromEntries(Object.entries(part).toSorted(([one], [other]) => (one < other ? -1 : 1)))
      : part,
  );

/** An entry is known by its id, a check by its key, and anything else by its content. */
const byIdentity = (list: unknown): Map<string, unknown> =>
  new Map(
    ((list ?? []) as unknown[]).map((item) => [canonical(isRecord(item) ? (item.id ?? item.key ?? item) : item), item]),
  );

const byName = (object: unknown): Map<string, unknown> => new Map(Object.entries(object as object));

function changedParts(from: Map<string, unknown>, to: Map<string, unknown>): Parts {
  return [...new Set([...from.keys(), ...to.keys()])].flatMap((name): Parts => {
    const [old, value] = [from.get(name), to.get(name)];
    if (old === value || canonical(old) === canonical(value)) return [];
    // Half of one step and half of another would be no step.
    return [[name, name === 'step' ? { value } : patchOf(old, value)]];
  });
}

export function patchOf(from: unknown, to: unknown): Patch {
  if (isRecord(from) && isRecord(to)) return { fields: changedParts(byName(from), byName(to)) };
  if (!Array.isArray(from ?? []) || !Array.isArray(to ?? [])) return { value: to };
  return { items: changedParts(byIdentity(from), byIdentity(to)), order: [...byIdentity(to).keys()] };
}

function withParts(current: Map<string, unknown>, parts: Parts): Map<string, unknown> {
  for (const [name, patch] of parts) {
    const value = applyPatch(current.get(name), patch);
    if (value === undefined) current.delete(name);
    else current.set(name, value);
  }
  return current;
}

/** Changes only what the patch names, so that whatever was recorded since it was made stays. */
export function applyPatch<Value>(current: Value, patch: Patch): Value {
  if ('fields' in patch) return (current && Object.fromEntries(withParts(byName(current), patch.fields))) as Value;
  if (!('items' in patch)) return patch.value as Value;
  const present = [...byIdentity(current).keys()];
  const items = withParts(byIdentity(current), patch.items);
  const order = [...patch.order];
  // An item that came later stays before the one that follows it.
  for (const [at, name] of [...present.entries()].toReversed()) {
    if (patch.order.includes(name)) continue;
    const next = present[at + 1];
    order.splice(next === undefined ? order.length : order.indexOf(next), 0, name);
  }
  return order.flatMap((name) => (items.has(name) ? [items.get(name)] : [])) as Value;
}
