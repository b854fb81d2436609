// `stabilize`: generalises the checks whose numbers, times and ids vary between runs.
import { escapePattern, expectedStyles, type Step } from '@witness/shared-schema';
import { mergePatterns } from './merge-patterns.ts';
import { replayAndRestate } from './restate.ts';
import {
  describeFailure,
  type Fields,
  lineOf,
  type MaintainOptions,
  type Proposal,
  type SpecChange,
  SpecEditor,
} from './spec-editor.ts';

export const DEFAULT_RUNS = 3;

/** An error that comes and goes is the app's fault, and never noise in a check. */
const NEVER_CHANGED = /errors$|^pageerror$|^expect_(request|download|screenshot)$/;

function patternIn({ pattern, url, text, value }: Fields): string {
  return String(pattern ?? url ?? escapePattern(String(text ?? value ?? '')));
}

/** The fields with which a check holds for all that was seen; undefined when what varies is the app's answer. */
function generalize(step: Step, seen: (Fields | undefined)[]): Fields | undefined {
  const readings = seen.filter((fields) => fields !== undefined);
  if (readings.length < seen.length) return undefined;
  if (step.action === 'expect_style') {
    const valuesOf = (prop: string): unknown[] => readings.map(({ styles }) => (styles as Fields | undefined)?.[prop]);
    const steady = expectedStyles(step).filter(([prop, value]) => valuesOf(prop).every((found) => found === value));
    // A style that is one of two is a look that is sometimes missing, and one that is never the same is drawn by chance.
    if (expectedStyles(step).some(([prop, value]) => new Set([value, ...valuesOf(prop)]).size === 2)) return undefined;
    return steady.length > 0 ? { styles: Object.fromEntries(steady) } : undefined;
  }
  if (!/^expect_(text|title|url|value|attribute)$/.test(step.action)) return undefined;
  const pattern = mergePatterns([step, ...readings].map(patternIn));
  if (!pattern) return undefined;
  return step.action === 'expect_url' ? { url: pattern } : { text: undefined, value: undefined, pattern };
}

/**
 * Replays a spec several times, and generalises the checks whose values vary. Any other failure is the app's: it is
 * named in `remaining`, and the file is left as it is.
 */
export function stabilizeSpec(
  spec: string,
  { runs = DEFAULT_RUNS, ...options }: MaintainOptions & { runs?: number } = {},
): Promise<SpecChange> {
  if (!Number.isInteger(runs) || runs < 2) throw new Error('It takes at least 2 runs to see what varies.');
  return SpecEditor.use(spec, options, async (editor) => {
    const replays = [];
    while (replays.length < runs) replays.push(await replayAndRestate(editor));

    const proposals: (Proposal & { line: string; wording: string })[] = [];
    const remaining: string[] = [];
    // An uncaught exception adds a result after those of the spec's own steps.
    for (let index = 0; replays.some((results) => results[index]); index++) {
      const results = replays.flatMap((replay) => replay[index] ?? []);
      const failed = results.filter(({ status }) => status === 'failed');
      const [first] = failed;
      if (!first) continue;
      const varies =
        results.some(({ status }) => status === 'passed') ||
        new Set(failed.map(({ fields, found }) => JSON.stringify(fields ?? found))).size > 1;
      const mayChange = first.kind === 'check' && !NEVER_CHANGED.test(first.action);
      const seen = failed.map(({ fields }) => fields);
      const fields = varies && mayChange ? generalize(editor.loaded.spec.steps[index]!, seen) : undefined;
      if (fields && editor.writtenIndex(index) !== undefined) {
        proposals.push({ index, fields, line: lineOf(first), wording: first.wording });
      } else {
        const advice = varies
          ? `It failed in ${failed.length} of ${runs} runs: ${fields ? 'run stabilize on the included file' : "the app's answer varies, which is an intermittent bug"}.`
          : `It fails the same way each time: mend the app, or ${first.fields ? 'accept the change with `update`' : 'edit the step'}.`;
        remaining.push(`${describeFailure(first)} ${advice}`);
      }
    }
    if (remaining.length > 0) return { changes: [], remaining };

    const rejected = await editor.proveAndSave(proposals, { allOrNothing: true });
    for (const result of rejected.values()) remaining.push(`${describeFailure(result)} It failed in the last replay.`);
    const changes = (rejected.size > 0 ? [] : proposals).map(
      ({ line, wording }) => `${line}  Generalised, since it varies from run to run: ${wording}`,
    );
    return { changes, remaining };
  });
}
