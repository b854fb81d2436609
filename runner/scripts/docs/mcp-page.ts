// Writes the reference of tools in docs/mcp.md.
import { readFileSync } from 'node:fs';
import type { Tool } from '../../src/mcp/tool.ts';
import { listed, TOOLS } from '../../src/mcp/tools.ts';
import { code, prose, row } from './markdown.ts';

/** What stands above this line is kept. */
const MARK = '<!-- From here on, `npm run docs` writes this page from the table of tools. -->';

function toolSection(tool: Tool): string[] {
  const { properties = {}, required = [] } = listed(tool).inputSchema;
  const rows = Object.entries(properties as Record<string, { type?: string; description?: string }>)
    .toSorted(([one], [other]) => Number(required.includes(other)) - Number(required.includes(one)))
    .map(([name, { type = 'any', description }]) =>
      row([code(name), type, required.includes(name) ? 'yes' : '', prose(description)]),
    );
  const [summary = '', ...more] = tool.description.split('\n');
  return [
    `### ${tool.name}`,
    prose(summary),
    ...(more.length > 0 ? [['```text', ...more, '```'].join('\n')] : []),
    ...(rows.length > 0 ? [['| Argument | Type | Required | Meaning |', '|---|---|---|---|', ...rows].join('\n')] : []),
    `Main fields of the result: ${Object.keys(tool.output).map(code).join(', ')}.`,
  ];
}

export function mcpPage(): string {
  const [written = ''] = readFileSync('docs/mcp.md', 'utf8').replaceAll('\r\n', '\n').split(MARK);
  return `${[written.trimEnd(), MARK, '## Tools', ...TOOLS.flatMap(toolSection)].join('\n\n')}\n`;
}
