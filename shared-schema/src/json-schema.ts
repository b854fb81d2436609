// Builds the JSON Schema of a spec, and of each action's step, for editors.
import { configSchema } from './config.ts';
import * as z from 'zod';
import { ACTION_NAMES, definitionOf, stepSchemaOf } from './actions/table.ts';
import { NOTE_NAME } from './parse/check-fields.ts';
import { LIMITS } from './parse/limits.ts';
import { settingsSchema } from './spec.ts';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

const NOTES = { [NOTE_NAME.source]: {} };
const OF_A_FILE: JsonSchema = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  type: 'object',
  patternProperties: NOTES,
  additionalProperties: false,
  // Read by VS Code.
  allowComments: true,
  allowTrailingCommas: true,
};

function asWritten(schema: z.ZodType): JsonSchema {
  const { $schema: _draft, ...converted } = z.toJSONSchema(schema, { io: 'input', target: 'draft-7' });
  return converted;
}

export function stepJsonSchema(name: (typeof ACTION_NAMES)[number]): JsonSchema {
  const { oneOf, example } = definitionOf(name);
  return {
    ...asWritten(stepSchemaOf(name)),
    patternProperties: NOTES,
    additionalProperties: false,
    ...(oneOf && { allOf: oneOf.map((group) => ({ oneOf: group.map((field) => ({ required: [field] })) })) }),
    examples: [{ action: name, ...example }],
  };
}

export function specJsonSchema(): JsonSchema {
  const step: JsonSchema = {
    type: 'object',
    required: ['action'],
    properties: { action: { enum: ACTION_NAMES } },
    // With if and then, an editor complains about the step's own action only, not about every branch of a union.
    allOf: ACTION_NAMES.map((name) => ({
      if: { required: ['action'], properties: { action: { const: name } } },
      // oxlint-disable-next-line unicorn/no-thenable -- a JSON Schema keyword
      then: stepJsonSchema(name),
    })),
  };
  return {
    ...OF_A_FILE,
    title: 'Witness spec',
    properties: {
      ...asWritten(settingsSchema).properties,
      steps: { type: 'array', minItems: 1, maxItems: LIMITS.steps, items: step },
    },
    required: ['steps'],
  };
}

export const configJsonSchema = (): JsonSchema => ({
  ...OF_A_FILE,
  title: 'Witness config',
  properties: asWritten(configSchema).properties,
});
