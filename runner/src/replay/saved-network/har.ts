// The format of a saved network: the part of HAR 1.2 that Witness reads, and its own fields, which are named `_witness`.
import type { Body } from '@witness/shared-schema/claims/traffic';
import * as z from 'zod';

export const SAVED_NETWORK_VERSION = 1;

const moment = z.string().refine((text) => !Number.isNaN(Date.parse(text)), 'must be a date and a time');
const address = z.string().refine((text) => URL.canParse(text), 'must be a whole URL');
const headers = z.array(z.object({ name: z.string(), value: z.string() })).default([]);
const parameter = z.object({ name: z.string(), value: z.string().optional(), fileName: z.string().optional() });

const entrySchema = z.object({
  startedDateTime: moment,
  time: z.number().default(0),
  request: z.object({
    method: z.string().min(1),
    url: address,
    headers,
    postData: z
      .object({ mimeType: z.string().default(''), text: z.string().optional(), params: z.array(parameter).optional() })
      .optional(),
  }),
  response: z.object({
    /** 0 or less when no response came. */
    status: z.int().max(599),
    headers,
    content: z.object({
      size: z.number().default(0),
      mimeType: z.string().default(''),
      text: z.string().optional(),
      encoding: z.string().optional(),
    }),
    _error: z.string().nullish(),
  }),
  // These three are as Chrome's DevTools write them, with times in seconds since 1970.
  _resourceType: z.string().optional(),
  _webSocketMessages: z
    .array(z.object({ type: z.enum(['send', 'receive']), time: z.number(), opcode: z.int(), data: z.string() }))
    .optional(),
  _eventSourceMessages: z
    .array(z.object({ time: z.number(), eventName: z.string(), eventId: z.string(), data: z.string() }))
    .optional(),
  _witness: z
    .object({
      /** The response had not come, or not ended, when the journey did. */
      isOpen: z.boolean().optional(),
      /** For a stream: when each line came, in ms from the request's start. */
      lineTimes: z.array(z.number()).optional(),
    })
    .optional(),
});

const circumstancesSchema = z.object({
  version: z.literal(SAVED_NETWORK_VERSION, 'is not one that this Witness knows. Update Witness'),
  savedAt: moment,
  base: address.optional(),
  timezone: z.string().optional(),
  /** What the run's unique values were made from. */
  seed: z.string().optional(),
  standIns: z.array(z.string()).default([]),
});

export const harSchema = z.object({
  log: z.object({ _witness: circumstancesSchema.optional(), entries: z.array(entrySchema) }),
});

export type Entry = z.infer<typeof entrySchema>;
export type Header = Entry['request']['headers'][number];
export type SavedNetwork = Omit<z.infer<typeof circumstancesSchema>, 'version'> & { entries: Entry[] };

/** The opcode of a WebSocket message whose data is in base64. */
export const BINARY_MESSAGE = 2;

export const startOf = (entry: Entry): number => Date.parse(entry.startedDateTime);

export const headerIn = (list: Header[], wanted: string): string | undefined =>
  list.find(({ name }) => name.toLowerCase() === wanted)?.value;

export const isRedirect = (status: number): boolean => [301, 302, 303, 307, 308].includes(status);

/** Where a redirect leads. */
export function locationOf({ request, response }: Entry): string | undefined {
  const location = isRedirect(response.status) ? headerIn(response.headers, 'location') : undefined;
  return location && URL.parse(location, request.url)?.href;
}

export function sentBodyOf({ request: { postData } }: Entry): Body {
  if (postData?.text && !(postData.params?.length && postData.mimeType.startsWith('multipart/'))) return postData.text;
  return postData?.params?.map(({ name, value = '', fileName }) => [name, fileName ?? value]) ?? '';
}

export const eventText = ({ eventName, eventId, data }: { eventName: string; eventId: string; data: string }): string =>
  `${eventId && `id: ${eventId}\n`}event: ${eventName}\n${data.replace(/^/gm, 'data: ')}\n\n`;

/** Each with its line break. */
export const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];
