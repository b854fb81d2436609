// The MCP server: lists the tools and dispatches calls to them.
import { type Mask, maskAll } from '@witness/shared-schema/secrets';
import { maskOutsideReplay } from '../spec/known-secrets.ts';
import { resolve } from 'node:path';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import type { CallToolRequest, CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { didYouMean, nearMiss } from '@witness/shared-schema';
import { loadConfig, pageUnder, withConfig } from '../spec/config.ts';
import type { StartedApp } from '../suite/start-app.ts';
import { messageOf } from '../support/errors.ts';
import { clipped } from '../support/printable.ts';
import { witnessVersion } from '../support/version.ts';
import { readArguments } from './arguments.ts';
import type { WarmBrowsers } from './browsers.ts';
import { newRunFolder } from '../support/output-folder.ts';
import type { Journeys } from './live/journeys.ts';
import { pageSettingsOf } from './page-settings.ts';
import { projectFolder } from './project-folder.ts';
import type { ProjectApp } from './project-app.ts';
import { startProgress } from './progress.ts';
import { errorText } from './size-limits.ts';
import type { Call, Reply } from './tool.ts';
import { listed, TOOLS } from './tools.ts';

const INSTRUCTIONS =
  'After changing a web app, use it before saying that it works: open_page, act, then save_spec, and verify_spec for the suite. A FAIL names its cause; fix the app and call again. Never weaken a check to pass.';

export interface ServerOptions {
  name: string;
  cwd: string;
  /** The user named `cwd`, so the client's roots don't count. */
  isCwdGiven?: boolean;
  reset?: string;
  ignoreHttpsErrors?: boolean;
  browsers: WarmBrowsers;
  app: ProjectApp;
  journeys: Journeys;
}

async function toResult({ result: unmasked, isError, image }: Reply, mask: Mask): Promise<CallToolResult> {
  const result = maskAll(unmasked, mask);
  const text = { type: 'text', text: JSON.stringify(result) } as const;
  const content = image ? [text, ...(await (await import('./picture.ts')).pictureBlocks(image))] : [text];
  return { content, structuredContent: result, ...(isError && { isError }) };
}

export function createServer(options: ServerOptions): Server {
  const { name, reset, ignoreHttpsErrors, browsers, app, journeys } = options;

  async function answer(
    params: CallToolRequest['params'],
    link: Pick<Call, 'cwd' | 'signal' | 'progress'>,
  ): Promise<Reply> {
    const { cwd } = link;
    const tool = TOOLS.find((each) => each.name === params.name);
    if (!tool) {
      const names = TOOLS.map((each) => each.name);
      const next = didYouMean(nearMiss(params.name, names)) || ` The tools are: ${names.join(', ')}.`;
      throw new Error(`There is no tool ${JSON.stringify(params.name)}.${next}`);
    }
    const given = readArguments(tool, params.arguments);
    // Read at each call, so that the server follows it.
    const config = tool.isInstant ? undefined : loadConfig(cwd);
    const takesSpecs = 'specPath' in tool.input;
    const usual = tool.live && { opens: config?.url, uses: journeys.latest?.url }[tool.live];
    const url = pageUnder(config, given.url as string | undefined) ?? usual;
    const project = withConfig(
      { url, reset, ignoreHttpsErrors, offline: given.offline === true, allowWrites: given.allowWrites === true },
      config,
    );
    const args: typeof given = { ...given, ...((takesSpecs || url) && { url: project.url }) };
    const folder = (out: string | undefined): string =>
      out === undefined ? newRunFolder(resolve(cwd, config?.out ?? `${name}-out`), 'calls') : resolve(cwd, out);
    const run = async (started?: StartedApp): Promise<Reply> => {
      link.signal.throwIfAborted();
      return tool.run(args, {
        ...link,
        name,
        config,
        pageSettings: {
          ...(!takesSpecs && config?.viewports && { viewport: config.viewports[0] }),
          ...(await pageSettingsOf(given, cwd)),
        },
        journeys,
        app: started,
        reset: project.reset,
        ignoreHttpsErrors: project.ignoreHttpsErrors,
        folder,
        pool: args.headed ? browsers.headed : browsers.headless,
      });
    };
    if (tool.isInstant) return run();
    // A page that the call names is looked at as it is served.
    const start = args.url ? project.start : undefined;
    const starting = {
      ...project,
      cwd,
      start,
      url: config?.url,
      reuse: project.reuse || !takesSpecs,
      signal: link.signal,
    };
    const isVerdict = takesSpecs || 'verdict' in tool.output;
    return browsers.inTurn(() => app.use(starting, { isVerdict, isFirstLook: tool.live === 'opens' }, run));
  }

  const about = { name, version: witnessVersion() };
  const server = new Server(about, { capabilities: { tools: {} }, instructions: INSTRUCTIONS });
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: TOOLS.map(listed) }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal, sendNotification }) => {
    const cwd = options.isCwdGiven ? options.cwd : await projectFolder(server, options.cwd);
    const mask = maskOutsideReplay({ cwd, url: String(params.arguments?.url ?? '') });
    const progressToken = params._meta?.progressToken;
    const progress = startProgress((report) => {
      if (progressToken === undefined) return;
      sendNotification({ method: 'notifications/progress', params: { progressToken, ...report } }).catch(() => {});
    });
    try {
      const answering = (): Promise<Reply> =>
        answer(params, { cwd, signal, progress: (message) => progress.say(clipped(mask(message))) });
      const isLive = TOOLS.some((tool) => tool.name === params.name && tool.live);
      return await toResult(await (isLive ? journeys.inTurn(answering) : answering()), mask);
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
