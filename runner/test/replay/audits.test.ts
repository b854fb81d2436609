import { AUDIT_NAMES } from '@witness/shared-schema';
import { describe, expect, test } from 'vitest';
import { BRIEFLY, button, click, judge, replayPage, text } from '../support/replay.ts';
import { html } from '../support/site.ts';
import { AUDIT_CASES } from './audit-cases.ts';

/** Audits each page in turn, in one context, and gives what each failure says. */
async function audit(pages: string[], skip: string[] = []): Promise<(string | undefined)[]> {
  const routes = Object.fromEntries(pages.map((page, at) => [`/${at}/index.html`, html(page)]));
  const steps = pages.flatMap((_, at) => [
    { action: 'goto', path: `/${at}/index.html` },
    { action: 'audit', skip, timeout: 0 },
  ]);
  const { error, failed } = await replayPage({ page: '', routes, steps, options: { hooks: { screenshots: false } } });
  expect(error).toBeUndefined();
  return pages.map((_, at) => failed.find(({ step }) => step === 3 + 2 * at)?.detail);
}

describe.each(AUDIT_NAMES)('%s', (name) => {
  const { broken, sound } = AUDIT_CASES[name];

  test('finds each broken page, and nothing on the sound ones', async () => {
    const said = await audit([...sound, ...broken.map(([page]) => page)]);
    if (process.env.SHOW) console.log(said.filter(Boolean).join('\n'));
    sound.forEach((page, at) => expect.soft(said[at], page).toBeUndefined());
    broken.forEach(([page, says], at) => expect.soft(said[sound.length + at] ?? 'Nothing', page).toMatch(says));
  });
});

test('an audit can be skipped', async () => {
  expect(await audit(['<p>NaN</p>'], ['raw-value'])).toEqual([undefined]);
});

test('a finding fails one step, and its element is ringed', async () => {
  const steps = [{ action: 'audit', ...BRIEFLY }, { action: 'audit' }];
  const result = await replayPage({ page: '<p style="margin:100px;color:#fff">Paid</p>', steps });
  expect(result.steps.map(({ status }) => status)).toEqual(['passed', 'failed', 'passed']);
  expect(result.steps[1]!.images).toMatchObject([{ role: 'failure', box: { x: 108, y: 100 } }]);
});

test('an error that the spec checks for is no finding', () =>
  judge({
    page: button(`out.role = 'alert'; out.textContent = 'Error: enter a name'`),
    steps: [click('#go'), text('#out', 'Error: enter a name'), { action: 'audit' }],
  }));

test('an error is a finding though it goes away', () =>
  judge({
    page: button(`out.role = 'alert'; out.textContent = 'Saving failed'; await sleep(4000); out.remove()`),
    steps: [click('#go'), { action: 'audit' }],
    fails: /Saving failed.* reports an error/,
  }));
