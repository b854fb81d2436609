import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { type Files, tempFolder } from '../../test/support/folder.ts';
import { loadOneSpec, type LoadOptions, loadSpec, loadSpecs, whyNotLoaded } from './load-spec.ts';

const GOTO = { action: 'goto', path: '/' };
const CHECK = { action: 'expect_text', selector: 'h1', text: 'Grüße 世界' };
const SPEC = { base: 'http://old.test/app', steps: [GOTO, CHECK] };
const include = (spec: string) => ({ action: 'include', spec });
const load = (files: Files, options: LoadOptions = {}) =>
  loadSpec('s.json', { cwd: tempFolder(files), env: {}, ...options });

describe('encodings', () => {
  const text = JSON.stringify(SPEC, null, 2);
  const utf16 = (content: string) => Buffer.from(content, 'utf16le');

  it.each([
    ['UTF-8 with a mark', Buffer.from(`\ufeff${text}`)],
    ['UTF-16LE', utf16(`\ufeff${text}`)],
    ['UTF-16BE', utf16(`\ufeff${text}`).swap16()],
  ])('%s reads as clean UTF-8 does', (_name, bytes) => {
    expect(load({ 's.json': bytes }).loaded?.spec.steps[1]).toMatchObject(CHECK);
  });

  it('refuses UTF-16 without a byte-order mark, and names the cause', () => {
    expect(whyNotLoaded(load({ 's.json': utf16(text) }))).toMatch(/without a byte-order mark\. Save it as UTF-8/);
  });

  it('refuses a legacy encoding at the character that it would have to guess', () => {
    const outcome = load({ 's.json': Buffer.from('{\n  "title": "Grüße" }', 'latin1') });
    expect(whyNotLoaded(outcome)).toBe('s.json:2:15  This character is not UTF-8. Save the file as UTF-8.');
  });
});

describe('include', () => {
  it('puts the steps in place, each with the line of its own file', () => {
    const { loaded } = load({
      's.json': { ...SPEC, steps: [include('gemeinsam\\log in.json'), CHECK] },
      'gemeinsam/log in.json': { steps: [GOTO, include('末.json')] },
      'gemeinsam/末.json': '{ "steps": [{ "action": "reload" }] }',
    });
    expect(loaded?.spec.steps.map((step) => step.action)).toEqual(['goto', 'reload', 'expect_text']);
    expect(loaded?.places.map(({ file, line }) => `${file}:${line}`)).toEqual([
      'gemeinsam/log in.json:3',
      'gemeinsam/末.json:1',
      's.json:8',
    ]);
    expect(loaded?.warnings).toEqual([]);
  });

  it("moves an included spec's absolute URLs along with --url", () => {
    const login = { base: 'http://other.test', steps: [{ action: 'goto', url: 'http://other.test/login' }] };
    const files = { 's.json': { ...SPEC, steps: [include('login.json'), CHECK] }, 'login.json': login };
    expect(load(files, { url: 'http://new.test' }).loaded?.spec.steps[0]).toMatchObject({
      url: 'http://new.test/login',
    });
  });

  it('changes the receipt when only the included file changes', () => {
    const hashWith = (steps: object[]) =>
      load({ 's.json': { ...SPEC, steps: [include('a.json')] }, 'a.json': { steps } }).loaded?.sha256;
    expect(hashWith([GOTO, CHECK])).not.toBe(hashWith([GOTO]));
  });

  it('refuses a circle, also through a link', () => {
    const files = { 's.json': { ...SPEC, steps: [include('a.json')] }, 'a.json': { steps: [include('link.json')] } };
    const cwd = tempFolder(files);
    symlinkSync('s.json', join(cwd, 'link.json'));
    expect(whyNotLoaded(loadSpec('s.json', { cwd }))).toBe(
      'a.json:3:5  The includes go round in a circle: s.json → a.json → s.json. Remove one.',
    );
  });

  it('reads nothing but specs', () => {
    const outcome = load({ 's.json': { ...SPEC, steps: [include('.env')] }, '.env': 'WITNESS_A=hunter2' });
    expect(whyNotLoaded(outcome)).toBe('s.json:4:5  include takes a .json or .jsonc file, not ".env".');
  });

  it('refuses includes that multiply', () => {
    const files: Files = { 's.json': { ...SPEC, steps: [include('0.json')] }, '12.json': { steps: [CHECK] } };
    for (let level = 0; level < 12; level++)
      files[`${level}.json`] = { steps: Array(10).fill(include(`${level + 1}.json`)) };
    expect(whyNotLoaded(load(files))).toContain('more than 10000 steps');
  });

  it('names the step whose file is missing, and a var that no file captures', () => {
    expect(whyNotLoaded(load({ 's.json': { ...SPEC, steps: [include('no.json')] } }))).toBe(
      "s.json:4:5  Can't read no.json. There is no such file or folder.",
    );
    const changed = { action: 'expect_style_changed', selector: 'a', prop: 'color', var: 'v' };
    const outcome = load({ 's.json': { ...SPEC, steps: [include('a.json')] }, 'a.json': { steps: [changed] } });
    expect(whyNotLoaded(outcome)).toContain('a.json:3:5  Step 1: No earlier step captures "v"');
  });
});

describe("the app's address", () => {
  const urls = (spec: object, url?: string) => {
    const { base, serve, steps } = load({ 's.json': spec, 'my site/dist/a.html': '' }, { url }).loaded!.spec;
    return { base, serve, urls: steps.flatMap((step) => ('url' in step ? step.url : [])) };
  };
  const gotos = (...list: string[]) => list.map((url) => ({ action: 'goto', url }));

  it('is the origin of the first goto when the spec names none', () => {
    expect(urls({ steps: gotos('http://a.test:81/x') }).base).toBe('http://a.test:81');
  });

  it('--url moves what lies under the old base, and nothing else', () => {
    const steps = gotos('http://old.test/app/a?b', 'http://OLD.test:80/app', 'http://old.test/apple', 'http://b.test/');
    expect(urls({ ...SPEC, steps }, 'localhost:3000/')).toEqual({
      base: 'http://localhost:3000/',
      urls: ['http://localhost:3000/a?b', 'http://localhost:3000', 'http://old.test/apple', 'http://b.test/'],
    });
  });

  it('--url replaces serve, whose folder then need not exist', () => {
    expect(urls({ serve: 'nowhere', steps: [GOTO] }, 'http://new.test')).toEqual({ base: 'http://new.test', urls: [] });
  });

  it('a served folder may be written with backslashes', () => {
    expect(urls({ serve: '.\\my site\\dist', steps: [GOTO] }).serve).toBe('./my site/dist');
  });

  it.each([
    [{ steps: [GOTO] }, 'Add "base" or "serve", or pass --url'],
    [{ serve: 'no-dist', steps: [GOTO] }, 's.json:2:3  There is no folder no-dist'],
    [{ serve: 'site\new', steps: [GOTO] }, 'was read as a control character. Use / in paths'],
    [{ base: 'http://a:port', steps: [GOTO] }, '"base" is not a valid URL'],
  ])('%j has none', (spec, message) => {
    expect(whyNotLoaded(load({ 's.json': spec }))).toContain(message);
  });
});

describe('secrets', () => {
  const fill = (env: string) => ({ action: 'fill', selector: 'input', env });
  const spec = { ...SPEC, steps: [GOTO, fill('WITNESS_A'), fill('WITNESS_B'), CHECK] };

  it('come from the environment first, then from the file, and only those that are named', () => {
    const files = { 's.json': spec, '.env': 'WITNESS_A=file\nWITNESS_B=file\nWITNESS_C=unused' };
    const { loaded } = load(files, { env: { WITNESS_A: 'env', WITNESS_B: '' } });
    expect(loaded?.secrets).toEqual({ WITNESS_A: 'env', WITNESS_B: 'file' });
  });

  it('are all named when missing', () => {
    expect(whyNotLoaded(load({ 's.json': spec }))).toMatch(/s.json:8:5  The secret WITNESS_A is not.*\n.*WITNESS_B/);
  });

  it('a named file must exist, and a broken .env harms no spec without secrets', () => {
    expect(whyNotLoaded(load({ 's.json': spec }, { secretsFile: 'ci.env' }))).toContain("Can't read ci.env");
    expect(load({ 's.json': SPEC, '.env': 'WITNESS_A="open' }).loaded).toBeDefined();
  });
});

describe('finding specs', () => {
  const cwd = tempFolder({
    'specs/b.json': SPEC,
    'specs/[id] ü.json': SPEC,
    'specs/deep/a.jsonc': SPEC,
    'specs/package.json': {},
    'specs/node_modules/x/c.json': {},
    'specs/results/result.json': {},
    'empty/readme.txt': '',
  });
  const names = async (...patterns: string[]) =>
    (await loadSpecs(patterns, { cwd, out: 'specs/results' })).map((found) =>
      found.loaded ? found.name : whyNotLoaded(found),
    );

  it('takes files, folders and globs, each file once', async () => {
    expect(await names('specs')).toEqual(['specs/[id] ü.json', 'specs/b.json', 'specs/deep/a.jsonc']);
    expect(await names('specs/[id] ü.json')).toEqual(['specs/[id] ü.json']);
    expect(await names('.\\specs\\deep\\a.jsonc', 'specs\\**\\{a,b}.json*', join(cwd, 'specs/b.json'))).toEqual([
      'specs/deep/a.jsonc',
      'specs/b.json',
    ]);
  });

  it('says what matched nothing', async () => {
    expect(await names('specs/b.jsn', 'tests/*.json', 'empty')).toEqual([
      'There is no file specs/b.jsn. Did you mean "b.json"?',
      expect.stringContaining('No spec matches tests/*.json'),
      'The folder empty holds no .json spec. Record one with `witness record`.',
    ]);
  });

  it('refuses several where one is wanted', async () => {
    await expect(loadOneSpec('specs', { cwd })).rejects.toThrow('Give one');
    expect((await loadOneSpec('specs/b.json', { cwd })).name).toBe('specs/b.json');
  });
});
