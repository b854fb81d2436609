import type { Topic } from '@witness/extension/page';

/** How a step fell short. */
export interface Miss {
  detail: string;
  expected?: string;
  found?: string;
  topic?: Topic;
  causes?: string[];
  /** No wait could mend it. */
  final?: boolean;
}

/** The app failed a step. */
export class StepFailure extends Error {
  readonly miss: Miss;

  constructor(miss: Miss) {
    super(miss.detail);
    this.miss = miss;
  }
}

/** The page hung or crashed: the app has failed, and nothing more can be asked of it. */
export class PageLost extends Error {}

/** No verdict can be had: the fault is the spec's, the machine's or the browser's. */
export class NoVerdict extends Error {}

/** An error's first line, without the name of the Playwright call. */
export function gistOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return message.split('\n')[0]!.replace(/^\w+\.[\w$]+: (Error: )?/, '');
}

const LONGEST_QUOTE = 300;

export const clipped = (text: string, length = LONGEST_QUOTE): string =>
  text.length > length ? `${text.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…` : text;

export const quoted = (text: string | number): string => `"${clipped(String(text))}"`;
