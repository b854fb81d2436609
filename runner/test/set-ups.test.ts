import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeEach, expect, it } from 'vitest';
import { createBrowserPool, type RunOptions, runSpecs, validateSpecs } from '../src/index.ts';
import { type Files, tempFolder } from './support/folder.ts';
import { startTeamApp, TEAM_SECRETS } from './support/team-app.ts';

const pool = createBrowserPool();
const app = await startTeamApp();
afterAll(async () => {
  app.close();
  await pool.close();
});
beforeEach(() => void Object.assign(app, { signIns: [], drafts: [], approvers: ['sam'] }));

const HOME = { action: 'goto', path: '/' };
const click = (selector: string) => ({ action: 'click', selector });
const shows = (selector: string, text: string) => ({ action: 'expect_text', selector, text, exact: true });
/** By its cookie, local storage, session storage and IndexedDB. */
const is = (user: string) => shows('#who', Array(4).fill(user).join());
const as = (user: string, ...steps: object[]) => ({ version: 2, setup: `../auth/${user}.json`, steps });
const signIn = (user: string, ...more: object[]) => ({
  steps: [
    { action: 'goto', path: '/enter' },
    { action: 'fill', selector: '#user', text: user },
    { action: 'fill', selector: '#secret', env: `WITNESS_PASSWORD_${user.toUpperCase()}` },
    ...more,
    click('button'),
    is(user),
  ],
});
const AUTH = {
  'auth/kim.json': signIn('kim'),
  'auth/sam.json': signIn('sam', { action: 'type', selector: '#code', env: 'WITNESS_TOTP_SAM' }),
};

async function run(files: Files, options: RunOptions & { specs?: string[] } = {}) {
  const cwd = tempFolder({ ...AUTH, ...files });
  const result = await runSpecs(options.specs ?? 'specs', { cwd, pool, url: app.url, env: TEAM_SECRETS, ...options });
  const problems = result.specs.flatMap(({ error, failed }) => error ?? failed.map(({ detail }) => detail));
  return { ...result, cwd, problems };
}

it('signs each role in once, also when its set-up is in the suite, and switches between them', async () => {
  const { problems, passed } = await run(
    {
      'specs/home.json': as('kim', HOME, is('kim')),
      'parts/approve.json': as('sam', HOME, is('sam'), click('#approve'), shows('#drafts', 'by kim,approved by sam')),
      'specs/review.json': as(
        'kim',
        HOME,
        click('#submit'),
        shows('#drafts', 'by kim'),
        { action: 'include', spec: '../parts/approve.json' },
        { action: 'switch_role', setup: '../auth/kim.json' },
        HOME,
        is('kim'),
      ),
    },
    { specs: ['specs', 'auth'] },
  );
  expect([problems, passed]).toEqual([[], 4]);
  expect(app.signIns.toSorted()).toEqual(['kim', 'sam']);
});

it('signs in with a set-up whose landing page has other data by now', async () => {
  const total = { ...shows('number="Drafts"', '3'), reason: 'the value of "Drafts" is right', timeout: 0 };
  const files = {
    'auth/kim.json': { steps: [...signIn('kim').steps, total] },
    'specs/a.json': as('kim', HOME, is('kim')),
  };
  expect((await run(files)).problems).toEqual([]);
  const { specs } = await run(files, { specs: ['auth/kim.json', 'specs'] });
  expect(specs.map(({ verdict }) => verdict)).toEqual(['FAIL', 'PASS']);
});

it('lets a spec that signs out go alone, and signs in again after it', async () => {
  const { problems, specs } = await run({
    'specs/a.json': as('kim', HOME, is('kim'), HOME, is('kim')),
    'specs/b.json': as('kim', { action: 'goto', path: '/logout' }, shows('h1', 'Done')),
    'specs/c.json': as('kim', HOME, is('kim')),
  });
  expect([problems, specs.flatMap(({ warnings }) => warnings)]).toEqual([[], []]);
  expect(app.signIns).toEqual(['kim', 'kim']);
});

it('runs a spec again, and says so, when the shared sign-in ended unseen; no report holds its token', async () => {
  const leak = { ...shows('#token', 'none'), includeHidden: true, timeout: 0 };
  const { specs, cwd } = await run(
    { 'specs/a.json': as('kim', HOME, is('kim')), 'specs/b.json': as('kim', HOME, is('kim'), leak) },
    { workers: 1, onSpecEnd: (_result, { index }) => index === 0 && app.sessions.clear() },
  );
  expect(specs[1]!.warnings[0]!.message).toMatch(/had ended, so it was signed in and run again/);
  expect(specs[1]!.failed).toMatchObject([{ step: 3, detail: expect.stringContaining('[secret]') }]);
  const files = readdirSync(cwd, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const written = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8')).join();
  expect(written).not.toContain([...app.sessions.keys()][0]);
});

it('fails each spec at the line of a set-up that fails, and tries the password once', async () => {
  const { specs, verdict } = await run(
    { 'specs/a.json': as('kim', HOME, is('kim')), 'specs/b.json': as('kim', HOME, is('kim')) },
    { env: { WITNESS_PASSWORD_KIM: 'not that one' }, workers: 1, timeout: 2000 },
  );
  expect([verdict, app.signIns]).toEqual(['FAIL', ['kim']]);
  const failure = {
    detail: expect.stringMatching(/^The set-up auth.kim.json failed at its step 5/),
    place: { file: 'auth/kim.json' },
  };
  expect(specs).toMatchObject([{ failed: [failure] }, { failed: [failure] }]);
});

it.each([
  [{ ...as('kim', HOME, is('kim')), setup: 'a.json' }, /go round in a circle/],
  [as('ann', HOME, is('ann')), /Can't read auth\/ann.json/],
  [{ ...as('kim', HOME, is('kim')), setup: '../.env' }, /setup takes a .json/],
  [{ ...as('kim', HOME, is('kim')), storageState: 'x.json' }, /only one of "setup" or "storageState"/],
  [as('kim', HOME, { action: 'switch_role', setup: '../auth/sam.json' }, is('sam')), /Add a goto step after it/],
])('refuses a bad set-up, with its line (%#)', async (spec, message) => {
  const { specs } = await validateSpecs('specs', { cwd: tempFolder({ ...AUTH, 'specs/a.json': spec }), url: app.url });
  expect(specs[0]!.errors).toMatchObject([
    { message: expect.stringMatching(message), place: { file: 'specs/a.json' } },
  ]);
});
