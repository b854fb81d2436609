// Replays `expect_json`: requests an address until a field of its response fits.
import { collapseSpace, matchesText, type Step, valueAt } from '@witness/shared-schema';
import { isObject, readJson } from '@witness/shared-schema/claims/traffic';
import { isBlockedAsRemote } from '../../browser/loopback.ts';
import { addressOf } from '../../spec/address.ts';
import { LATE_RESULT_POLL_MS, lateResultTime, STEP_TIME_MS } from '../../spec/timeouts.ts';
import { firstLineOf, NoVerdict } from '../../support/errors.ts';
import { quoted } from '../../support/printable.ts';
import { type FailureDetails, StepFailure } from '../failure.ts';
import type { Handler, StepRun } from '../step-run.ts';
import { shown } from './text-checks.ts';

const VALUES_NAMED = 5;

/** The texts, numbers and booleans at a path such as `items[].name`. */
function valuesAt(json: unknown, field: string): string[] {
  let values = [json];
  for (const [part] of field.matchAll(/\[\]|[^.[\]]+/g)) {
    values = values.filter(isObject).flatMap((value) => (part === '[]' ? Object.values(value) : [value[part]]));
  }
  return values.filter((value) => /^(string|number|boolean)$/.test(typeof value)).map(String);
}

/** The value that fits, or the part of it that a placeholder stands for, or else what is wrong, worded to follow the address. */
async function ask(
  step: Step<'expect_json'>,
  run: StepRun,
  url: string,
  timeout: number,
): Promise<string | FailureDetails> {
  const options = { timeout, maxRedirects: 0, headers: { accept: 'application/json' } };
  const response = await run.session.setup.context.request.get(url, options).catch(firstLineOf);
  if (typeof response === 'string') return { detail: `got no response: ${response}.` };
  const body = await response.text();
  await response.dispose();
  const { location } = response.headers();
  if (!response.ok())
    return { detail: `was answered with ${response.status()}${location ? `, a redirect to ${location}` : ''}.` };
  const json = readJson(body);
  if (json === undefined) return { detail: `did not give JSON: "${shown(run, body)}".` };

  const { field, pattern } = step;
  const expected = pattern ?? String(step.value);
  const values = valuesAt(json, field);
  const fitting = values.find((value) => (pattern ? matchesText(value, { pattern }) : value === expected));
  if (fitting !== undefined) return (pattern && valueAt(collapseSpace(fitting), pattern)) || fitting;
  if (values.length === 0) return { detail: `has no value at ${field}: ${shown(run, body)}.`, expected };
  const found = values.slice(0, VALUES_NAMED).map((value) => shown(run, value));
  const detail = `has ${found.map(quoted).join(', ')} at ${field}; expected ${quoted(expected)}.`;
  return { detail, expected, found: found.join(', ') };
}

export const expectJson: Handler<'expect_json'> = async (step, run) => {
  const { session } = run;
  const { base, options } = session.setup;
  const written = { path: step.url, url: step.url.startsWith('/') ? undefined : step.url };
  const url = await addressOf({ action: 'goto', ...written }, base, options.cwd);
  if (!/^https?:/.test(url)) throw new NoVerdict(`${url} is not an http or https address.`);
  if (isBlockedAsRemote(url)) throw new NoVerdict(`${url} is not on this machine, and WITNESS_LOOPBACK_ONLY is set.`);
  const time = lateResultTime(step.timeout, options.timeout ?? session.spec.timeout);
  const startedAt = performance.now();
  const elapsed = (): number => performance.now() - startedAt;
  for (let requests = 1; ; requests++) {
    const outcome = await run.guard(ask(step, run, url, Math.max(time - elapsed(), STEP_TIME_MS)), Infinity);
    const effort = `${requests} ${requests === 1 ? 'request' : 'requests'}`;
    if (typeof outcome === 'string') {
      if (step.var) session.variables.values.set(step.var, outcome);
      return `"${shown(run, outcome)}" (after ${effort})`;
    }
    const detail = `${url} ${outcome.detail} That is after ${effort} in ${Math.round(elapsed() / 1000)} s.`;
    if (elapsed() >= time) throw new StepFailure({ ...outcome, detail });
    await session.sleep(LATE_RESULT_POLL_MS);
  }
};
