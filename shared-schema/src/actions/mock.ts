// The action that answers requests in the server's place.
import * as z from 'zod';
import { defineAction, milliseconds, pattern } from './define.ts';

export const mock = defineAction({
  kind: 'other',
  description:
    'Answers the matching requests from this step on, in place of the server. The latest mock wins. A mocked error is not a network error.',
  fields: {
    method: z.string().min(1).optional().describe('Default: any.'),
    path: pattern.describe('A pattern for the whole path, without the query. For one site only, with its origin.'),
    operation: z.string().min(1).optional().describe('The name of a GraphQL or JSON-RPC operation.'),
    status: z
      .int()
      .min(200)
      .max(599)
      .refine((status) => status < 300 || status >= 400, "can't be a redirect")
      .optional()
      .describe('Default: 200.'),
    body: z.unknown().optional().describe('A text, or any other value to send as JSON.'),
    headers: z.record(z.string(), z.string()).optional(),
    delay: milliseconds.optional().describe('In ms. On its own, it delays the real response.'),
    fail: z.boolean().optional().describe('The request fails, as with no connection.'),
    times: z.int().min(1).optional().describe('How many requests it answers. Default: all.'),
  },
  example: { method: 'POST', path: '/api/orders', status: 500, body: { error: 'Out of stock' } },
  wording({ method, path, operation, status, body, delay, fail }) {
    const request = [method?.toUpperCase(), path, operation && `(${operation})`].filter(Boolean).join(' ');
    if (delay !== undefined && !fail && status === undefined && body === undefined)
      return `Delay ${request} by ${delay} ms`;
    return `Mock ${request} with ${fail ? 'a failure' : (status ?? 200)}${delay ? ` after ${delay} ms` : ''}`;
  },
});
