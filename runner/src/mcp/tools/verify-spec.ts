// The MCP tool that replays spec files.
import * as z from 'zod';
import { runSpecs } from '../../suite/run-specs.ts';
import { ACTS_ON_APP, ARGUMENTS, defineTool } from '../tool.ts';
import { runOptionsOf, VERDICT_OUTPUT, verdictReply } from '../verdict.ts';

export const verifySpec = defineTool({
  name: 'verify_spec',
  description:
    'Replay saved Witness specs (JSON files of steps) in a real browser. Gives PASS or FAIL with the cause. On FAIL, fix the app, not the spec.',
  input: {
    specPath: z.string().describe('File, folder or glob'),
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
    };
    return verdictReply(await runSpecs(args.specPath, options), args);
  },
});
