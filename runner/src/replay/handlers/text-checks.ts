// Replays checks of text and values.
import {
  collapseSpace,
  diffWords,
  escapePattern,
  literalsOf,
  matchesPattern,
  matchesText,
  nearestText,
  type TextRun,
} from '@witness/shared-schema';
import { clipped, quoted } from '../../support/printable.ts';
import { StepFailure } from '../failure.ts';
import { retry } from '../retry.ts';
import type { Handlers, StepRun } from '../step-run.ts';

/** How much of a long text is shown before the place that matters. */
const LEAD_IN = 60;
const SHORTEST_ANCHOR = 4;

/** The part of a long text that is most like what was sought. */
function excerpt(text: string, sought: string): string {
  if (clipped(text) === text) return text;
  let at = -1;
  for (let length = sought.length; at < 0 && length >= SHORTEST_ANCHOR; length--)
    at = text.indexOf(sought.slice(0, length));
  return clipped(at > LEAD_IN ? `…${text.slice(at - LEAD_IN)}` : text);
}

/** Text from the page, fit to be put in a result. */
export const shown = (run: StepRun, text: string, sought = ''): string => excerpt(run.session.redact(text), sought);

/** Of a longer text, only the part that is most like the expected one is compared. */
const LONGEST_COMPARED = 5000;

/** Secrets are masked first: one that the diff had split would no longer be recognised. */
function differenceOf(
  run: StepRun,
  { pattern, exact }: { pattern?: string; exact: boolean },
  expected: string,
  text: string,
): TextRun[] | undefined {
  const [wanted, whole] = [run.session.redact(expected), run.session.redact(text)];
  const compared = exact && whole.length <= LONGEST_COMPARED ? whole : excerpt(whole, wanted);
  return diffWords(pattern === undefined ? escapePattern(wanted) : wanted, compared, { exact });
}

const WORD_PART = /[\p{L}\p{N}]/u;

/** Where a text stands. If it does anywhere as whole words, only those places count: "Task 1" is not in "Task 10". */
function placesOf(text: string, whole: string): number[] {
  const places: number[] = [];
  for (let at = whole.indexOf(text); at >= 0 && at < whole.length; at = whole.indexOf(text, at + 1)) places.push(at);
  const splitsWord = (at: number): boolean => WORD_PART.test(whole[at - 1] ?? '') && WORD_PART.test(whole[at] ?? '');
  const apart = places.filter((at) => !splitsWord(at) && !splitsWord(at + text.length));
  return apart.length > 0 ? apart : places;
}

/** Whether the texts stand in this order; if not, the first that is out of place. */
function firstOutOfOrder(whole: string, texts: string[]): number | undefined {
  let from = 0;
  for (const [index, text] of texts.map((each) => collapseSpace(each).normalize()).entries()) {
    const at = placesOf(text, whole).find((place) => place >= from);
    if (at === undefined) return index;
    from = at + text.length;
  }
  return undefined;
}

/** Compares a whole value, white space and all. */
export const isValue = (found: string, { value, pattern }: { value?: string | number; pattern?: string }): boolean =>
  pattern === undefined ? found === String(value) : matchesPattern(found, pattern, { exact: true });

export const textChecks: Handlers<'expect_text' | 'expect_order' | 'expect_title' | 'expect_value'> = {
  expect_text(step, run) {
    const expected = step.pattern ?? String(step.text);
    const literals = step.pattern ? literalsOf(step.pattern) : [expected];
    const sought = collapseSpace(literals.toSorted((one, other) => other.length - one.length)[0]!);
    const wanted = `${step.exact ? 'exactly ' : ''}${quoted(expected)}`;
    // The text at each poll, or nothing where the element was missing.
    const looks: string[] = [];
    const compared = { pattern: step.pattern, exact: step.exact || step.inside };
    const attempt = async (): Promise<string> => {
      looks.push('');
      const within = step.inside ? await run.ask('readsInside', { text: step.text, pattern: step.pattern }) : undefined;
      const texts = within
        ? [within.found ?? nearestText(within.texts, expected) ?? '']
        : step.present
          ? [await run.ask('text', step.includeHidden)]
          : await run.ask('texts', step.includeHidden);
      const text = texts.find((each) => matchesText(each, step)) ?? texts[0]!;
      looks.splice(-1, 1, text);
      const found = shown(run, text, sought);
      if ((within ? within.found !== undefined : matchesText(text, step)) === step.present)
        return within && !step.present ? 'Not shown.' : `"${found}"`;
      if (!step.present) {
        throw new StepFailure({
          detail: `${run.subject} shows ${quoted(expected)}, and should not: "${found}".`,
          found,
        });
      }
      const detail = within
        ? `Nothing in ${run.subject} reads ${wanted}${found ? `; the nearest is "${found}"` : ''}.`
        : `${run.subject} shows ${found ? `"${found}"` : 'no visible text'}; expected ${wanted}.`;
      const difference = differenceOf(run, compared, collapseSpace(expected), text);
      throw new StepFailure({ detail, expected, found, difference, topic: { about: 'text', text: sought } });
    };
    return retry(run, attempt, { isAbsence: !step.present || expected === '' }).catch((error: unknown) => {
      const now = looks.at(-1);
      if (step.transient && step.present) run.transientText = looks.findLast((text) => text !== '' && text !== now);
      if (run.transientText === undefined || !(error instanceof StepFailure)) throw error;
      const found = shown(run, run.transientText, sought);
      const detail = `${run.subject} showed "${found}" for a while; expected ${wanted}.`;
      // A toast that has already gone is hidden as it should be, so that is not reported as a cause.
      const difference = differenceOf(run, compared, collapseSpace(expected), run.transientText);
      throw new StepFailure({
        ...error.details,
        detail,
        expected,
        found,
        difference,
        ...(!now && { topic: undefined }),
      });
    });
  },
  expect_order: ({ texts }, run) =>
    retry(run, async () => {
      const whole = (await run.ask('textInScreenOrder')).normalize();
      const index = firstOutOfOrder(whole, texts);
      if (index === undefined) return;
      const text = collapseSpace(texts[index]!);
      const found = shown(run, whole, text);
      const fault = whole.includes(text) ? `after ${quoted(texts[index - 1]!)}` : 'at all';
      const detail = `${run.subject} does not show ${quoted(text)} ${fault}: "${found}".`;
      throw new StepFailure({
        detail,
        expected: texts.join(', '),
        found,
        ...(!whole.includes(text) && { topic: { about: 'text', text } }),
      });
    }),
  expect_title: (step, run) =>
    retry(run, async () => {
      const title = await run.ask('title');
      const [expected, found] = [step.pattern ?? String(step.text), shown(run, title)];
      if (matchesText(title, step)) return `"${found}"`;
      throw new StepFailure({
        detail: `The title is "${found}"; expected ${quoted(expected)}.`,
        expected,
        found,
        difference: differenceOf(run, step, expected, title),
      });
    }),
  expect_value: (step, run) =>
    retry(run, async () => {
      const value = await run.ask('value');
      if (value === null)
        throw new StepFailure({ detail: `${run.subject} is not a field. For its text, use expect_text.` });
      if (step.env) {
        if (value === run.textOf(step)) return undefined;
        // Quoting a text that nearly matches would reveal the secret.
        throw new StepFailure({
          detail: `${run.subject} ${value ? 'holds something else than' : 'is empty; expected'} the secret ${step.env}.`,
        });
      }
      const [expected, found] = [step.pattern ?? String(step.value), shown(run, value)];
      if (isValue(value, step)) return `"${found}"`;
      throw new StepFailure({
        detail: `${run.subject} holds "${found}"; expected ${quoted(expected)}.`,
        expected,
        found,
        difference: differenceOf(run, { ...step, exact: true }, expected, value),
      });
    }),
};
