// The format of a spec, and its settings: everything but the steps.
import { viewsSchema } from './spec-views.ts';
import { variableName } from './actions/variables.ts';
import { knownSchema } from './known.ts';
import * as z from 'zod';
import { milliseconds, size } from './actions/define.ts';
import type { Step, StepInput } from './actions/table.ts';
import { clockSetting } from './actions/time.ts';

export const SPEC_VERSION = 2;
export const BROWSERS = ['chromium', 'firefox', 'webkit'] as const;
export const DEFAULT_VIEWPORT = { width: 1280, height: 800 };

export const settingsSchema = z.object({
  $schema: z.string().optional(),
  version: z.literal([1, SPEC_VERSION]).optional().describe('Absent means 1, which is migrated as it is read.'),
  title: z.string().optional(),
  comment: z.unknown().optional(),
  serve: z.string().min(1).optional().describe('A static folder to serve, from the working folder.'),
  base: z.string().min(1).optional().describe("The app's URL. Default: the origin of the first goto's url."),
  spa: z.boolean().optional().describe('With serve: a path that names no file gets index.html.'),
  browser: z.enum(BROWSERS).optional().describe('Default: chromium.'),
  device: z
    .string()
    .min(1)
    .optional()
    .describe("One of Playwright's devices, such as Pixel 7: its screen, touch and user agent."),
  viewport: z.strictObject(size).default(DEFAULT_VIEWPORT),
  colorScheme: z.enum(['light', 'dark', 'no-preference']).optional(),
  locale: z.string().min(1).optional().describe('Such as de-DE.'),
  timezone: z.string().min(1).optional().describe('Such as Europe/Berlin.'),
  clock: clockSetting.optional(),
  storageState: z.string().min(1).optional().describe('A Playwright storage state file to start from.'),
  setup: z
    .string()
    .min(1)
    .optional()
    .describe(
      "A spec that signs in, by its path from this spec's folder. It runs once a suite, and this one starts from its state.",
    ),
  timeout: milliseconds.optional().describe('How long each step is retried, in ms. Default: 5000, and 30000 for goto.'),
  variables: z
    .record(variableName, z.string())
    .optional()
    .describe('Texts that steps use as {$name}. In them, and in any step, {unique} is new for each run.'),
  settle: z
    .boolean()
    .default(true)
    .describe(
      'Gestures wait for the page to settle, and every check but a transient one must hold on the settled page. In version 1 the default is false.',
    ),
  strayDialogs: z
    .enum(['fail', 'dismiss'])
    .default('fail')
    .describe('What an alert, confirm or prompt does that no step answers. In version 1 the default is dismiss.'),
  ignore: z
    .array(z.string().min(1))
    .default([])
    .describe('Patterns for known console errors, page errors and requests; a message or URL need only contain one.'),
  known: z
    .array(knownSchema)
    .default([])
    .describe('Errors that the app had while it was recorded. Each excuses only the very same error.'),
  views: viewsSchema,
});

export type BrowserName = (typeof BROWSERS)[number];
export type SettingsInput = z.input<typeof settingsSchema>;
/** A spec as it is written. */
export type SpecInput = SettingsInput & { steps: StepInput[] };
/** A spec that was validated, with its defaults filled in. */
export type Spec = z.output<typeof settingsSchema> & { steps: Step[] };
