// Writes docs/spec.md from the table of actions.
import { CLAIMS } from './claims-section.ts';
import { ACTION_NAMES, type ActionKind, type ActionName, definitionOf, formatInline } from '@witness/shared-schema';
import { type JsonSchema, LIMITS, specJsonSchema, stepJsonSchema } from '@witness/shared-schema';
import { code, prose, row } from './markdown.ts';

/** Fields that many actions share, described once. */
const FINDING = ['frame', 'fallbacks', 'element'];
const COMMON = ['reason', 'timeout', 'tab', 'optional', 'kept', 'transient', 'reload', 'comment'];
const HEADINGS: Record<ActionKind, string> = { gesture: 'Gestures', check: 'Checks', other: 'Other steps' };

function typeOf(schema: JsonSchema): string {
  const choices = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  if (choices) return choices.map((choice) => code(String(choice))).join(', ');
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(' or ');
  if (schema.oneOf) return 'object';
  if (schema.type === 'array') return `list of ${typeOf(schema.items as JsonSchema)}`;
  if (schema.properties) return code(`{ ${Object.keys(schema.properties).join(', ')} }`);
  return [schema.type ?? 'any'].flat().join(' or ');
}

function fieldTable(schema: JsonSchema, isShown: (name: string) => boolean): string[] {
  const rows = Object.entries(schema.properties ?? {}).flatMap(([name, field]) => {
    if (!isShown(name) || typeof field === 'boolean') return [];
    const unset = schema.required?.includes(name) ? 'required' : '';
    const fallback = field.default === undefined ? unset : code(formatInline(field.default));
    return row([code(name), typeOf(field), fallback, prose(field.description)]);
  });
  return rows.length > 0 ? [['| Field | Type | Default | Meaning |', '|---|---|---|---|', ...rows].join('\n')] : [];
}

function actionSection(name: ActionName): string[] {
  const { description, example, fields, oneOf = [] } = definitionOf(name);
  const finding = FINDING.filter((field) => field in fields).map(code);
  const notes = [
    ...oneOf.map((group) => `Give exactly one of ${group.map(code).join(', ')}.`),
    ...(finding.length > 0 ? [`Also takes ${finding.join(', ')}.`] : []),
  ];
  return [
    `### ${name}`,
    description,
    `\`\`\`json\n${formatInline({ action: name, ...example })}\n\`\`\``,
    ...fieldTable(stepJsonSchema(name), (field) => field in fields && !FINDING.includes(field)),
    ...(notes.length > 0 ? [notes.join(' ')] : []),
  ];
}

const INTRODUCTION = `<!-- Generated from the table of actions by \`npm run docs\`. Edit runner/scripts/docs/spec-page.ts, not this file. -->

# Specs

A spec is a JSON file that says where the app is and lists steps. \`$schema\` gives an editor completion and checks.

\`\`\`json
{
  "$schema": "./node_modules/witness-verify/dist/spec.schema.json",
  "version": 2,
  "base": "http://localhost:3000",
  "steps": [
    { "action": "goto", "path": "/" },
    { "action": "click", "selector": "role=button[name=\\"Save\\"]" },
    { "action": "expect_text", "selector": "#status", "text": "Saved", "reason": "the app answers" }
  ]
}
\`\`\`

A failed check lets the spec go on. A failed gesture skips the rest. Other pages explain [variables](project.md#variables),
[known errors](recording.md#writes-downloads-and-errors), [outlines](visual.md#reading-an-outline) and [what counts](verdicts.md#what-counts) as visible or equal.`;

const READING = `## How a file is read

- UTF-8, or UTF-16 with a byte-order mark, and with any line ends. Comments and trailing commas are allowed.
- A path may use \`/\` or \`\\\\\`. \`serve\`, \`storageState\` and uploads start from the working folder, \`include\` and \`setup\` from the spec's folder.
- An included spec gives its steps, and none of its settings but [its role](project.md#roles). Its absolute URLs under its own \`base\` move to the including spec's.
- These are errors, each with its line and column: a field given twice; an unknown field, action or role; a check that
  can't fail, such as for an empty text; a \`var\` that no earlier step captures; includes in a circle.
- \`comment\`, \`note\`, \`description\` and \`x-*\` are allowed anywhere.
- A spec that checks nothing gets a warning, which \`--strict\` turns into a failure.
- \`witness validate\` lists all of them without a browser.

| Limit | Value |
|---|---|
| Size of a file | ${LIMITS.bytes / 1024 / 1024} MiB |
| Steps, with includes expanded | ${LIMITS.steps.toLocaleString('en')} |
| Nesting of JSON | ${LIMITS.nesting} levels |
| JSON values in a file | ${LIMITS.values.toLocaleString('en')} |
| Includes within includes | ${LIMITS.includeDepth} levels |`;

/** The text of docs/spec.md. */
export function specPage(): string {
  const namesOf = (kind: string): ActionName[] => ACTION_NAMES.filter((name) => definitionOf(name).kind === kind);
  const kinds = Object.entries(HEADINGS);
  const links = (kind: string): string[] => namesOf(kind).map((name) => `[${name}](#${name})`);
  const blocks = [
    INTRODUCTION,
    kinds.map(([kind, heading]) => `- **${heading}:** ${links(kind).join(', ')}`).join('\n'),
    '## Settings',
    ...fieldTable(specJsonSchema(), (name) => !['steps', '$schema', 'comment'].includes(name)),
    '## Fields that steps share',
    'Every step takes these. `comment` is allowed anywhere in a spec.',
    ...fieldTable(stepJsonSchema('click'), (name) => COMMON.includes(name)),
    'These help a step to find its element:',
    ...fieldTable(stepJsonSchema('click'), (name) => FINDING.includes(name)),
    CLAIMS,
    ...kinds.flatMap(([kind, heading]) => [`## ${heading}`, ...namesOf(kind).flatMap(actionSection)]),
    READING,
  ];
  return `${blocks.join('\n\n')}\n`;
}
