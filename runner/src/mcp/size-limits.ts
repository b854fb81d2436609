// Keeps MCP replies small, since an agent pays for every token.
import { clipped } from '../support/printable.ts';

/** Room for a detail with its causes. */
const LONGEST_TEXT = 700;
const LONGEST_ERROR = 1500;

export const sizeOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

/** The first entries that fit in `bytes`, with long texts cut. There is always one, if the list has one. */
export function fitting<Entry>(entries: Entry[], bytes: number): Entry[] {
  const kept: Entry[] = [];
  let room = bytes;
  for (const entry of entries) {
    const text = JSON.stringify(entry, (_name, value) =>
      typeof value === 'string' ? clipped(value, LONGEST_TEXT) : value,
    );
    const cut = JSON.parse(text) as Entry;
    room -= sizeOf(cut) + 1;
    if (room < 0 && kept.length > 0) break;
    kept.push(cut);
  }
  return kept;
}

/** Leaves an empty list, or a count of nothing, out of a result. */
export const ifAny = <Value extends number | unknown[]>(value: Value): Value | undefined =>
  (Array.isArray(value) ? value.length : value) ? value : undefined;

/** Errors name the command line's flags, which a tool takes as arguments. */
export const errorText = (message: string): string =>
  clipped(message.replace(/(?<= )--(url|headed|out)\b/g, '"$1"'), LONGEST_ERROR);
