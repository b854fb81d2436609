// The entries of a spec's `known`: faults that the app had while it was recorded, each described exactly.
import * as z from 'zod';
import { pattern } from './actions/define.ts';
import { AUDIT_NAMES, describeFinding } from './audits.ts';

const logged = {
  message: pattern.describe('A pattern for the whole message, without its stack.'),
  source: pattern.optional().describe('The path of its script. Not compared once the app has no such script.'),
};

export const knownSchema = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('request'),
    method: z.string().min(1),
    path: pattern.describe('A pattern for the whole path, without the query. For another site, with its origin.'),
    status: z.int().min(400).max(599).optional().describe('Default: any failure.'),
  }),
  z.strictObject({ kind: z.literal('console'), ...logged }),
  z.strictObject({ kind: z.literal('exception'), ...logged }),
  z.strictObject({
    kind: z.literal('finding'),
    audit: z.enum(AUDIT_NAMES),
    element: z.string().min(1).optional().describe('The kind of element, as the recorder names it.'),
    text: pattern.optional().describe("A pattern for the element's whole text."),
    path: pattern.optional().describe('A pattern for the path of the page, picture or request.'),
  }),
]);

export type Known = z.infer<typeof knownSchema>;

/** The entry in words, for the panel and the terminal. */
export function describeKnown(known: Known): string {
  switch (known.kind) {
    case 'request':
      return `${known.method} ${known.path} ${known.status ? `got ${known.status}` : 'failed'}`;
    case 'console':
      return `The page logged the error "${known.message}"`;
    case 'finding':
      return describeFinding(known);
    case 'exception':
      return `The page threw "${known.message}"`;
  }
}

/** The browser's storage sorts every object's keys. This puts an entry's back in the order in which they read well. */
export const orderKnown = (known: Known): Known => knownSchema.safeParse(known).data ?? known;

export const isSameKnown = (one: Known, other: Known | undefined): boolean =>
  other !== undefined && JSON.stringify(orderKnown(one)) === JSON.stringify(orderKnown(other));
