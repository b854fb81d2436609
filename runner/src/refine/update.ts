// `update`: rewrites a spec's failed checks with the values that the app now has.
import type { StepResult } from '@witness/shared-schema';
import { replayAndRestate } from './restate.ts';
import {
  describeFailure,
  lineOf,
  type MaintainOptions,
  type Proposal,
  type SpecChange,
  SpecEditor,
} from './spec-editor.ts';

const VARIES = 'Its value was different again in a second replay, so it was not accepted. Try `stabilize`.';

/**
 * Accepts an intended change: failed checks take the values that the page now has, and a fallback that was used
 * becomes the selector. What has no new value to take, such as a missing element or an error, is left for a person.
 */
export function updateSpec(spec: string, options: MaintainOptions = {}): Promise<SpecChange> {
  return SpecEditor.use(spec, options, async (editor) => {
    const proposals: (Proposal & { change: string })[] = [];
    const remaining: string[] = [];
    function propose(step: StepResult, edit: Omit<Proposal, 'index'>, change: string, problem = change): void {
      const index = step.number - 1;
      if (!edit.fields) remaining.push(problem);
      else if (editor.writtenIndex(index) === undefined) remaining.push(`${problem} Run update on the included file.`);
      else proposals.push({ ...edit, index, change });
    }
    for (const step of await replayAndRestate(editor)) {
      if (step.drift) {
        const { fallbacks = [] } = editor.loaded.spec.steps[step.number - 1] as { fallbacks?: string[] };
        const others = fallbacks.filter((selector) => selector !== step.drift);
        const rest = others.length > 0 ? { fallbacks: others } : { fallbacks: undefined, element: undefined };
        const change = `${lineOf(step)}  ${step.selector} finds nothing, and ${step.drift} takes its place.`;
        propose(step, { fields: { selector: step.drift, ...rest }, needsNoProof: true }, change);
      }
      // A value that was read through a fallback may be another element's.
      const fields = step.drift ? undefined : step.fields;
      if (step.status === 'failed') propose(step, { fields }, `${lineOf(step)}  ${step.detail}`, describeFailure(step));
    }
    const rejected = await editor.proveAndSave(proposals);
    for (const result of rejected.values()) remaining.push(`${describeFailure(result)} ${VARIES}`);
    return { changes: proposals.filter((proposal) => !rejected.has(proposal)).map(({ change }) => change), remaining };
  });
}
