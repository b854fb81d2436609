// `witness gen`: has a language model draft a spec.
import { resolve } from 'node:path';
import { formatSpec, wordingOf } from '@witness/shared-schema';
import { createBrowserPool } from '../../browser/pool.ts';
import { type Draft, draftSpec } from '../../draft/draft-spec.ts';
import { createModelClient, MODEL_TIMEOUT_MS } from '../../draft/model/client.ts';
import { modelVariables, PROVIDER_NAMES } from '../../draft/model/endpoint.ts';
import { runDraft } from '../../draft/run-draft.ts';
import { checkRange } from '../../suite/run-options.ts';
import { printable } from '../../support/printable.ts';
import { reserveFile } from '../../support/new-file.ts';
import { checkFolder } from '../../support/output-folder.ts';
import { RESULT_FILE } from '../../support/own-files.ts';
import { displayPath } from '../../support/paths.ts';
import { defineCommand, EXIT_CODES } from '../command.ts';
import { defaultOut, flag, FLAGS, FORCE } from '../flags.ts';
import { terminalReporter } from '../reporters.ts';

const LONGEST_TIMEOUT_MS = 3_600_000;

function describe({ spec, usage }: Draft, shown: string): string {
  const tokens = usage.input + usage.output > 0 ? ` (${usage.input} tokens in, ${usage.output} out)` : '';
  return `Wrote ${shown}, with ${spec.steps.length} steps${tokens}. A model drafted it, so read it before you rely on it.`;
}

export default defineCommand({
  app: 'opens a page',
  options: (yargs, { name }) =>
    yargs.options({
      url: flag.text("The page's address", { demandOption: true }),
      prompt: flag.text('What the page should do'),
      out: flag.text(`The spec to write (default: ${name}.gen.json)`),
      force: FORCE,
      run: flag.toggle('Replay the draft and give a verdict'),
      outdir: flag.text("The folder for that run's report", { default: defaultOut(name) }),
      model: flag.text("The model's name (or LLM_MODEL)"),
      provider: flag.text('Whose defaults and key to use', { choices: PROVIDER_NAMES }),
      'base-url': flag.text('Any OpenAI-compatible endpoint (or LLM_BASE_URL)'),
      'api-key': flag.text('The key (better: LLM_API_KEY)'),
      'model-timeout': flag.number(`How long an answer may take, in ms (default: ${MODEL_TIMEOUT_MS})`),
      reset: FLAGS.reset,
      'ignore-https-errors': FLAGS['ignore-https-errors'],
      headed: FLAGS.headed,
      'browser-path': FLAGS['browser-path'],
    }),

  async run(args, { name, cwd, interruption }) {
    const { model, provider, baseUrl, apiKey, modelTimeout, headed, browserPath } = args;
    checkRange('model-timeout', modelTimeout, 1, LONGEST_TIMEOUT_MS);
    const env = modelVariables({ cwd }, apiKey);
    const client = createModelClient({ model, provider, baseUrl, apiKey, env, timeout: modelTimeout });
    // Checked before the model is called, which costs money.
    const write = reserveFile(args.out ?? `${name}.gen.json`, { cwd, flag: '--out', force: args.force });
    if (args.run) checkFolder(resolve(cwd, args.outdir), [RESULT_FILE]);

    const shared = {
      cwd,
      ignoreHttpsErrors: args.ignoreHttpsErrors,
      signal: interruption(),
      pool: createBrowserPool({ headed, browserPath }),
    };
    try {
      const onProgress = (message: string): void => console.error(printable(message));
      const draft = await draftSpec(args.url, { ...shared, client, requirements: args.prompt, onProgress });
      const file = write(formatSpec(draft.spec));
      console.log(printable(describe(draft, displayPath(file, cwd))));
      if (!args.run) {
        for (const step of draft.spec.steps) console.log(`  ${printable(wordingOf(step)).replaceAll('\n', ' ')}`);
        return 0;
      }
      const reporter = terminalReporter({ cwd });
      const run = await runDraft(file, draft, { ...shared, ...reporter, out: args.outdir, reset: args.reset });
      reporter.finish(run);
      return EXIT_CODES[run.verdict];
    } finally {
      await shared.pool.close();
    }
  },
});
