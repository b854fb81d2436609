// Validates one step by itself. Paths in the issues start at the step.
import { literalsOf } from '../pattern.ts';
import { quote } from '../actions/phrases.ts';
import { ACTION_NAMES, fieldsOf, isActionName, kindOf, type Step, stepSchemaOf } from '../actions/table.ts';
import { checkFields, describeValue } from './check-fields.ts';
import { error, isError, isRecord, type Issue } from './issue.ts';
import { whyItCannotFail } from './cannot-fail.ts';
import { unknownRolesIn } from './roles.ts';
import { didYouMean, nearMiss } from './suggest.ts';

/** What other tools call an action. */
const ALIASES = new Map(
  Object.entries({
    navigate: 'goto',
    open: 'goto',
    visit: 'goto',
    sleep: 'wait',
    input: 'fill',
    doubleclick: 'dblclick',
    keypress: 'press',
    selectoption: 'select',
    waitfor: 'expect_visible',
    waitforselector: 'expect_visible',
  }),
);

/** Ways to write "not". Where a check lacks the field, its error says how to check the opposite. */
const NEGATIONS = { present: false, visible: false, exists: false, not: true, negate: true, absent: true };

/** Checks that a reload can't bring to hold. */
const NOT_OF_THE_PAGE = /^expect_(json|request|download|effect|\w+_errors)$/;

function unknownAction(step: Record<string, unknown>): Issue {
  const { action } = step;
  if (action === undefined) {
    const misspelled = Object.keys(step).find((name) => nearMiss(name, ['action']));
    if (misspelled) return error([misspelled], `A step has no field ${quote(misspelled)}.${didYouMean('action')}`);
    if (step.type === 'navigate')
      return error([], "This is a step of Chrome's Recorder. Convert the file with `witness import`.");
    return error([], 'A step needs "action", such as { "action": "click", "selector": "#save" }.');
  }
  if (typeof action !== 'string') return error(['action'], `"action" must be a name, not ${describeValue(action)}.`);
  const meant =
    nearMiss(action.replace(/^(assert|verify|check)(?=.)/i, 'expect'), ACTION_NAMES) ??
    ALIASES.get(action.toLowerCase().replace(/[\s_-]/g, ''));
  const next = meant ? didYouMean(meant) : ` The actions are: ${ACTION_NAMES.join(', ')}.`;
  return error(['action'], `There is no action ${quote(action)}.${next}`);
}

/** Mistakes that the schema lets through. */
function likelyMistakes(step: Step, written: Record<string, unknown>): Issue[] {
  const issues = unknownRolesIn(step);
  const neverFails = whyItCannotFail(step);
  if (neverFails) issues.push(error([], `This ${step.action} can't fail. ${neverFails}`));
  if (step.action === 'goto' && step.url !== undefined && written.path !== undefined) {
    issues.push(error(['path'], 'goto takes only one of "url" or "path".'));
  }
  if (step.action === 'expect_attribute' && step.value !== undefined && step.pattern !== undefined) {
    issues.push(error(['pattern'], 'expect_attribute takes only one of "value" or "pattern".'));
  }
  if (step.action === 'expect_list' && !step.items) {
    if (!step.without) issues.push(error([], 'expect_list needs "items" or "without".'));
    else if (step.exact || step.count || step.ordered)
      issues.push(error([], '"exact", "count" and "ordered" need "items", by which the list is found.'));
  }
  if (step.action === 'expect_text' && step.inside && (step.includeHidden || step.text === '')) {
    issues.push(
      error(['inside'], '"inside" finds visible words, so it takes neither "includeHidden" nor an empty text.'),
    );
  }
  if (step.reload && (kindOf(step) !== 'check' || NOT_OF_THE_PAGE.test(step.action))) {
    issues.push(error(['reload'], `"reload" is for a check of what the page shows, and ${step.action} is none.`));
  }
  if (step.action === 'clock' && step.fixed && step.time === undefined) {
    issues.push(error(['fixed'], '"fixed" needs "time".'));
  }
  if (step.action === 'expect_json' && !/^(\/|https?:\/\/\S|\{)/i.test(step.url)) {
    issues.push(error(['url'], '"url" must begin with /, http:// or https://.'));
  }
  if (step.optional && !(kindOf(step) === 'gesture' && 'selector' in step && step.selector)) {
    issues.push(
      error(['optional'], 'Only a gesture with a "selector" can be optional. Its checks are skipped with it.'),
    );
  }
  if (
    step.action === 'allow' &&
    step.permission === 'geolocation' &&
    (step.latitude === undefined || step.longitude === undefined)
  ) {
    issues.push(error([], 'To allow geolocation, give "latitude" and "longitude".'));
  }
  if (step.kept && (kindOf(step) !== 'check' || NOT_OF_THE_PAGE.test(step.action))) {
    issues.push(error(['kept'], `"kept" is for a check of what a page shows, not for ${step.action}.`));
  }
  if (
    (step.action === 'capture_text' || step.action === 'expect_number') &&
    (step.inside || step.pattern) &&
    literalsOf(step.pattern ?? '').length < 2
  ) {
    issues.push(error(['pattern'], `${step.action} needs a "pattern" with a placeholder, such as "Total: {number}".`));
  }
  if (step.action === 'select_text' && step.end < step.start) {
    issues.push(error(['end'], '"end" must not be before "start".'));
  }
  return issues;
}

export function checkStep(written: unknown): { step?: Step; issues: Issue[] } {
  if (!isRecord(written)) {
    return { issues: [error([], `A step must be an object with an "action", not ${describeValue(written)}.`)] };
  }
  const { action } = written;
  if (!isActionName(action)) return { issues: [unknownAction(written)] };

  const known = ['action', ...Object.keys(fieldsOf(action))];
  const { value: step, issues } = checkFields<Step>(written, { schema: stepSchemaOf(action), known, subject: action });
  for (const [name, negating] of Object.entries(NEGATIONS)) {
    const unknown = known.includes(name) ? undefined : issues.find((issue) => issue.path[0] === name);
    if (!unknown || written[name] !== negating || kindOf({ action }) !== 'check') continue;
    const next = action === 'expect_visible' ? 'Use expect_hidden.' : `Its fields are: ${known.slice(1).join(', ')}.`;
    Object.assign(unknown, error([name], `${action} can't be negated with "${name}". ${next}`));
  }
  if (/^expect_(console|network)_errors$/.test(action) && written.present === undefined) {
    const missing = issues.find(({ path }) => path[0] === 'present');
    if (missing) missing.message += ' Write false to ask for no errors, or true to ask for one.';
  }
  if (step) issues.push(...likelyMistakes(step, written));
  return { step: issues.some(isError) ? undefined : step, issues };
}
