// Writes the reference of tools in docs/mcp.md.
import { readFileSync } from 'node:fs';
import type { Tool } from '../../src/mcp/tool.ts';
import { listed, TOOLS } from '../../src/mcp/tools.ts';
import { code, prose, row } from './markdown.ts';

/** What stands above this line is kept. */
const MARK = '<!-- From here on, `npm run docs` writes this page from the table of tools. -->';

/** Arguments that mean the same on every tool that has them, described once. */
const SHARED = ['signIn', 'viewport', 'headed', 'screenshot', 'out'];

type Argument = [name: string, schema: { type?: string; enum?: string[]; description?: string }];

const argumentsOf = (tool: Tool): Argument[] => Object.entries(listed(tool).inputSchema.properties ?? {});

function argumentTable(shown: Argument[], required: string[] = []): string[] {
  const rows = shown
    .toSorted(([one], [other]) => Number(required.includes(other)) - Number(required.includes(one)))
    .map(([name, { type = 'any', enum: choices, description }]) =>
      row([
        code(name),
        choices?.map(code).join(', ') ?? type,
        required.includes(name) ? 'yes' : '',
        prose(description),
      ]),
    );
  return rows.length > 0 ? [['| Argument | Type | Required | Meaning |', '|---|---|---|---|', ...rows].join('\n')] : [];
}

function toolSection(tool: Tool): string[] {
  const own = argumentsOf(tool).filter(([name]) => !SHARED.includes(name));
  const shared = SHARED.filter((name) => name in tool.input).map(code);
  const also = shared.length > 0 ? `Also takes ${shared.join(', ')}. ` : '';
  const [summary = '', ...more] = tool.description.split('\n');
  return [
    `### ${tool.name}`,
    prose(summary),
    ...(more.length > 0 ? [['```text', ...more, '```'].join('\n')] : []),
    ...argumentTable(own, listed(tool).inputSchema.required),
    `${also}Main fields of the result: ${Object.keys(tool.output).map(code).join(', ')}.`,
  ];
}

export function mcpPage(): string {
  const [written = ''] = readFileSync('docs/mcp.md', 'utf8').replaceAll('\r\n', '\n').split(MARK);
  const described = TOOLS.flatMap(argumentsOf).filter(([, { description }]) => description);
  const shared = argumentTable(SHARED.map((name) => described.find(([other]) => other === name)!));
  const blocks = [written.trimEnd(), MARK, '## Tools', 'Several tools take these:', ...shared];
  return `${[...blocks, ...TOOLS.flatMap(toolSection)].join('\n\n')}\n`;
}
