// Connects an MCP client to the built server.
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport, type StdioServerParameters } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { RequestOptions } from '@modelcontextprotocol/sdk/shared/protocol.js';
import { type CallToolResult, ListRootsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { ROOT } from './command.ts';

/** Starts the built server behind the SDK's own client, which checks each result against its tool's output schema. */
export async function connectMcp(server: Partial<StdioServerParameters> = {}, flags: string[] = [], roots?: string[]) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [`${ROOT}dist/bin/witness.js`, 'mcp', ...flags],
    ...server,
    env: { WITNESS_LOOPBACK_ONLY: '1', WITNESS_BROWSER_PATH: process.env.WITNESS_BROWSER_PATH ?? '', ...server.env },
  });
  const client = new Client({ name: 'test', version: '1' }, { capabilities: roots && { roots: {} } });
  const listed = roots?.map((root) => ({ uri: pathToFileURL(root).href }));
  if (listed) client.setRequestHandler(ListRootsRequestSchema, () => ({ roots: listed }));
  /** What the client could not read as protocol. */
  const strays: Error[] = [];
  client.onerror = (error) => strays.push(error);
  await client.connect(transport);
  const { tools } = await client.listTools();

  async function call(name: string, args: object = {}, options?: RequestOptions) {
    const result = (await client.callTool({ name, arguments: { ...args } }, undefined, options)) as CallToolResult;
    const { text } = result.content[0] as { text: string };
    return { ...result, text, json: JSON.parse(text) };
  }
  return { client, tools, call, strays, pid: transport.pid!, close: () => client.close() };
}

export type Mcp = Awaited<ReturnType<typeof connectMcp>>;
