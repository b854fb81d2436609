// Tells the ids and times that a page makes up in each run from values that must be the same, and carries the new ones
// into the saved responses.
import { escapeRegExp, HIDDEN, isRandomValue, type Mask } from '@witness/shared-schema/secrets';

export interface Run {
  /** The text of the spec: what it types or opens is not made up. */
  written: string;
  secrets: Record<string, string>;
  mask: Mask;
}

export interface Saved {
  standIns: string[];
  /** What the server sent, and when the request for it began. */
  received: { text: string; at: number }[];
  /** How far apart the page's clock may be at the same step of the two runs, in ms. */
  clockDrift: number;
}

/** A saved value, and the one that the page has in its place now. */
export type Replacement = [saved: string, now: string];

const DATE_TIME = String.raw`\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)?`;
const TIMESTAMP = String.raw`(?<![\d.])\d{10}(?:\d{3})?(?:\.\d+)?(?!\d)`;
const UUID = String.raw`[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}`;
const TIME = new RegExp(`^(${DATE_TIME}|${TIMESTAMP})$`);
/** These are recognised within a longer text too. */
const PARTS = new RegExp(String.raw`(${UUID}|${DATE_TIME}|${TIMESTAMP}|\b0\.\d{8,})`, 'i');
const ID_NAME = /(^|[._-])(id|key|t|nonce|state|ref|seed)(\[\])?$|(Id|ID|Key|uid|UID)s?(\[\])?$/;
/** A shorter value could stand in a response for another reason. */
const ID = /^(?!undefined$)[\w.:-]{6,}$/;

const looksGenerated = (value: string): boolean =>
  /\d[a-z]|[a-z]\d.*[a-z\d]|([a-z][A-Z].*){2}|\d{9}/.test(value) || /\d[A-Z]/.test(value);

function timeIn(value: string): number {
  if (!TIME.test(value)) return NaN;
  return value.includes('-') ? Date.parse(value) : Number(value) * (/^\d{13}/.test(value) ? 1 : 1000);
}

export class MadeUpValues {
  readonly #run: Run;
  readonly #saved: Saved;
  /** By the saved value. `at` is the start of the saved request that it was learnt from. */
  readonly #replacements = new Map<string, { now: string; at: number }>();
  readonly #firstReceived = new Map<string, number>();
  #pattern: RegExp | undefined;

  constructor(run: Run, saved: Saved) {
    this.#run = run;
    this.#saved = saved;
  }

  learn(replacements: Replacement[], at: number): void {
    for (const [saved, now] of replacements) this.#replacements.set(saved, { now, at });
    if (replacements.length === 0) return;
    const values = [...this.#replacements.keys()].toSorted((one, other) => other.length - one.length);
    this.#pattern = new RegExp(String.raw`(?<!\d(?=\d))(?:${values.map(escapeRegExp).join('|')})(?!\d)`, 'g');
  }

  /** A saved text as the server would send it in this run. `encode` writes a value as the text's format needs. */
  carriedInto(text: string, encode = (value: string): string => value): string {
    const carried = this.#pattern
      ? text.replace(this.#pattern, (saved) => encode(this.#replacements.get(saved)!.now))
      : text;
    return carried.replace(/\[(WITNESS_\w+)\]/g, (label, name: string) => {
      const secret = this.#run.secrets[name];
      return secret === undefined ? label : encode(secret);
    });
  }

  /** Undefined if the values really differ. `at` is the start of the saved request. */
  reconcile(name: string, saved: string, now: string, at: number): Replacement[] | undefined {
    if (saved === now || this.carriedInto(saved) === now) return [];
    const { mask } = this.#run;
    if (saved.includes('[WITNESS_')) return mask(saved) === mask(now) ? [] : undefined;
    if (saved.includes(HIDDEN)) return (saved === HIDDEN && now !== '') || mask(saved) === mask(now) ? [] : undefined;
    if (this.#saved.standIns.includes(saved))
      return /^(|undefined|null)$/.test(now) || this.#isGiven(saved, at) ? undefined : [[saved, now]];

    const [savedParts, parts] = [saved.split(PARTS), now.split(PARTS)];
    const isAlike =
      savedParts.length === parts.length && parts.every((part, index) => index % 2 || part === savedParts[index]);
    if (isAlike) {
      const pairs = parts.flatMap((part, index): Replacement[] =>
        this.carriedInto(savedParts[index]!) === part ? [] : [[savedParts[index]!, part]],
      );
      return pairs.every(([one, other]) => this.#mayDiffer(one, other, at)) ? pairs : undefined;
    }
    const isId =
      [saved, now].every((value) => ID.test(value)) &&
      (ID_NAME.test(name)
        ? [saved, now].some(looksGenerated)
        : [saved, now].every(looksGenerated) && isRandomValue(saved));
    return isId && this.#mayDiffer(saved, now, at) ? [[saved, now]] : undefined;
  }

  #mayDiffer(saved: string, now: string, at: number): boolean {
    if (this.#isGiven(saved, at)) return false;
    if (TIME.test(saved)) return Math.abs(timeIn(saved) - timeIn(now)) <= this.#saved.clockDrift;
    // An id that an earlier request has introduced must stay the same.
    return !TIME.test(now) && (this.#replacements.get(saved)?.at ?? at) >= at;
  }

  /** The page had the value from the spec, or from an earlier response. */
  #isGiven(value: string, at: number): boolean {
    if (!this.#firstReceived.has(value))
      this.#firstReceived.set(value, this.#saved.received.find(({ text }) => text.includes(value))?.at ?? Infinity);
    return this.#firstReceived.get(value)! < at || this.#run.written.includes(value);
  }
}
