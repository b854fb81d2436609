import type { StepResult } from '@witness/shared-schema';
import type { SpecEdit } from '../spec/edit-spec.ts';
import {
  describeFailure,
  type Fields,
  lineOf,
  type MaintainOptions,
  type SpecChange,
  SpecEditor,
} from './spec-editor.ts';

/**
 * Accepts an intended change: failed checks take the values that the page now has, and a fallback that was used
 * becomes the selector. What has no new value to take, such as a missing element or an error, is left for a person.
 */
export function updateSpec(spec: string, options: MaintainOptions = {}): Promise<SpecChange> {
  return SpecEditor.use(spec, options, async (editor) => {
    const restated = new Map<number, Fields | undefined>();
    const result = await editor.replay({
      async afterStep(view, { status, kind, drift }) {
        if (status === 'failed' && kind === 'check' && !drift) restated.set(view.index, await editor.restate(view));
      },
    });

    const edits: SpecEdit[] = [];
    const changes: string[] = [];
    const remaining: string[] = [];
    const accept = (step: StepResult, fields: Fields | undefined, change: string, problem: string): void => {
      const at = editor.writtenIndex(step.number - 1);
      if (!fields) remaining.push(problem);
      else if (at === undefined) remaining.push(`${problem} Run update on the included file.`);
      else {
        edits.push({ at, fields });
        changes.push(`${lineOf(step)}  ${change}`);
      }
    };
    for (const step of result.steps) {
      if (step.drift) {
        const { fallbacks = [] } = editor.loaded.spec.steps[step.number - 1] as { fallbacks?: string[] };
        const others = fallbacks.filter((selector) => selector !== step.drift);
        const fields = {
          selector: step.drift,
          ...(others.length > 0 ? { fallbacks: others } : { fallbacks: undefined, element: undefined }),
        };
        const change = `${step.selector} finds nothing, and ${step.drift} takes its place.`;
        accept(step, fields, change, `${lineOf(step)}  ${change}`);
      }
      if (step.status === 'failed') accept(step, restated.get(step.number - 1), step.detail, describeFailure(step));
    }
    return editor.finish(edits, changes, remaining);
  });
}
