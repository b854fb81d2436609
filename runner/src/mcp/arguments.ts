// Validates an MCP tool call's arguments.
import { didYouMean, nearMiss } from '@witness/shared-schema';
import * as z from 'zod';
import type { Tool } from './tool.ts';

/** Some clients send a list, a number or a boolean as JSON text. */
function unquoted(value: unknown, schema: z.core.$ZodType): unknown {
  if (typeof value !== 'string' || z.safeParse(schema, value).success) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

/** A tool's arguments, checked. Throws with the correction. */
export function readArguments({ name, input }: Tool, given: Record<string, unknown> = {}): Record<string, unknown> {
  const known = Object.keys(input);
  const takes = ` It takes: ${known.join(', ') || 'none'}.`;
  // Models that must fill in every argument say "not given" with null or with nothing.
  const entries = Object.entries(given).filter(([, value]) => value !== null && value !== '');
  const values = entries.map(([field, value]) => {
    if (known.includes(field)) return [field, unquoted(value, input[field]!)];
    throw new Error(`${name} has no argument ${JSON.stringify(field)}.${didYouMean(nearMiss(field, known)) || takes}`);
  });
  const { data, error } = z.object(input).safeParse(Object.fromEntries(values), { reportInput: true });
  if (data) return data;
  const problems = error.issues.map(({ path, input: found, message }) =>
    found === undefined ? `${name} needs "${path.join('.')}".` : `"${path.join('.')}": ${message}.`,
  );
  throw new Error(problems.join(' '));
}
