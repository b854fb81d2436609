// The format of witness.config.json. Like a spec, it may have comments and trailing commas.
import * as z from 'zod';
import { milliseconds } from './actions/define.ts';
import { knownSchema } from './known.ts';
import { checkFields, describeValue } from './parse/check-fields.ts';
import { error, isRecord, type Issue } from './parse/issue.ts';
import { parseChecked } from './parse/parse-spec.ts';
import type { Notice } from './result.ts';
import { BROWSERS } from './spec.ts';
import { VARIABLE_NAME } from './text/substitute.ts';

export const CONFIG_FILE = 'witness.config.json';
export const CONFIG_VERSION = 1;
/** A width and a height, such as 390x844. */
export const VIEWPORT_SIZE = /^([1-9]\d{1,3})[x×,]([1-9]\d{1,3})$/;

const text = z.string().min(1);
const address = z.string().regex(/^https?:\/\/[^\s/?#]+\S*$/, 'must be a URL such as "http://localhost:3000"');

export const configSchema = z.object({
  $schema: z.string().optional(),
  version: z.literal(CONFIG_VERSION).optional(),
  specs: z
    .union([text, z.array(text).min(1)])
    .optional()
    .describe('Files, folders or globs. New recordings go into the first folder. Default: specs.'),
  url: address.optional().describe("The app's address, in place of each spec's serve or base."),
  start: text.optional().describe('A shell command that starts the app at `url`.'),
  reuse: z.boolean().optional().describe('Use an app that already answers at `url`, in place of refusing to run.'),
  startTimeout: milliseconds.int().min(1).optional().describe('How long the app may take to answer, in ms.'),
  reset: text.optional().describe("A shell command that resets the app's data before each replay."),
  origins: z
    .record(z.string(), address)
    .optional()
    .describe('Other addresses by name, such as a test inbox. A step writes one as {$name}.'),
  workers: z.int().min(1).max(256).optional().describe('How many specs run at once.'),
  browsers: z.array(z.enum(BROWSERS)).min(1).optional().describe('Every spec runs in each of these.'),
  viewports: z
    .array(z.string().regex(VIEWPORT_SIZE, 'must be a width and a height, such as "390x844"'))
    .min(1)
    .optional()
    .describe('Every spec without a device runs at each of these sizes. `record` uses the first.'),
  out: text.optional().describe('The folder for reports and pictures.'),
  known: z.array(knownSchema).optional().describe("Exact errors that are known in every spec, as in a spec's `known`."),
  ignore: z.array(text).optional().describe("Patterns that are added to every spec's `ignore`."),
  secrets: text.optional().describe('The env file that holds the WITNESS_* variables. Default: .env.'),
  saveSecrets: z
    .boolean()
    .optional()
    .describe('`record` adds the secrets that were typed to that file, unless git would commit it.'),
  watch: z.array(text).optional().describe("The app's folders and files whose change makes --watch run again."),
  timeout: milliseconds.int().optional().describe('How long each step is retried, in ms.'),
  strict: z.boolean().optional().describe('Fail on warnings and on drift.'),
  ignoreHttpsErrors: z.boolean().optional().describe('Accept any certificate.'),
});

export type ConfigInput = z.infer<typeof configSchema>;

/** What other tools call a field. */
const ALIASES = new Map(
  Object.entries({
    base: 'url',
    baseurl: 'url',
    testdir: 'specs',
    command: 'start',
    webserver: 'start',
    reuseexistingserver: 'reuse',
    output: 'out',
    outdir: 'out',
    outputdir: 'out',
    env: 'secrets',
    envfile: 'secrets',
    knownerrors: 'known',
  }),
);

function checkConfig(written: unknown): { value?: ConfigInput; issues: Issue[] } {
  if (!isRecord(written))
    return { issues: [error([], `The config must be an object in { }, not ${describeValue(written)}.`)] };
  if (typeof written.version === 'number' && written.version > CONFIG_VERSION)
    return { issues: [error(['version'], 'This config is for a newer Witness. Update Witness.')] };
  const known = Object.keys(configSchema.shape);
  const { value, issues } = checkFields(written, {
    schema: configSchema,
    known,
    subject: 'The config',
    aliases: ALIASES,
  });
  if (value?.start && !value.url) issues.push(error(['start'], '"start" needs "url", the address to wait for.'));
  if (value?.url && !z.url().safeParse(value.url).success)
    issues.push(error(['url'], '"url" is not valid. Check its host and port.'));
  for (const name of Object.keys(value?.origins ?? {}).filter((each) => !VARIABLE_NAME.test(each)))
    issues.push(error(['origins', name], `An origin's name is one word, such as "inbox".`));
  return { value, issues };
}

/** `config` is there only when `errors` is empty. */
export function parseConfig(written: string): { config?: ConfigInput; errors: Notice[] } {
  const { checked, errors } = parseChecked(written.trim() ? written : '{}', CONFIG_FILE, checkConfig);
  if (checked) return { config: errors.length === 0 ? checked.value : undefined, errors };
  return { errors: errors.map(({ message, place }) => ({ message: message.replace(/\bspec\b/g, 'config'), place })) };
}
