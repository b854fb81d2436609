// The MCP tool that replays steps given in the call against a URL.
import { writtenAt } from '../../spec/written-at.ts';
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ACTION_NAMES, formatSpec, type Notice, type StepInput } from '@witness/shared-schema';
import * as z from 'zod';
import { signatureOf } from '../../draft/step-guide.ts';
import { runSpecs } from '../../suite/run-specs.ts';
import { RESULT_FILE, writeOutput } from '../../support/own-files.ts';
import { specOfChecks, withoutSecrets } from '../checks-spec.ts';
import { BASELINES, inOutputFolder } from '../../support/output-folder.ts';
import { ACTS_ON_APP, ARGUMENTS, defineTool } from '../tool.ts';
import { runOptionsOf, VERDICT_OUTPUT, verdictReply } from '../verdict.ts';

const CHECKS_FILE = 'checks.json';
const EXAMPLE: StepInput[] = [
  { action: 'fill', selector: '#new', text: 'Milk' },
  { action: 'click', selector: 'role=button[name="Add"]' },
  { action: 'expect_text', selector: '#list', text: 'Milk' },
  { action: 'expect_console_errors', present: false },
];
/** Left out of the description, to keep it short. They still work. */
const RARE_FIELDS = ['modifiers', 'mask', 'drop', 'append', 'headers', 'times', 'hold'];
const signatures = ACTION_NAMES.filter((name) => !/^(expect_view|switch_role)$/.test(name)).map((name) =>
  signatureOf(name, /^(goto|mock)$/.test(name) ? RARE_FIELDS : [...RARE_FIELDS, 'path']),
);

/** Stores the captured pictures that are new. One that would replace a baseline counts for its own call only. */
function keepNewBaselines(captured: string, store: string): Notice[] {
  if (readdirSync(captured).length === 0) return [];
  const taken = readdirSync(captured).filter((name) => existsSync(join(store, name)));
  cpSync(captured, store, { recursive: true, force: false });
  return taken.map((name) => ({
    message: `The baseline ${name} exists already and is kept for later calls. Only the user replaces one.`,
  }));
}

export const verifyUrl = defineTool({
  name: 'verify_url',
  description: [
    'Opens url in a real browser, runs the steps in checks, and gives PASS or FAIL with the cause.',
    `Example: ${JSON.stringify(EXAMPLE)}`,
    'Selectors are Playwright selectors, or row="Ann" >> cell="Age", labelled="Status", number="Total". Checks retry for 5 s, so no wait is needed. Check what a person sees (text, style), not a class. Patterns take {number} {date} {time} {age} {id} *; any text {today+7:MMM d}. Any step takes reason, timeout, tab, frame.',
    `Actions: ${signatures.join(' ')}`,
  ].join('\n'),
  input: {
    ...ARGUMENTS,
    checks: z.array(z.unknown().meta({ type: 'object' })),
    settle: z.boolean().optional().describe('Checks must still hold once the page is idle'),
  },
  output: { ...VERDICT_OUTPUT, generatedSpec: 'string' },
  annotations: ACTS_ON_APP,

  async run(args, call) {
    const { spec, secrets } = withoutSecrets(specOfChecks(args.url, args.checks));
    const env = { ...process.env, ...secrets };
    return inOutputFolder(call.folder(args.out), [CHECKS_FILE, RESULT_FILE], async (folder) => {
      const { steps } = spec;
      const generatedSpec = join(folder, CHECKS_FILE);
      writeOutput(
        generatedSpec,
        formatSpec(
          writtenAt(generatedSpec, { ...spec, ...call.pageSettings, settle: args.settle ?? false, steps }, call.cwd),
        ),
      );

      const store = resolve(call.cwd, args.out ?? call.config?.out ?? `${call.name}-out`, BASELINES);
      const captured = mkdtempSync(join(folder, 'captured-'));
      const mayCapture = steps.some(({ action }) => action === 'capture_baseline' || action === 'include');
      const baselineDir = mayCapture ? captured : store;
      const run = await runSpecs(generatedSpec, {
        ...runOptionsOf(call, folder),
        isOutClaimed: true,
        baselineDir,
        env,
      });
      run.specs[0]?.warnings.unshift(...keepNewBaselines(captured, store));
      rmSync(captured, { recursive: true });
      return verdictReply(run, args, { generatedSpec });
    });
  },
});
