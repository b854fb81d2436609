// The actions that check the page as a whole, not one element.
import { AUDIT_NAMES } from '../audits.ts';
import * as z from 'zod';
import { defineAction, pattern, secretName, text } from './define.ts';
import { nameText, quote } from './phrases.ts';

const errors = (what: string, description: string) =>
  defineAction({
    kind: 'check',
    description,
    fields: { present: z.boolean().describe('False asks for none, and true for at least one.') },
    example: { present: false },
    wording: (step) => (step.present === false ? `No ${what} errors` : `There is a ${what} error`),
  });

const names = z.array(z.string().min(1)).min(1).optional();

export const pageChecks = {
  expect_title: defineAction({
    kind: 'check',
    description: "Checks the page's title.",
    fields: { text: text.optional(), pattern: pattern.optional(), exact: z.boolean().default(false) },
    oneOf: [['text', 'pattern']],
    example: { text: 'Inbox' },
    wording: (step) => `The title ${step.exact ? 'is' : 'contains'} ${nameText(step)}`,
  }),
  expect_url: defineAction({
    kind: 'check',
    description: 'Checks the whole URL.',
    fields: { url: pattern.describe('A pattern. One that begins with / is what follows the base.') },
    example: { url: '/orders/*' },
    wording: (step) => `The address is ${step.url}`,
  }),
  expect_url_contains: defineAction({
    kind: 'check',
    description: 'Checks that the URL contains a text.',
    fields: { text },
    example: { text: '/thanks' },
    wording: (step) => `The address contains ${quote(step.text)}`,
  }),
  expect_navigation: defineAction({
    kind: 'check',
    description: 'Waits until the URL contains `to`.',
    fields: { to: z.string().min(1) },
    example: { to: '/thanks' },
    wording: (step) => `The page goes to ${quote(step.to)}`,
  }),
  expect_request: defineAction({
    kind: 'check',
    description:
      'Checks that a request was made and answered since the last gesture began. With `path`, a refusal that it asks for is no network error.',
    fields: {
      method: z.string().min(1).optional(),
      path: pattern.optional().describe('A pattern for the whole path, without the query, on any origin.'),
      url: pattern.optional().describe('A pattern that the URL contains.'),
      operation: z.string().min(1).optional().describe('The name of a GraphQL operation or a JSON-RPC method.'),
      status: z
        .union([z.int().min(100).max(599), z.enum(['2xx', '3xx'])])
        .optional()
        .describe('Default: any below 400. Of a redirect, its own status counts.'),
      errors: z.boolean().optional().describe("Whether the operation's answer reports errors. Default: it must not."),
      once: z.boolean().optional().describe('It is not sent again by the time the page has settled.'),
      fields: z
        .record(
          z.string().min(1),
          z.union([
            text,
            z.boolean(),
            z.strictObject({ env: secretName }),
            z.strictObject({ contains: z.string().min(1) }),
          ]),
        )
        .optional()
        .describe(
          'Values in the body or the query, by name, such as `items[].name`. Each is a value, `{ "contains": TEXT }` or `{ "env": NAME }` for a secret. Other fields are free.',
        ),
    },
    oneOf: [['path', 'url']],
    example: { method: 'POST', path: '/api/orders', status: 201, once: true, fields: { item: 'Mug' } },
    wording: ({ method, path, url, operation, status, errors, once, fields = {} }) => {
      const sent = [once && 'once', Object.keys(fields).length > 0 && `with ${Object.keys(fields).join(', ')}`].filter(
        Boolean,
      );
      const answer = `answered${status ? ` with ${status}` : ''}${errors ? ' and errors' : ''}`;
      const request = `${method ?? 'A request to'} ${path ?? url}${operation ? ` (${operation})` : ''}`;
      return `${request} is ${sent.length > 0 ? `sent ${sent.join(' ')}, and ` : ''}${answer}`;
    },
  }),
  expect_download: defineAction({
    kind: 'check',
    description: 'Checks that a file was downloaded since the last gesture began, and what is in it.',
    fields: {
      name: pattern.optional().describe('A pattern for the whole file name.'),
      format: z.enum(['csv', 'json', 'pdf', 'png', 'zip']).optional().describe('It can be read as this format.'),
      columns: names.describe(
        "Among those of a CSV's header. Each row is as wide as the header, and no cell is `NaN` or the like.",
      ),
      keys: names.describe('Among those of a JSON file, such as `items[].name`. No value is `NaN` or the like.'),
      rows: z
        .int()
        .min(1)
        .optional()
        .describe('At least this many rows below the header, or entries in the longest JSON list.'),
      values: names.describe('Texts that the file contains.'),
      text: z.string().optional().describe('Text that the file contains.'),
    },
    example: { name: 'report-*.csv', columns: ['name', 'city'], rows: 2 },
    wording: ({ name = 'A file', rows }) => `${name} is downloaded${rows ? `, with ${rows} or more rows` : ''}`,
  }),
  audit: defineAction({
    kind: 'check',
    description:
      'Checks for what is wrong on any page, such as unreadable, covered or cut-off text, NaN, or sideways scroll.',
    fields: { skip: z.array(z.enum(AUDIT_NAMES)).optional().describe('Audits to leave out.') },
    example: {},
    wording: () => 'Nothing on the page looks broken',
  }),
  expect_console_errors: errors('console', 'Checks for console errors since the spec began.'),
  expect_network_errors: errors(
    'network',
    'Checks for requests that failed or got status 400 and up; not aborted ones.',
  ),
};
