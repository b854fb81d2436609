import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import type { Validation } from '../src/index.ts';
import { ROOT, runWitness } from './support/command.ts';
import { tempFolder } from './support/folder.ts';

const SPEC = { serve: '.', steps: [{ action: 'goto' }, { action: 'expect_visible', selector: 'h1' }] };

describe.concurrent('bad usage gets one message and exit 2, and writes nothing', () => {
  const files = {
    'good.json': SPEC,
    'result.json': { rows: 12 },
    'broken.json': '{ "steps": [ }',
    'unknown.json': { ...SPEC, steps: [{ action: 'expect_txt' }] },
    'witness-out/report.html': 'the last report',
  };

  it.for([
    [['--spec', 'god.json'], 'There is no file god.json. Did you mean "good.json"?'],
    [['specs/*.json'], 'No spec matches specs/*.json'],
    [['broken.json'], 'broken.json:1:14'],
    [['run', 'unknown.json'], 'Did you mean "expect_text"?'],
    [['good.json', '--browser', 'safari'], 'Did you mean "webkit"?'],
    [['good.json', '--workers', 'many'], '--workers must be a whole number'],
    [['good.json', '--url', 'my app'], '"my app" is not a URL'],
    [['good.json', '--stict'], 'Did you mean "--strict"?'],
    [['good.json', '--out', 'a', '--out', 'b'], '--out is given more than once'],
    [['good.json', '--out', 'good.json/out'], "Can't write to the output folder"],
    [['good.json', '--out', '.'], 'result.json is not a result of Witness'],
    [['good.json', '--out', ''], '--out is empty'],
    [['--spec'], 'Not enough arguments following: spec'],
    [['--headed'], 'No spec was given'],
    [['http://localhost:3000'], 'is an address, not a spec'],
    [['enrich'], 'Give one spec'],
    [['stabilize', '--spec', 'god.json'], 'There is no file god.json'],
    [['valdate'], 'Did you mean "validate"?'],
    [['update', '--from', 'witness-out'], 'holds no candidate pictures'],
  ] as const)('%j', async ([args, message], { expect }) => {
    const cwd = tempFolder(files);
    const { code, stdout, stderr } = await runWitness([...args], { cwd });
    expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
    expect(stderr).toMatch(/^ERROR .*\n$/);
    expect(stderr).toContain(message);
    expect(readdirSync(cwd, { recursive: true })).toHaveLength(6);
    expect(readFileSync(join(cwd, 'witness-out/report.html'), 'utf8')).toBe('the last report');
  });

  it.for([['--no-such-flag'], ['missing.json']])(
    'with --json, %s still gives one line of JSON',
    async ([arg], { expect }) => {
      const { code, stdout, json } = await runWitness([arg!, '--json'], { cwd: tempFolder(files) });
      expect(stdout).toMatch(/^.*\n$/);
      expect({ code, ...json }).toMatchObject({ code: 2, verdict: 'ERROR', passed: 0, specs: expect.any(Array) });
    },
  );
});

it("leaves earlier runs' results out of a folder, and sends a Recorder flow to import", async () => {
  const cwd = tempFolder({
    'good.json': SPEC,
    'flow.json': { steps: [{ type: 'navigate', url: 'http://localhost:3000' }] },
    'shards/1/result.json': { version: 1, verdict: 'PASS' },
    'shards/1/report.html': 'a report',
  });
  const { output } = await runWitness(['validate', '.'], { cwd });
  expect(output).toContain('`witness import`');
  expect(output).toContain('1 of 2 specs');
});

it('prints its version, and help that docs/cli.md covers', async () => {
  const [version, help, runHelp] = await Promise.all([
    runWitness(['--version']),
    runWitness(['--help']),
    runWitness(['run', '--help']),
  ]);
  expect(version.stdout.trim()).toBe(JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).version);
  const manual = readFileSync(join(ROOT, 'docs/cli.md'), 'utf8');
  const named = (help.stdout + runHelp.stdout).match(/(?<=^ {2})witness [a-z]+|(?<=^ +(-\w, )?)--[\w-]+/gm) ?? [];
  expect(named.slice(0, 4)).toEqual(['witness record', 'witness stabilize', 'witness run', 'witness update']);
  expect(named).toEqual(expect.arrayContaining(['witness init', '--spec']));
  expect(named.filter((name) => !manual.includes(name))).toEqual([]);
});

describe('init', () => {
  it('writes a page and two specs whose $schema is there', async () => {
    const cwd = tempFolder();
    expect((await runWitness(['init'], { cwd, bin: 'dsh-verify' })).code).toBe(0);
    const folder = join(cwd, 'dsh-verify-starter');
    expect(readdirSync(folder).sort()).toEqual(['dsh-verify.fail.json', 'dsh-verify.spec.json', 'index.html']);
    const { $schema } = JSON.parse(readFileSync(join(folder, 'dsh-verify.spec.json'), 'utf8'));
    expect(existsSync(resolve(folder, $schema))).toBe(true);
  });

  it('refuses a path that exists in any form, or whose parent does not', async () => {
    const cwd = tempFolder({ 'folder/keep.txt': 'kept', file: 'kept' });
    symlinkSync('folder', join(cwd, 'link'));
    symlinkSync('nowhere', join(cwd, 'dangling'));
    const before = readdirSync(cwd, { recursive: true });
    const targets = ['folder', 'file', 'link', 'dangling', 'no/parent'];
    for (const { code, output } of await Promise.all(targets.map((target) => runWitness(['init', target], { cwd })))) {
      expect(code).toBe(2);
      expect(output).toMatch(/^ERROR .*(already exists|doesn't exist).*\n$/);
    }
    expect(readdirSync(cwd, { recursive: true })).toEqual(before);
  });
});

it('validate lists the problems of every spec without a browser', async () => {
  const cwd = tempFolder({
    'a.json': { ...SPEC, serve: 'not-built-yet' },
    'b.json': { ...SPEC, steps: [{ action: 'click' }, { action: 'expect_visible', selector: 1 }] },
  });
  const options = { cwd, env: { WITNESS_BROWSER_PATH: 'none' } };
  const [all, lenient, strict] = await Promise.all([
    runWitness(['validate', '*.json'], options),
    runWitness<Validation>(['validate', 'a.json', '--json'], options),
    runWitness(['validate', 'a.json', '--strict'], options),
  ]);
  expect(all.stdout).toMatch(
    /^warning a.json:2:3 .*\nERROR b.json:4:5 .*\nERROR b.json:9:7 .*\n1 of 2 specs are valid.\n$/,
  );
  expect(lenient.json).toMatchObject({ verdict: 'PASS', specs: [{ name: 'a.json', valid: true }] });
  expect([all.code, lenient.code, strict.code]).toEqual([2, 0, 2]);
});
