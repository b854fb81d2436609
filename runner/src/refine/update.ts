// `update`: accepts an intended change into a spec.
import { changedStyles, mayBeTuned, withEarlierStyles } from './tuned-styles.ts';
import { namesWords } from '../replay/fallback-rules.ts';
import { followersOf, startsGesture } from '../spec/gestures.ts';
import { faultOf } from './is-fault.ts';
import { replayAndRestate, type RestatedResult } from './restate.ts';
import { rewordAbsence } from './reword-absences.ts';
import {
  describeFailure,
  lineOf,
  type MaintainOptions,
  type Proposal,
  type SpecChange,
  SpecEditor,
} from './spec-editor.ts';
import { ViewTaker } from './views.ts';

const VARIES = 'Its value was different again in a second replay, so it was not accepted. Try `stabilize`.';

export interface UpdateOptions extends MaintainOptions {
  /** Also take what needs a judgement: a step that has moved to a renamed control, and a view's new outline. */
  yes?: boolean;
  /** Without `yes`, it is asked about each of those. */
  confirm?(question: string): Promise<boolean>;
}

type Change = Proposal & { change: string };

async function propose(
  editor: SpecEditor,
  results: RestatedResult[],
  options: UpdateOptions,
  remaining: string[],
): Promise<Change[]> {
  const { steps, settle } = editor.loaded.spec;
  const changes: Change[] = [];
  function add(change: Change): void {
    if (editor.writtenIndex(change.index) !== undefined) changes.push(change);
    else remaining.push(`${change.change} Run update on the included file.`);
  }
  function groupOf(index: number): RestatedResult[] {
    const gesture = Math.max(0, steps.slice(0, index + 1).findLastIndex(startsGesture));
    return results.slice(gesture, gesture + followersOf(steps, gesture).length + 1);
  }

  for (const [index, result] of results.entries()) {
    if (result.action === 'expect_view') {
      const { fields, status, detail } = result;
      if (fields)
        add({ index, fields, change: `${lineOf(result)}  A new outline${status === 'failed' ? `: ${detail}` : '.'}` });
      else if (status === 'failed')
        remaining.push(
          describeFailure(result) +
            (result.wireframes && !options.yes ? ' If that is meant, accept it with --yes.' : ''),
        );
      continue;
    }
    const step = steps[index];
    // A value that was read through a fallback may be another element's.
    const read = result.drift ? undefined : result.fields;
    const fields = read && withEarlierStyles(step!, read, result.fieldsBefore);
    if (result.status !== 'failed') {
      const tuned = fields && step && mayBeTuned(step) ? changedStyles(step, fields) : [];
      const words = tuned.map((style) => style.join(' is now ')).join(', ');
      if (words) add({ index, fields, change: `${lineOf(result)}  Tuned: ${words}.` });
      continue;
    }
    const fault = fields && faultOf(steps[index]!, result, groupOf(index), settle);
    if (fields && !fault) add({ index, fields, change: `${lineOf(result)}  ${result.detail}` });
    else remaining.push(describeFailure(result) + (fault ? ` ${fault}, so it was not accepted.` : ''));
  }

  for (const needs of changes.slice()) {
    for (const [index, step] of steps.entries()) {
      const fields = rewordAbsence(step, steps[needs.index]!, needs.fields!);
      if (fields === undefined || changes.some((change) => change.index === index)) continue;
      const about = `${lineOf(results[index]!)}  This absence has the old words of step ${needs.index + 1}`;
      // If it fails with the new words, it has found a fault, and is written all the same.
      if (fields)
        add({ index, fields, needs, otherwise: { index, fields }, change: `${about}, and takes the new ones.` });
      else remaining.push(`${about}, and can no longer fail. Reword it.`);
    }
  }

  const isUnresolved = ({ status, number }: RestatedResult): boolean =>
    status === 'failed' && changes.every(({ index }) => index !== number - 1);
  for (const [index, result] of results.entries()) {
    const { drift, selector = '' } = result;
    if (!drift || groupOf(index).some(isUnresolved)) continue;
    const change = `${lineOf(result)}  ${selector} finds nothing, and ${drift} takes its place.`;
    if (namesWords(selector) && !options.yes && !(await options.confirm?.(`${change}\nIs that the same control?`))) {
      remaining.push(`${change} If that is the same control, accept it with --yes.`);
      continue;
    }
    const others = (steps[index] as { fallbacks?: string[] }).fallbacks?.filter((other) => other !== drift) ?? [];
    const rest = others.length > 0 ? { fallbacks: others } : { fallbacks: undefined, element: undefined };
    add({ index, fields: { selector: drift, ...rest }, needsNoProof: true, change });
  }
  return changes.toSorted((one, other) => one.index - other.index);
}

/**
 * Failed checks take the values that the page now has, and a fallback that was used becomes the selector. A fault, or
 * what has no new value to take, such as a missing element, is left for a person.
 */
export function updateSpec(spec: string, options: UpdateOptions = {}): Promise<SpecChange> {
  return SpecEditor.use(spec, options, async (editor) => {
    const remaining: string[] = [];
    const views = options.yes ? new ViewTaker(editor) : undefined;
    const results = await replayAndRestate(editor, { readsBefore: true, views, followsRenamedControls: options.yes });
    const proposals = await propose(editor, results, options, remaining);
    const rejected = await editor.proveAndSave(proposals);
    for (const [{ needs }, result] of rejected) remaining.push(describeFailure(result) + (needs ? '' : ` ${VARIES}`));
    const taken = proposals.filter((proposal) => !rejected.has(proposal.needs ?? proposal));
    return { changes: taken.map(({ change }) => change), remaining };
  });
}
