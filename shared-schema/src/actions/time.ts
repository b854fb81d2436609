// The actions about time: setting the page's clock, and waiting for a result that a server has only later.
import * as z from 'zod';
import { defineAction, pattern, text } from './define.ts';
import { nameText } from './phrases.ts';
import { variableName } from './variables.ts';

/** Playwright's clock jumps by a 32-bit number of ms at most, which is nearly 25 days. */
const LONGEST_JUMP_MS = 2 ** 31 - 1;

/** Without a zone, it would be another moment on each machine. */
const moment = z
  .string()
  .refine(
    (written) => z.regexes.datetime({ offset: true }).test(written),
    'must be a date, a time and a zone, such as 2031-03-14T09:00:00Z or 2031-03-14T09:00:00+01:00',
  );
const fixed = z.boolean().optional().describe('The date and time stand still. Timers run on.');

export const clockSetting = z
  .strictObject({ time: moment, fixed })
  .describe("The page's clock starts at `time`, such as 2031-03-14T09:00:00Z. With `fixed`, it stays there.");

export const timeActions = {
  clock: defineAction({
    kind: 'other',
    description: "Sets the clock of every page, or moves it forward. The server's clock is not changed.",
    fields: {
      time: moment.optional().describe('A date, a time and a zone, such as 2031-03-14T09:00:00Z. No timer fires.'),
      fixed,
      forward: z
        .int()
        .min(1)
        .max(LONGEST_JUMP_MS)
        .optional()
        .describe('Jumps this many ms. Each timer that is due by then fires once. A fixed time stays as it is.'),
    },
    oneOf: [['time', 'forward']],
    example: { forward: 1_800_000 },
    wording: ({ time, fixed: isFixed, forward }) =>
      time === undefined
        ? `Move the clock forward by ${forward} ms`
        : `${isFixed ? 'Fix' : 'Set'} the clock at ${time}`,
  }),
  expect_json: defineAction({
    kind: 'check',
    description:
      "Sends a GET with the browser's cookies, again and again for 30 s, until a field of the JSON response fits. A redirect is not followed.",
    fields: {
      url: z.string().min(1).describe('An http or https URL. One that begins with / is appended to the base.'),
      field: z
        .string()
        .regex(/^(?:[^.[\]]+|\[\d*\])(?:\.[^.[\]]+|\[\d*\])*$/, 'must be a path such as job.status or items[].name')
        .describe('Such as `job.status`, `items[0].name`, or `items[].name` for any item.'),
      value: z.union([text, z.boolean()]).optional().describe("The field's whole value."),
      pattern: pattern.optional().describe('A pattern that the field contains.'),
      var: variableName
        .optional()
        .describe("Keeps the field, or what the pattern's first placeholder stands for, as `{$name}`."),
    },
    oneOf: [['value', 'pattern']],
    example: { url: '/api/jobs/latest', field: 'status', value: 'done' },
    wording: (step) =>
      `${step.field} of ${step.url} ${step.pattern ? 'has' : 'is'} ${nameText({ ...step, text: String(step.value) })}`,
  }),
};
