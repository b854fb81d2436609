// The table of MCP tools.
import type { Tool as ListedTool } from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod';
import type { Tool } from './tool.ts';
import { generateAndVerify } from './tools/generate-and-verify.ts';
import { health } from './tools/health.ts';
import { inspectPage } from './tools/inspect-page.ts';
import { act, openPage } from './tools/live-page.ts';
import { saveSpec } from './tools/save-spec.ts';
import { probeUrlTool } from './tools/probe-url.ts';
import { specStrength } from './tools/spec-strength.ts';
import { verifySpec } from './tools/verify-spec.ts';
import { verifyUrl } from './tools/verify-url.ts';

/** The one table of tools. The list that clients get and the reference in docs/mcp.md both come from it. */
export const TOOLS: Tool[] = [
  openPage,
  act,
  saveSpec,
  verifySpec,
  verifyUrl,
  inspectPage,
  probeUrlTool,
  specStrength,
  generateAndVerify,
  health,
];

/** A tool as clients see it. The list is in every request of an agent's, so whatever says nothing is left out. */
export function listed({ name, description, input, output, annotations }: Tool): ListedTool {
  const { properties, required } = z.toJSONSchema(z.object(input), {
    io: 'input',
    override({ jsonSchema }) {
      for (const keyword of ['propertyNames', 'minLength'] as const) delete jsonSchema[keyword];
      if (jsonSchema.additionalProperties) jsonSchema.additionalProperties = true;
    },
  });
  const fields = Object.entries(output).map(([field, type]) => [field, { type }]);
  return {
    name,
    description,
    inputSchema: { type: 'object', properties: properties as Record<string, object>, required },
    outputSchema: { type: 'object', properties: Object.fromEntries(fields) },
    annotations,
  };
}
