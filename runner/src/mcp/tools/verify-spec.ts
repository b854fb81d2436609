// The MCP tool that replays spec files.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { DEFAULT_SPECS } from '../../spec/config.ts';
import { runOptionsWith } from '../../suite/run-options.ts';
import { runSpecs } from '../../suite/run-specs.ts';
import { ACTS_ON_APP, ARGUMENTS, defineTool } from '../tool.ts';
import { runOptionsOf, VERDICT_OUTPUT, verdictReply } from '../verdict.ts';

export const verifySpec = defineTool({
  name: 'verify_spec',
  description:
    'Replay saved Witness specs (JSON files of steps) in a real browser. Gives PASS or FAIL with the cause. On FAIL, fix the app, not the spec.',
  input: {
    specPath: z.string().optional().describe("File, folder or glob. Default: the project's suite"),
    ...ARGUMENTS,
    url: z.string().optional().describe("In place of the spec's base or serve"),
    offline: z.boolean().optional(),
  },
  output: VERDICT_OUTPUT,
  annotations: ACTS_ON_APP,

  async run(args, call) {
    const options = {
      ...runOptionsOf(call, call.folder(args.out)),
      url: args.url,
      headed: args.headed,
      offline: args.offline,
      viewports: args.viewport ? [] : undefined,
    };
    const specs = args.specPath ?? call.config?.specs ?? DEFAULT_SPECS;
    if (specs === DEFAULT_SPECS && !existsSync(join(call.cwd, specs)))
      throw new Error(`verify_spec needs "specPath", since there is no folder ${specs}.`);
    return verdictReply(await runSpecs(specs, runOptionsWith(options, call.config)), args);
  },
});
