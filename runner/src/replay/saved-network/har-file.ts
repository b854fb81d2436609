// Reads and writes the HAR file beside a spec.
import { readFileSync, statSync } from 'node:fs';
import { STATUS_CODES } from 'node:http';
import { formatPlace, positionFinder } from '@witness/shared-schema';
import { readJson } from '@witness/shared-schema/claims/traffic';
import { findNodeAtLocation, type ParseError, parseTree } from 'jsonc-parser';
import { describeFileError, NoVerdict } from '../../support/errors.ts';
import { mayReplace } from '../../support/own-files.ts';
import { displayPath } from '../../support/paths.ts';
import { decodeText } from '../../support/read-text.ts';
import { witnessVersion } from '../../support/version.ts';
import { writeAtomically } from '../../support/write-file.ts';
import { type Entry, harSchema, locationOf, SAVED_NETWORK_VERSION, type SavedNetwork, startOf } from './har.ts';

/** The file is committed with its spec, and GitHub warns of a larger one. */
export const LARGEST_HAR_BYTES = 50 * 2 ** 20;
const LIMIT = `${LARGEST_HAR_BYTES / 2 ** 20} MB`;

export const harFileOf = (specFile: string): string => `${specFile.replace(/\.jsonc?$/i, '')}.har`;

export const tooLarge = (largest: string): NoVerdict =>
  new NoVerdict(
    `The network was not saved: it is over the limit of ${LIMIT}. The largest response is that of ${largest}. Use less data, or split the spec.`,
  );

function parseHar(text: string, name: string): SavedNetwork {
  const refusal = (offset: number, fault: string): NoVerdict => {
    const place = formatPlace({ file: name, ...positionFinder(text)(offset) });
    return new NoVerdict(`${place}  ${fault} Save the network again with --save-network.`);
  };
  const json = readJson(text);
  const { data, error } = harSchema.safeParse(json);
  if (!data) {
    const faults: ParseError[] = [];
    const tree = parseTree(text, faults, { disallowComments: true });
    if (json === undefined || !tree)
      throw refusal(faults[0]?.offset ?? 0, 'This is not JSON: the file is damaged, cut short, or no HAR.');
    const { message, path } = error.issues[0]!;
    const nodes = path.map((_, at) => findNodeAtLocation(tree, path.slice(0, at + 1) as (string | number)[]));
    const field = path.map((part) => (typeof part === 'number' ? `[${part}]` : `.${String(part)}`)).join('');
    const fault =
      path.length < 2
        ? 'This is no HAR: it has no "log" with "entries".'
        : `${field.slice(1)} ${nodes.at(-1) ? message.replace(/^[A-Z]/, (first) => `is wrong. ${first}`) : 'is missing'}.`;
    throw refusal(nodes.findLast(Boolean)?.offset ?? 0, fault);
  }
  const entries = data.log.entries.toSorted((one, other) => startOf(one) - startOf(other));
  const page = entries.find(({ _resourceType }) => _resourceType === 'document');
  const exported = {
    savedAt: entries.at(-1)?.startedDateTime ?? new Date().toISOString(),
    base: page && new URL('/', page.request.url).href,
    standIns: [],
  };
  return { ...(data.log._witness ?? exported), entries };
}

export function readHar(file: string, cwd: string): SavedNetwork {
  const name = displayPath(file, cwd);
  const size = statSync(file, { throwIfNoEntry: false })?.size;
  if (size === undefined)
    throw new NoVerdict(`There is no saved network ${name}. Run the spec once on the live app with --save-network.`);
  if (size > LARGEST_HAR_BYTES)
    throw new NoVerdict(`${name} is over the limit of ${LIMIT}. Save it with --save-network, which keeps only data.`);
  let bytes: Buffer;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    throw new NoVerdict(`Can't read ${name}. ${describeFileError(error)}`);
  }
  return parseHar(decodeText(bytes, name), name);
}

/** With the fields that HAR requires and Witness does not read. */
function completed(entry: Entry): object {
  const { request, response, time } = entry;
  const rest = { httpVersion: 'HTTP/1.1', cookies: [], headersSize: -1, bodySize: -1 };
  const queryString = [...new URL(request.url).searchParams].map(([name, value]) => ({ name, value }));
  const statusText = STATUS_CODES[response.status] ?? '';
  return {
    ...entry,
    request: { ...request, queryString, ...rest },
    response: { ...response, statusText, redirectURL: locationOf(entry) ?? '', ...rest },
    cache: {},
    timings: { send: 0, wait: time, receive: 0 },
  };
}

export function refuseForeignHar(file: string, cwd: string): void {
  if (!mayReplace(file, 'saved network'))
    throw new NoVerdict(`${displayPath(file, cwd)} was not saved by Witness, and would be replaced. Move it.`);
}

export function writeHar(file: string, cwd: string, { entries, ...circumstances }: SavedNetwork): void {
  const log = {
    version: '1.2',
    creator: { name: 'Witness', version: witnessVersion() },
    _witness: { version: SAVED_NETWORK_VERSION, ...circumstances },
    entries: entries.map(completed),
  };
  const text = `${JSON.stringify({ log }, null, 2)}\n`;
  if (Buffer.byteLength(text) > LARGEST_HAR_BYTES) {
    const [largest] = entries.toSorted((one, other) => other.response.content.size - one.response.content.size);
    throw tooLarge(new URL(largest!.request.url).pathname);
  }
  refuseForeignHar(file, cwd);
  writeAtomically(file, text);
}
