// The MCP tool that has a model draft a spec, and then replays it.
import { writtenAt } from '../../spec/written-at.ts';
import { modelVariables } from '../../draft/model/endpoint.ts';
import { join } from 'node:path';
import { formatSpec } from '@witness/shared-schema';
import * as z from 'zod';
import { draftSpec } from '../../draft/draft-spec.ts';
import { createModelClient } from '../../draft/model/client.ts';
import { runDraft } from '../../draft/run-draft.ts';
import { inOutputFolder } from '../../support/output-folder.ts';
import { RESULT_FILE, writeOutput } from '../../support/own-files.ts';
import { ACTS_ON_APP, ARGUMENTS, defineTool } from '../tool.ts';
import { runOptionsOf, VERDICT_OUTPUT, verdictReply } from '../verdict.ts';

export const generateAndVerify = defineTool({
  name: 'generate_and_verify',
  description: 'Have another model draft a spec from the page and the requirements, then replay it. Needs LLM_API_KEY.',
  input: { ...ARGUMENTS, requirements: z.string().optional(), model: z.string().optional() },
  output: { ...VERDICT_OUTPUT, spec: 'string' },
  annotations: ACTS_ON_APP,

  async run(args, call) {
    const client = createModelClient({ model: args.model, env: modelVariables(call) });
    const file = `${call.name}.gen.json`;
    return inOutputFolder(call.folder(args.out), [file, RESULT_FILE], async (folder) => {
      const { requirements } = args;
      const draft = await draftSpec(args.url, { ...call, client, requirements, onProgress: call.progress });
      const spec = join(folder, file);
      writeOutput(spec, formatSpec(writtenAt(spec, { ...draft.spec, ...call.pageSettings }, call.cwd)));
      const run = await runDraft(spec, draft, { ...runOptionsOf(call, folder), isOutClaimed: true, pool: call.pool });
      return verdictReply(run, args, { spec });
    });
  },
});
