// What an MCP tool is, and the arguments that tools share.
import type { ToolAnnotations } from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod';
import type { BrowserPool } from '../browser/pool.ts';
import type { Config } from '../spec/config.ts';
import type { PageSettings } from '../spec/load-spec.ts';
import type { StartedApp } from '../suite/start-app.ts';
import type { Journeys } from './live/journeys.ts';

/** What one call of a tool may use. */
export interface Call {
  /** `witness` or `dsh-verify`. */
  name: string;
  cwd: string;
  config?: Config;
  /** The app, if the server has started it. */
  app?: StartedApp;
  /** The server's `--reset`, or the config's. No call can name a command. */
  reset?: string;
  ignoreHttpsErrors?: boolean;
  /** From the call's `signIn` and `viewport`. */
  pageSettings: PageSettings;
  journeys: Journeys;
  /** The warm browsers: shown if the call has `headed: true`. */
  pool: BrowserPool;
  /** Aborts when the client cancels, or the server ends. */
  signal: AbortSignal;
  progress(message: string): void;
  /** The call's `out`, or without one, a new folder. */
  folder(out: string | undefined): string;
}

export interface Reply {
  /** Goes out as JSON text and as structured content. Keep it small: an agent pays for every byte. */
  result: Record<string, unknown>;
  isError?: boolean;
  /** The path of a PNG to send along. */
  image?: string;
}

type JsonType = 'string' | 'number' | 'boolean' | 'array';

export interface Tool<Input extends z.ZodRawShape = z.ZodRawShape> {
  name: string;
  description: string;
  input: Input;
  /** The result's main fields. */
  output: Record<string, JsonType | [JsonType, 'null']>;
  annotations: ToolAnnotations;
  /** It needs no browser, so it doesn't wait for a turn. */
  isInstant?: boolean;
  /** It opens the live page, or works on the one that is open. */
  live?: 'opens' | 'uses';
  /** What it throws comes back as `{ ok: false, error }`. */
  run(args: z.output<z.ZodObject<Input>>, call: Call): Promise<Reply>;
}

export const defineTool = <Input extends z.ZodRawShape>(tool: Tool<Input>): Tool => tool as unknown as Tool;

/** Every tool that opens a page has these. Only `open_page` describes them, to keep the list short. */
export const PAGE_ARGUMENTS = { signIn: z.string().optional(), viewport: z.string().optional() };

/** Arguments that mean the same on every tool that has them. */
export const ARGUMENTS = {
  url: z.string(),
  out: z.string().optional().describe('Report folder'),
  headed: z.boolean().optional(),
  screenshot: z.boolean().optional(),
  ...PAGE_ARGUMENTS,
};

/** For a tool that clicks in an app and writes reports. */
export const ACTS_ON_APP: ToolAnnotations = { readOnlyHint: false, openWorldHint: true };
