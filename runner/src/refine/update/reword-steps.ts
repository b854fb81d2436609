// When `update` takes new words, rewords the other steps that have the old ones. An absence could otherwise never fail again.
import type { Rename } from '@witness/extension/page';
import type { Step } from '@witness/shared-schema';
import { quoteInSelector } from '@witness/shared-schema/evidence';
import { type Fields, lineOf } from '../spec-editor.ts';
import { wordsIn } from './is-fault.ts';
import type { Change, Observed, Plan } from './plan.ts';

export function renamedIn(selector: string, { old, now }: Rename): string {
  const written = [quoteInSelector(old), `'${old}'`, `text=${old}`].find((form) => selector.includes(form));
  return written
    ? selector.replace(written, () => (written.startsWith('text=') ? 'text=' : '') + quoteInSelector(now))
    : selector;
}

const selectorOf = (step: Step): string => ('selector' in step && step.selector) || '';

const isAbsence = (step: Step): boolean =>
  step.action === 'expect_hidden' ||
  (step.action === 'expect_count' && step.count === 0) ||
  (step.action === 'expect_text' && !step.present);

/**
 * The fields that `step` needs now that `source` is changed: none, or null where they can't be written. A kept check
 * takes no value of its own, as that would accept a lost write: it follows the check that it repeats.
 */
function reworded(step: Step, source: Step, { fields, renames = [] }: Change): Fields | null | undefined {
  const [{ old, now } = { old: '', now: '' }] = renames;
  const { text, pattern } = 'text' in fields ? fields : { text: now, pattern: undefined };
  if (step.action === 'expect_list' && step.kept && source.action === 'expect_list') {
    const items = step.items?.map((item) => renames.find((rename) => rename.old === item)?.now ?? item);
    return String(items) === String(step.items) ? undefined : { items };
  }
  if (step.action === 'expect_text' && old) {
    const words = wordsIn(step);
    const isSameElement = 'text' in fields && step.selector === selectorOf(source);
    if (step.present && step.kept && isSameElement && words === old) return { text, pattern };
    const isOld = words === old || (isSameElement && words !== '' && old.includes(words));
    if (!step.present && isOld) return step.exact || !now.includes(words) ? { text, pattern } : undefined;
  }
  const selector = renames.reduce(renamedIn, selectorOf(step));
  if (selector === selectorOf(step)) return undefined;
  return pattern === undefined ? { selector } : null;
}

/** Adds to the plan the absences, and the failed checks, that name the words which `needs` changes. */
export function followRewording(steps: Step[], results: Observed[], needs: Change, { changes, left }: Plan): void {
  for (const [index, step] of steps.entries()) {
    const result = results[index]!;
    // A kept check repeats an earlier one. A later one may show the same lost write.
    const mayFollow = result.kind === 'check' && !(step.kept && needs.index > index);
    const follows = isAbsence(step) || (result.status === 'failed' && mayFollow);
    const fields =
      follows && !changes.some((change) => change.index === index)
        ? reworded(step, steps[needs.index]!, needs)
        : undefined;
    const about = `This ${isAbsence(step) ? 'absence' : 'check'} has the old words of step ${needs.index + 1}`;
    if (fields === null && isAbsence(step))
      left.set(index, `${lineOf(result)}  ${about}, and can no longer fail. Reword it.`);
    if (!fields) continue;
    // An absence that fails with the new words has found a fault, and is written all the same.
    const otherwise = isAbsence(step) ? { index, fields } : undefined;
    changes.push({ index, fields, needs, otherwise, cause: needs.cause, detail: `${about}, and takes the new ones.` });
    if (step.kept) needs.provenBy = [...(needs.provenBy ?? []), index];
    left.delete(index);
  }
}

/** The views that pass with a notice of words that these changes take. Their outlines take the words too. */
export function rewordViews(steps: Step[], results: Observed[], changes: Change[]): Change[] {
  return steps.flatMap((step, index) => {
    if (step.action !== 'expect_view' || !step.outline || changes.some((change) => change.index === index)) return [];
    const isNoticed = ({ old, now }: Rename): boolean | undefined =>
      results[index]!.notices?.includes(`"${old}" now reads "${now}"`);
    const needs = changes.find(({ renames }) => renames?.some(isNoticed));
    const renames = changes.flatMap((change) => change.renames ?? []).filter(isNoticed);
    const outline = step.outline.map((line) =>
      renames.reduce((text, { old, now }) => text.replace(` '${old}'`, () => ` '${now}'`), line),
    );
    return needs
      ? { index, fields: { outline }, needs, cause: needs.cause, detail: 'Its outline takes the new words.' }
      : [];
  });
}
