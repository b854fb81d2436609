// Validates one object against its schema, and suggests a known field for each unknown one.
import type * as z from 'zod';
import { quote } from '../actions/phrases.ts';
import { error, isRecord, type Issue, type Path } from './issue.ts';
import { didYouMean, nearMiss } from './suggest.ts';

const TYPE_WORDS: Record<string, string> = {
  string: 'text in quotes',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list in [ ]',
  object: 'an object in { }',
  record: 'an object in { }',
};

/** What other tools call a field. */
const ALIASES = new Map([
  ['baseurl', 'base'],
  ['locator', 'selector'],
  ['property', 'prop'],
  ['classname', 'class'],
  ['fullpage', 'full'],
  ['iframe', 'frame'],
]);

export const NOTE_NAME = /^(comment|note|description)$|^x-/;

export function describeValue(value: unknown): string {
  if (typeof value === 'string') return `the text ${quote(value.slice(0, 200))}`;
  if (Array.isArray(value)) return 'a list';
  return isRecord(value) ? 'an object' : String(value);
}

function expectation(issue: z.core.$ZodIssue): string {
  switch (issue.code) {
    case 'invalid_type':
      return `must be ${TYPE_WORDS[issue.expected] ?? issue.expected}`;
    case 'invalid_value':
      return `must be ${issue.values.map((value) => JSON.stringify(value)).join(' or ')}`;
    case 'too_small':
      if (issue.origin === 'string') return 'must not be empty';
      return issue.origin === 'array' ? `needs at least ${issue.minimum} entries` : `must be at least ${issue.minimum}`;
    case 'too_big':
      return `must be at most ${issue.maximum}`;
    case 'invalid_union':
      if ('options' in issue && issue.options) return `must be ${issue.options.map(quote).join(' or ')}`;
      return [...new Set(issue.errors.flatMap((branch) => branch.slice(0, 1).map(branchExpectation)))].join(', or ');
    case 'invalid_format':
      return issue.format === 'regex' ? issue.message : `must be valid ${issue.format}`;
    default:
      return issue.message;
  }
}

const branchExpectation = (issue: z.core.$ZodIssue): string =>
  issue.path.length > 0 ? `its "${issue.path.join('.')}" ${expectation(issue)}` : expectation(issue);

function explain(issue: z.core.$ZodIssue, subject: string): Issue[] {
  const path = issue.path as Path;
  const field = `"${path.join('.')}"`;
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => error([...path, key], `${field} has no field ${quote(key)}. Remove it.`));
  }
  if (issue.code === 'invalid_key')
    return [error(path, `"${path.slice(0, -1).join('.')}" has an empty name. Remove it.`)];
  if (path.length === 0) return [error(path, `${subject} ${issue.message}.`)];
  if (issue.code === 'custom') return [error(path, `${field} ${issue.message}.`)];
  if (issue.input === undefined) return [error(path, `${subject} needs ${field}.`)];
  const found = issue.code === 'too_small' && issue.origin !== 'number' ? '' : `, not ${describeValue(issue.input)}`;
  const meant =
    issue.code === 'invalid_value' && typeof issue.input === 'string'
      ? nearMiss(issue.input, issue.values.map(String))
      : undefined;
  return [error(path, `${field} ${expectation(issue)}${found}.${didYouMean(meant)}`)];
}

/** The user or the app chooses the names in these, so a "description" there is no note. */
const TAKEN_WHOLE = new Set(['comment', 'variables', 'fields', 'views', 'origins']);

/** Notes for people are allowed anywhere, so they are dropped from a field's value (a viewport, a position) too. */
function withoutComments(value: unknown, levels: number): unknown {
  if (levels === 0) return value;
  if (Array.isArray(value)) return value.map((entry) => withoutComments(entry, levels - 1));
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).filter(([name]) => !NOTE_NAME.test(name)));
}

export function checkFields<Output>(
  written: Record<string, unknown>,
  {
    schema,
    known,
    subject,
    aliases = ALIASES,
  }: { schema: z.ZodType<Output>; known: string[]; subject: string; aliases?: Map<string, string> },
): { value?: Output; issues: Issue[] } {
  const issues: Issue[] = [];
  const fields: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(written)) {
    if (known.includes(name)) {
      fields[name] = TAKEN_WHOLE.has(name) ? value : withoutComments(value, 2);
      continue;
    }
    if (NOTE_NAME.test(name)) continue;
    const meant = nearMiss(aliases.get(name.toLowerCase().replace('_', '')) ?? name, known);
    const next = didYouMean(meant) || ` Its fields are: ${known.join(', ')}. For a note, use "comment" or "x-${name}".`;
    issues.push(error([name], `${subject} has no field ${quote(name)}.${next}`));
    // Read as meant, so that one typing mistake isn't also reported as a missing field.
    if (meant && !(meant in written)) fields[meant] = value;
  }
  // Compiling a parser takes longer than it saves on the few steps of a spec.
  const parsed = schema.safeParse(fields, { reportInput: true, jitless: true });
  issues.push(...(parsed.error?.issues.flatMap((issue) => explain(issue, subject)) ?? []));
  return { value: parsed.data, issues };
}
