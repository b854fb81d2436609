// Replays checks of the page as a whole.
import { escapePattern, matchesPattern } from '@witness/shared-schema';
import { afterBase, spellingsOf, urlMatches } from '../../spec/address.ts';
import { quoted } from '../../support/printable.ts';
import { StepFailure } from '../failure.ts';
import { describeEvent } from '../page-log.ts';
import { retry } from '../retry.ts';
import type { Handlers, StepRun } from '../step-run.ts';
import { shown } from './text-checks.ts';

const ERRORS_NAMED = 3;

function expectUrlPart(run: StepRun, part: string): Promise<string> {
  return retry(run, async () => {
    const url = run.page().url();
    const found = shown(run, url);
    if (spellingsOf(url).some((spelling) => matchesPattern(spelling, escapePattern(part), { wholeNumbers: true })))
      return found;
    throw new StepFailure({ detail: `The address is ${found}, which lacks ${quoted(part)}.`, expected: part, found });
  });
}

function expectErrors(run: StepRun, kind: 'console' | 'network', present: boolean): Promise<string> {
  const { log } = run.session;
  const attempt = async (): Promise<string> => {
    const count = log.count(kind);
    const named = [...new Set(log.of(kind).map(describeEvent))].slice(0, ERRORS_NAMED);
    const seen = `${count} ${kind} ${count === 1 ? 'error' : 'errors'}: ${named.join('; ')}`;
    if (count > 0 === present) return present ? seen : 'None.';
    if (!present) throw new StepFailure({ detail: `There ${count === 1 ? 'was' : 'were'} ${seen}.`, final: true });
    throw new StepFailure({
      detail: `There was no ${kind} error, and the step expects one. To expect none, write "present": false.`,
    });
  };
  return retry(run, attempt, { isAbsence: !present, atOnce: present || log.count(kind) > 0 });
}

type Names =
  | 'expect_url'
  | 'expect_url_contains'
  | 'expect_navigation'
  | 'expect_console_errors'
  | 'expect_network_errors';

export const pageChecks: Handlers<Names> = {
  expect_url: ({ url: expected }, run) =>
    retry(run, async () => {
      const { base } = run.session.setup;
      const url = run.page().url();
      const found = shown(run, expected.startsWith('/') ? afterBase(url, base) : url);
      if (urlMatches(url, expected, base)) return found;
      throw new StepFailure({ detail: `The address is ${found}; expected ${expected}.`, expected, found });
    }),
  expect_url_contains: ({ text }, run) => expectUrlPart(run, String(text)),
  expect_navigation: ({ to }, run) => expectUrlPart(run, to),
  expect_console_errors: ({ present }, run) => expectErrors(run, 'console', present),
  expect_network_errors: ({ present }, run) => expectErrors(run, 'network', present),
};
