// Finds the edits that turn one text of a spec into another, so that its file keeps its comments and layout.
import { isDeepStrictEqual } from 'node:util';
import { migrateSpec, type SpecInput, withOutlines } from '@witness/shared-schema';
import { diffArrays } from 'diff';
import { parse } from 'jsonc-parser';
import type { SpecEdit } from '../spec/edit-spec.ts';

/** A valid spec as it is written, with no defaults filled in, and each outline at its step. */
export function writtenSpec(text: string): SpecInput {
  const { views, steps, ...settings } = migrateSpec(parse(text, [], { allowTrailingComma: true }) as SpecInput);
  return { ...settings, steps: withOutlines(steps, views) };
}

function changedFields(old: object, now: object): Record<string, unknown> {
  const [before, after] = [new Map(Object.entries(old)), new Map(Object.entries(now))];
  const names = [...new Set([...before.keys(), ...after.keys()])];
  return Object.fromEntries(
    names
      .filter((name) => !isDeepStrictEqual(before.get(name), after.get(name)))
      .map((name) => [name, after.get(name)]),
  );
}

export function editsBetween(oldText: string, newText: string): SpecEdit[] {
  const [{ steps: oldSteps, ...oldSettings }, { steps, ...settings }] = [writtenSpec(oldText), writtenSpec(newText)];
  const changed = changedFields(oldSettings, settings);
  const edits: SpecEdit[] = Object.keys(changed).length > 0 ? [{ settings: changed }] : [];
  let [at, after] = [0, -1];
  /** The indexes of the steps that have just been removed. A new step with the action of one is an edit of that. */
  const removed: number[] = [];
  const remove = (count = Infinity): number =>
    edits.push(...removed.splice(0, count).map((index) => ({ remove: index })));
  for (const part of diffArrays(oldSteps, steps, { comparator: isDeepStrictEqual })) {
    if (!part.added) {
      remove();
      if (part.removed) removed.push(...part.value.map((_step, offset) => at + offset));
      at += part.count;
      if (!part.removed) after = at - 1;
      continue;
    }
    for (const step of part.value) {
      const place = removed.findIndex((index) => oldSteps[index]!.action === step.action);
      if (place < 0) edits.push({ after, insert: [step] });
      else {
        remove(place);
        after = removed.shift()!;
        edits.push({ at: after, fields: changedFields(oldSteps[after]!, step) });
      }
    }
  }
  remove();
  return edits;
}
