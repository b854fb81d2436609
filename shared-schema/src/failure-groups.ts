// Groups the failures of a suite by their cause, so that one change to the app is reported once.
import type { Failure, PageEvent, SpecResult, StepResult } from './result.ts';

export interface FailureGroup {
  /** One sentence, the same for each failure that it explains. */
  cause: string;
  /** In the order of the specs and their steps. */
  failures: { spec: SpecResult; failure: Failure }[];
}

const SHOWS_WORDS = /^expect_(text|value|title)$/;
/** The checks that fail for errors anywhere in the spec, each with the kinds that explain it. */
const CLOSING: Record<string, RegExp | undefined> = {
  pageerror: /pageerror/,
  expect_network_errors: /network/,
  expect_console_errors: /console/,
};

/** Each served folder has a port of its own. */
const withoutOrigins = (text: string): string => text.replace(/https?:\/\/[^/\s]+/g, '');

/** The sentence for words that have changed. A bare number says too little, so its element is named. */
export function describeRewording(old: string, now: string, selector?: string): string {
  return `"${old}" is now "${now}"${selector && !/\p{L}/u.test(old) ? ` in ${selector}` : ''}`;
}

/** `14 steps in 9 specs` */
export function describeReach(steps: number, specs: number): string {
  return `${steps} ${steps === 1 ? 'step' : 'steps'} in ${specs} ${specs === 1 ? 'spec' : 'specs'}`;
}

function errorIn(steps: StepResult[], kinds: RegExp): string | undefined {
  const events = steps.flatMap((step) => step.events ?? []).filter(({ ignored }) => !ignored);
  const error = events.find(({ kind }) => kinds.test(kind));
  // The console repeats each failed request.
  const request = events.find(({ kind, url }: PageEvent) => kind === 'network' && url === error?.url);
  return error && (request?.message ?? `The page ${error.kind === 'console' ? 'logged' : 'threw'} ${error.message}`);
}

/** The cause of each failed step, by its number. */
function causesIn({ steps }: SpecResult): Map<number, string> {
  const causes = new Map<number, string>();
  let gesture = 0;
  /** The cause of something that is missing since the last gesture that worked. What else is missing follows from it. */
  let missing: string | undefined;
  for (const [index, step] of steps.entries()) {
    const { number, action, kind, status, expected, found, detail } = step;
    if (kind === 'gesture') gesture = index;
    if (kind === 'gesture' && status === 'passed') missing = undefined;
    if (status !== 'failed') continue;
    const error = CLOSING[action]
      ? errorIn(steps, CLOSING[action])
      : errorIn(steps.slice(gesture, index + 1), /pageerror|network/);
    const reworded =
      SHOWS_WORDS.test(action) && expected && found ? describeRewording(expected, found, step.selector) : undefined;
    const isMissing = detail.startsWith('Nothing matches');
    const follows = isMissing || action === 'expect_view' ? missing : undefined;
    const cause = withoutOrigins(error ?? reworded ?? follows ?? detail);
    if (isMissing) missing = cause;
    causes.set(number, cause);
  }
  return causes;
}

/** The causes that reach the most specs come first. */
export function groupFailures(specs: SpecResult[]): FailureGroup[] {
  const groups = new Map<string, FailureGroup>();
  for (const spec of specs) {
    const causes = causesIn(spec);
    for (const failure of spec.failed) {
      const cause = causes.get(failure.step ?? 0) ?? failure.detail;
      if (!groups.has(cause)) groups.set(cause, { cause, failures: [] });
      groups.get(cause)!.failures.push({ spec, failure });
    }
  }
  return [...groups.values()].toSorted((one, other) => specsIn(other).length - specsIn(one).length);
}

export const specsIn = ({ failures }: FailureGroup): SpecResult[] => [...new Set(failures.map(({ spec }) => spec))];
