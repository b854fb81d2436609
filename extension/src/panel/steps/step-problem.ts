// Finds what would make a step that a person has written an ERROR, or a FAIL on any page.
import { checkSpec, checkSteps, expectedStyles, isError, type StepInput } from '@witness/shared-schema';
import { kebabCase } from '@witness/shared-schema/css-name';
import { applyEdit, type Edit } from '../../recording/edits.ts';
import { toSpec } from '../../recording/export.ts';
import type { Recording } from '../../recording/model.ts';

const asWritten = (value: object): unknown => JSON.parse(JSON.stringify(value));

const stylesOf = (step?: StepInput): [string, string][] =>
  step?.action === 'expect_style' ? expectedStyles(step) : [];

/** What the recorder wrote is the browser's own, so only what differs from `earlier` is judged. */
function styleProblem(step: StepInput, earlier?: StepInput): string | undefined {
  const recorded = new Map(stylesOf(earlier));
  for (const [written, value] of stylesOf(step)) {
    const prop = kebabCase(written);
    if (recorded.get(written) === value || prop.startsWith('--') || value.includes('{$')) continue;
    if (!CSS.supports(prop, 'inherit')) return `There is no CSS property “${written}”. Check its spelling.`;
    if (CSS.supports(prop, value)) continue;
    if (value.trim() === '') return `Enter the value that ${prop} should have.`;
    const next = CSS.supports(prop, `${value}px`) ? `Give it a unit, as in ${value}px.` : 'Check its spelling.';
    return `“${value}” is no value of ${prop}. ${next}`;
  }
  return undefined;
}

/** As a file system that ignores case sees it. */
const pictureNameOf = (step?: StepInput): string | undefined =>
  step?.action === 'expect_screenshot' ? step.name?.trim().normalize().toLowerCase() : undefined;

export const pictureNamesOf = ({ entries }: Recording): string[] =>
  entries.flatMap(({ checks }) => checks).flatMap(({ step }) => pictureNameOf(step) ?? []);

const errorsOf = (recording: Recording): string[] =>
  checkSpec(asWritten(toSpec(recording))).issues.flatMap((issue) => (isError(issue) ? issue.message : []));

/** `edit` would put `step` into the recording, in the place of `earlier` if there is one. */
export function stepProblem(
  recording: Recording,
  edit: Edit,
  step: StepInput,
  earlier?: StepInput,
): string | undefined {
  if (earlier && 'env' in earlier && earlier.env && 'text' in step && step.text === '')
    return 'The secret’s value was not kept. Enter the text, or tick Secret again.';
  const name = pictureNameOf(step);
  if (name && name !== pictureNameOf(earlier) && pictureNamesOf(recording).includes(name))
    return 'Another screenshot check has this name, and the two would share one baseline. Choose another.';
  const known = errorsOf(recording);
  return (
    checkSteps([asWritten(step)], { included: true }).issues.find(isError)?.message ??
    styleProblem(step, earlier) ??
    errorsOf(applyEdit(recording, edit)).find((message) => !known.includes(message))
  );
}
