// Describes the step actions to a model, and corrects its invalid steps.
import { type ActionName, definitionOf, formatInline, isActionName } from '@witness/shared-schema';
import { checkSteps, formatIssue, isError } from '@witness/shared-schema';

/** What the recorder writes and a model has no use for. */
const RECORDER_ONLY = new Set(
  'frame fallbacks element position toPosition pseudo fingerprint tolerance html wholeWords includeHidden styles was tokens'.split(
    ' ',
  ),
);

/** Such as `fill(selector,text|env)` or `click(selector,count?)`. */
export function signatureOf(name: ActionName, without: string[] = []): string {
  const { fields, oneOf = [] } = definitionOf(name);
  const taught = Object.keys(fields).filter((field) => !RECORDER_ONLY.has(field) && !without.includes(field));
  const written = taught.flatMap((field) => {
    const group = oneOf.find((each) => each.includes(field))?.filter((each) => taught.includes(each));
    if (group) return group[0] === field ? group.join('|') : [];
    return fields[field]?._zod.optin ? `${field}?` : field;
  });
  return `${name}(${written.join(',')})`;
}

export const exampleOf = (action: ActionName): string => formatInline({ action, ...definitionOf(action).example });

/** What is wrong with a list of steps, a sentence each, with a step of the same action that is right. */
export function correctionsFor(steps: unknown): string[] {
  const shown = new Set<ActionName>();
  return checkSteps(steps)
    .issues.filter(isError)
    .map((issue) => {
      const action: unknown = Array.isArray(steps) && steps[Number(issue.path[0])]?.action;
      if (!isActionName(action) || shown.has(action)) return formatIssue(issue);
      shown.add(action);
      return `${formatIssue(issue)} For example: ${exampleOf(action)}`;
    });
}
