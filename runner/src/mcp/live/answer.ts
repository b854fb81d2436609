// Fits what a live page has to tell into one short answer.
import { clipped } from '../../support/printable.ts';
import { ifAny, sizeOf } from '../size-limits.ts';

const ANSWER_BYTES = 1950;
/** The most that each list takes, in the order in which they get room. The controls take what is left. */
const SHARES = { findings: 600, errors: 300, changed: 600, requests: 200, controls: ANSWER_BYTES };
/** However much went wrong, the agent can go on. */
const KEPT_FOR_CONTROLS = 250;
const TEXT_BYTES = 600;
const FIELD_BYTES = 250;
const SHORTEST_ENTRY = 60;

export type Lists = Record<keyof typeof SHARES, string[]>;

function cutTo(bytes: number, text: string): string {
  let cut = text;
  for (let length = bytes; sizeOf(cut) > bytes; length = Math.floor(length * 0.9)) cut = clipped(text, length);
  return cut;
}

/** `omitted` counts, for each list, the entries that had no room. */
export function fitAnswer(fields: Record<string, unknown>, lists: Lists): Record<string, unknown> {
  const texts = Object.entries(fields).map(([name, value]) => [
    name,
    typeof value === 'string' ? cutTo(/^(text|error)$/.test(name) ? TEXT_BYTES : FIELD_BYTES, value) : value,
  ]);
  const answer: Record<string, unknown> = Object.fromEntries(texts);
  const names = Object.keys(SHARES) as (keyof Lists)[];
  const omitted = Object.fromEntries(names.map((name) => [name, ifAny(lists[name].length)]));
  for (const name of names) {
    const left =
      ANSWER_BYTES - sizeOf({ ...answer, [name]: [], omitted }) - (name === 'controls' ? 0 : KEPT_FOR_CONTROLS);
    let room = Math.min(SHARES[name], left);
    const kept: string[] = [];
    for (const entry of lists[name]) {
      if (sizeOf(entry) >= room && room < SHORTEST_ENTRY) break;
      kept.push(cutTo(room - 1, entry));
      room -= sizeOf(kept.at(-1)) + 1;
    }
    answer[name] = ifAny(kept);
    omitted[name] = ifAny(lists[name].length - kept.length);
  }
  return { ...answer, omitted: Object.values(omitted).some(Boolean) ? omitted : undefined };
}
