// The actions that check the page as a whole, not one element.
import * as z from 'zod';
import { defineAction, pattern, text } from './define.ts';
import { nameText, quote } from './phrases.ts';

const errors = (what: string, description: string) =>
  defineAction({
    kind: 'check',
    description,
    fields: { present: z.boolean().default(true).describe('False asks for none. Leaving it out gets a warning.') },
    example: { present: false },
    wording: (step) => (step.present === false ? `No ${what} errors` : `There is a ${what} error`),
  });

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
    description: 'Checks that a request was made and answered since the last gesture began.',
    fields: {
      url: pattern.describe('A pattern that the URL contains.'),
      method: z.string().min(1).optional(),
      status: z.int().min(100).max(599).optional().describe('Default: any below 400.'),
    },
    example: { url: '/api/orders', method: 'POST', status: 201 },
    wording: (step) =>
      `${step.method ?? 'A request to'} ${step.url} is answered${step.status ? ` with ${step.status}` : ''}`,
  }),
  expect_download: defineAction({
    kind: 'check',
    description: 'Checks that a file was downloaded since the last gesture began.',
    fields: {
      name: pattern.optional().describe('A pattern for the whole file name.'),
      text: z.string().optional().describe('Text that the file contains.'),
    },
    example: { name: 'report-*.csv' },
    wording: (step) => `${step.name ?? 'A file'} is downloaded`,
  }),
  expect_console_errors: errors('console', 'Checks for console errors since the spec began.'),
  expect_network_errors: errors(
    'network',
    'Checks for requests that failed or got status 400 and up; not aborted ones.',
  ),
};
