// `stabilize`: generalises or drops the checks whose outcome varies between runs.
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
      const mayChange = first.kind === 'check' && !NEVER_DROPPED.test(first.action);
      if (varies && mayChange && editor.writtenIndex(index) !== undefined) {
        const seen = failed.map(({ fields }) => fields);
        const fields = generalize(editor.loaded.spec.steps[index]!, seen);
        proposals.push({ index, fields, otherwise: { index }, line: lineOf(first), wording: first.wording });
      } else {
        const advice = varies
          ? `It failed in ${failed.length} of ${runs} runs.`
          : `It fails the same way each time: mend the app, or ${first.fields ? 'accept the change with `update`' : 'edit the step'}.`;
        remaining.push(`${describeFailure(first)} ${advice}`);
      }
    }

    const rejected = await editor.proveAndSave(proposals);
    const changes = proposals.map((proposal) => {
      const verb = proposal.fields && !rejected.has(proposal) ? 'Generalised' : 'Dropped';
      return `${proposal.line}  ${verb}, since it varies from run to run: ${proposal.wording}`;
    });
    return { changes, remaining };
  });
}
