// Validates a spec, or a list of steps, that is already parsed from JSON.
import { withOutlines } from '../spec-views.ts';
import { checkViews } from './check-views.ts';
import { migrateSpec, migrationOf } from './migrate.ts';
import type { Step } from '../actions/table.ts';
import { settingsSchema, type Spec, SPEC_VERSION } from '../spec.ts';
import { checkFields, describeValue } from './check-fields.ts';
import { checkFlow } from './check-step-order.ts';
import { checkStep } from './check-step.ts';
import { error, isError, isRecord, type Issue, type Path, warning } from './issue.ts';
import { LIMITS } from './limits.ts';

export interface CheckOptions {
  /** Another spec includes these steps, so they need not be whole by themselves. */
  included?: boolean;
  /** The spec's `variables`. */
  variables?: unknown;
  /** The project's named origins, which steps may use as variables. */
  origins?: Record<string, string>;
}

const under = (prefix: Path, issues: Issue[]): Issue[] =>
  issues.map((issue) => ({ ...issue, path: [...prefix, ...issue.path] }));

/** Checks a bare list of steps. `steps` is there only when no issue is an error; paths start at the list. */
export function checkSteps(
  written: unknown,
  { included, variables, origins }: CheckOptions = {},
): { steps?: Step[]; issues: Issue[] } {
  const refuse = (message: string): { issues: Issue[] } => ({ issues: [error([], message)] });
  if (written === undefined) return refuse('A spec needs "steps", such as [{ "action": "goto", "path": "/" }].');
  if (!Array.isArray(written)) return refuse(`"steps" must be a list in [ ], not ${describeValue(written)}.`);
  if (written.length === 0) return refuse('"steps" is empty. Add a goto step and a check.');
  if (written.length > LIMITS.steps) {
    return refuse(`There are ${written.length} steps, and the limit is ${LIMITS.steps}. Split the spec.`);
  }
  const checked = written.map(checkStep);
  const issues = checked.flatMap((entry, index) => under([index], entry.issues));
  // With an include, the order of steps can be checked only once the other file is loaded.
  const isWhole = !included && !written.some((step) => isRecord(step) && step.action === 'include');
  if (isWhole) issues.push(...checkFlow(written, { ...origins, ...(isRecord(variables) && variables) }));
  return { steps: issues.some(isError) ? undefined : checked.flatMap(({ step }) => step ?? []), issues };
}

function checkTarget({ base, serve }: Record<string, unknown>): Issue[] {
  if (typeof base !== 'string' || base === '') return [];
  if (serve !== undefined)
    return [error(['base'], 'A spec takes only one of "serve" or "base". --url replaces either.')];
  if (/^(https?|file):\/\/\S/i.test(base.trim())) return [];
  return [error(['base'], `"base" must be a URL such as "http://localhost:3000", not ${describeValue(base)}.`)];
}

/** Someone who writes a placeholder by hand easily leaves out the version that has them. */
function checkVersion(given: Record<string, unknown>): Issue[] {
  const at =
    given.version === undefined ? migrationOf(given)!.steps.findIndex((fields) => Object.keys(fields).length > 0) : -1;
  const message = 'Without a "version", braces are plain text. For placeholders and relative dates, add "version": 2.';
  return at < 0 ? [] : [warning(['steps', at], message)];
}

/** Checks a spec that is a value already. `spec` is there only when no issue is an error. */
export function checkSpec(given: unknown, options: CheckOptions = {}): { spec?: Spec; issues: Issue[] } {
  if (!isRecord(given)) {
    return { issues: [error([], `A spec must be an object, { "steps": [ ... ] }, not ${describeValue(given)}.`)] };
  }
  const written = migrateSpec(given);
  if (typeof written.version === 'number' && written.version > SPEC_VERSION) {
    const message = `This spec is of version ${written.version}, and this Witness reads version ${SPEC_VERSION}. Update Witness.`;
    return { issues: [error(['version'], message)] };
  }
  const known = [...Object.keys(settingsSchema.shape), 'steps'];
  const settings = checkFields(written, { schema: settingsSchema, known, subject: 'A spec' });
  const { steps, issues: stepIssues } = checkSteps(
    Array.isArray(written.steps) ? withOutlines(written.steps, written.views) : written.steps,
    { ...options, variables: written.variables },
  );
  // A file without steps is seldom a spec at all, and an error for each of its fields would bury that.
  const settingsIssues = written.steps === undefined ? [] : settings.issues;
  const issues = [...settingsIssues, ...checkTarget(written), ...checkVersion(given), ...under(['steps'], stepIssues)];
  if (written.setup !== undefined && written.storageState !== undefined)
    issues.push(error(['setup'], 'A spec takes only one of "setup" or "storageState".'));
  issues.push(...checkViews(steps ?? [], written.views));
  const isValid = !issues.some(isError);
  return { spec: isValid && settings.value && steps ? { ...settings.value, steps } : undefined, issues };
}

/** One line for an issue of `checkSpec` or `checkSteps`, where there is no file to point into. */
export function formatIssue({ path, message }: Issue): string {
  const index = path[0] === 'steps' ? path[1] : path[0];
  return typeof index === 'number' ? `Step ${index + 1}: ${message}` : message;
}
