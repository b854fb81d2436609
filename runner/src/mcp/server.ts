// The MCP server: lists the tools and dispatches calls to them.
import { type Mask, maskAll } from '@witness/shared-schema/secrets';
import { maskOutsideReplay } from '../spec/known-secrets.ts';
import { resolve } from 'node:path';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import type { CallToolRequest, CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { didYouMean, nearMiss } from '@witness/shared-schema';
import { messageOf } from '../support/errors.ts';
import { clipped } from '../support/printable.ts';
import { witnessVersion } from '../support/version.ts';
import { readArguments } from './arguments.ts';
import type { WarmBrowsers } from './browsers.ts';
import { newRunFolder } from '../support/output-folder.ts';
import { startProgress } from './progress.ts';
import { errorText } from './size-limits.ts';
import type { Call, Reply } from './tool.ts';
import { listed, TOOLS } from './tools.ts';

const INSTRUCTIONS =
  'After changing a web app, verify it before saying that it works: verify_spec if the project has specs, else inspect_page and then verify_url. A FAIL names its cause; fix the app and call again. Never weaken a check to pass.';

export interface ServerOptions {
  name: string;
  cwd: string;
  reset?: string;
  ignoreHttpsErrors?: boolean;
  browsers: WarmBrowsers;
}

async function toResult({ result: unmasked, isError, image }: Reply, mask: Mask): Promise<CallToolResult> {
  const result = maskAll(unmasked, mask);
  const text = { type: 'text', text: JSON.stringify(result) } as const;
  const content = image ? [text, ...(await (await import('./picture.ts')).pictureBlocks(image))] : [text];
  return { content, structuredContent: result, ...(isError && { isError }) };
}

export function createServer({ name, cwd, reset, ignoreHttpsErrors, browsers }: ServerOptions): Server {
  async function answer(params: CallToolRequest['params'], link: Pick<Call, 'signal' | 'progress'>): Promise<Reply> {
    const tool = TOOLS.find((each) => each.name === params.name);
    if (!tool) {
      const names = TOOLS.map((each) => each.name);
      const next = didYouMean(nearMiss(params.name, names)) || ` The tools are: ${names.join(', ')}.`;
      throw new Error(`There is no tool ${JSON.stringify(params.name)}.${next}`);
    }
    const args = readArguments(tool, params.arguments);
    const folder = (out: string | undefined): string =>
      out === undefined ? newRunFolder(resolve(cwd, `${name}-out`), 'calls') : resolve(cwd, out);
    const run = (): Promise<Reply> => {
      link.signal.throwIfAborted();
      return tool.run(args, {
        ...link,
        name,
        cwd,
        reset,
        ignoreHttpsErrors,
        folder,
        pool: args.headed ? browsers.headed : browsers.headless,
      });
    };
    return tool.isInstant ? run() : browsers.inTurn(run);
  }

  const about = { name, version: witnessVersion() };
  const server = new Server(about, { capabilities: { tools: {} }, instructions: INSTRUCTIONS });
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: TOOLS.map(listed) }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal, sendNotification }) => {
    const mask = maskOutsideReplay({ cwd, url: String(params.arguments?.url ?? '') });
    const progressToken = params._meta?.progressToken;
    const progress = startProgress((report) => {
      if (progressToken === undefined) return;
      sendNotification({ method: 'notifications/progress', params: { progressToken, ...report } }).catch(() => {});
    });
    try {
      return await toResult(
        await answer(params, { signal, progress: (message) => progress.say(clipped(mask(message))) }),
        mask,
      );
    } catch (error) {
      return toResult(
        { result: { ok: false, verdict: 'ERROR', error: errorText(mask(messageOf(error))) }, isError: true },
        mask,
      );
    } finally {
      progress.stop();
    }
  });
  return server;
}
