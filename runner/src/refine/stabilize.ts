// `stabilize`: generalises or drops the checks whose outcome varies between runs.
import { escapePattern, expectedStyles, type Step, type StepResult } from '@witness/shared-schema';
import type { SpecEdit } from '../spec/edit-spec.ts';
import { mergePatterns } from './merge-patterns.ts';
import {
  describeFailure,
  type Fields,
  lineOf,
  type MaintainOptions,
  type SpecChange,
  SpecEditor,
} from './spec-editor.ts';

export const DEFAULT_RUNS = 3;

/** An error that comes and goes is the app's fault, and never noise in a check. */
const NEVER_DROPPED = /errors$|^pageerror$|^expect_(request|download|screenshot)$/;

function patternIn({ pattern, url, text, value }: Fields): string {
  return String(pattern ?? url ?? escapePattern(String(text ?? value ?? '')));
}

/** The fields with which a check holds for all that was seen; undefined when nothing of it would be left. */
function generalize(step: Step, seen: (Fields | undefined)[]): Fields | undefined {
  const readings = seen.filter((fields) => fields !== undefined);
  if (readings.length < seen.length) return undefined;
  if (step.action === 'expect_style') {
    const steady = expectedStyles(step).filter(([prop, value]) =>
      readings.every(({ styles }) => (styles as Fields | undefined)?.[prop] === value),
    );
    return steady.length > 0 ? { styles: Object.fromEntries(steady) } : undefined;
  }
  if (!/^expect_(text|title|url|value|attribute)$/.test(step.action)) return undefined;
  const pattern = mergePatterns([step, ...readings].map(patternIn));
  if (!pattern) return undefined;
  return step.action === 'expect_url' ? { url: pattern } : { text: undefined, value: undefined, pattern };
}

/**
 * Replays a spec several times, and generalises or drops the checks whose outcome varies. A check that fails the same
 * way every time is not noise, and is left as it is.
 */
export function stabilizeSpec(
  spec: string,
  { runs = DEFAULT_RUNS, ...options }: MaintainOptions & { runs?: number } = {},
): Promise<SpecChange> {
  if (!Number.isInteger(runs) || runs < 2) throw new Error('It takes at least 2 runs to see what varies.');
  return SpecEditor.use(spec, options, async (editor) => {
    const failures = new Map<number, { result: StepResult; fields?: Fields }[]>();
    const passes = new Set<number>();
    for (let run = 0; run < runs; run++) {
      const restated = new Map<number, Fields | undefined>();
      const { steps } = await editor.replay({
        afterStep: async (view, { status, kind }) =>
          status === 'failed' && kind === 'check' && restated.set(view.index, await editor.restate(view)),
      });
      for (const [index, result] of steps.entries()) {
        if (result.status === 'passed') passes.add(index);
        if (result.status === 'failed')
          failures.set(index, [...(failures.get(index) ?? []), { result, fields: restated.get(index) }]);
      }
    }

    const { steps } = editor.loaded.spec;
    const varying = new Map<number, Fields | undefined>();
    const remaining: string[] = [];
    for (const [index, failed] of failures) {
      const { result, fields: newValues } = failed[0]!;
      const varies =
        passes.has(index) ||
        new Set(failed.map(({ fields, result: { found } }) => JSON.stringify(fields ?? found))).size > 1;
      if (
        varies &&
        result.kind === 'check' &&
        !NEVER_DROPPED.test(result.action) &&
        editor.writtenIndex(index) !== undefined
      ) {
        varying.set(
          index,
          generalize(
            steps[index]!,
            failed.map(({ fields }) => fields),
          ),
        );
      } else {
        const advice = varies
          ? `It failed in ${failed.length} of ${runs} runs.`
          : `It fails the same way each time: mend the app, or ${newValues ? 'accept the change with `update`' : 'edit the step'}.`;
        remaining.push(`${describeFailure(result)} ${advice}`);
      }
    }

    if ([...varying.values()].some(Boolean)) {
      const tried = steps.map((step, index) => ({ ...step, ...varying.get(index) }) as Step);
      const proof = await editor.replay({}, { ...editor.loaded, spec: { ...editor.loaded.spec, steps: tried } });
      for (const index of varying.keys()) if (proof.steps[index]?.status === 'failed') varying.set(index, undefined);
    }

    const edits = [...varying].map(([index, fields]): SpecEdit => {
      const at = editor.writtenIndex(index)!;
      return fields ? { at, fields } : { remove: at };
    });
    const changes = [...varying].map(([index, fields]) => {
      const { result } = failures.get(index)![0]!;
      return `${lineOf(result)}  ${fields ? 'Generalised' : 'Dropped'}, since it varies from run to run: ${result.wording}`;
    });
    return editor.finish(edits, changes, remaining);
  });
}
