import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { describe, expect, it, onTestFinished } from 'vitest';
import { ACTION, ACTION_PATH, ARTIFACT_URL, readYaml, runAction, runScript } from '../support/action.ts';
import { ROOT } from '../support/command.ts';
import { tempFolder, writeFiles } from '../support/folder.ts';
import { pullRequestEvent, startGitHub } from '../support/github.ts';
import { runResult, specResult } from '../support/results.ts';
import { freePort, html } from '../support/site.ts';
import { findTool, TOOL_PATH } from '../support/tools.ts';

const actionlint = findTool('actionlint');
const shellcheck = findTool('shellcheck');
const PASSED = runResult([specResult('earlier.json')]);

it.skipIf(!actionlint)("actionlint passes the workflows, and the manual's", () => {
  const cwd = tempFolder();
  cpSync(join(ROOT, '.github'), join(cwd, '.github'), { recursive: true });
  execFileSync('git', ['init', '--quiet'], { cwd });
  const examples = [...readFileSync(join(ROOT, 'docs/ci.md'), 'utf8').matchAll(/```yaml\n(name: [^]*?)```/g)];
  expect(examples).toHaveLength(3);
  for (const [at, [, example]] of examples.entries()) {
    // As a local action, its inputs are checked too.
    const local = example!.replace(/OWNER\/witness(\S+)@\S+/g, '.$1');
    writeFiles(cwd, { [`.github/workflows/manual-${at}.yml`]: local });
  }
  const { status, stdout } = spawnSync(actionlint!, { cwd, env: { PATH: TOOL_PATH }, encoding: 'utf8' });
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
});

it.skipIf(!shellcheck)('shellcheck passes the scripts', () => {
  const { status, stdout } = spawnSync(shellcheck!, [join(ACTION_PATH, 'setup.sh'), join(ROOT, '.ci/run')]);
  expect({ status, stdout: String(stdout) }).toEqual({ status: 0, stdout: '' });
});

it('puts no expression into a script, and the manual names every input and output', () => {
  expect(ACTION.runs.steps.filter(({ run }: { run?: string }) => run?.includes('${{'))).toEqual([]);
  const manual = readFileSync(join(ROOT, 'docs/ci.md'), 'utf8');
  const names = Object.keys({ ...ACTION.inputs, ...ACTION.outputs });
  expect(names.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});

describe.skipIf(process.platform === 'win32')("the action's steps", () => {
  it("fail the buggy demo at its line, which the dogfood job accepts, as it doesn't an ERROR", async () => {
    const mine = { 'buggy-out/keys.json': 'mine', 'buggy-out/steps/a.png': 'mine', 'buggy-out/b.xml': '<mine/>' };
    const cwd = tempFolder({ 'event.json': pullRequestEvent(), ...mine });
    cpSync(join(ROOT, 'demo'), join(cwd, 'demo'), { recursive: true });
    const github = await startGitHub();
    onTestFinished(github.close);
    const env = { GITHUB_API_URL: github.url, GITHUB_REPOSITORY: 'team/app', GITHUB_EVENT_PATH: 'event.json' };
    const inputs = {
      spec: 'demo/buggy.json',
      out: 'buggy-out',
      comment: 'true',
      args: '--timeout 1000 --junit buggy-out/junit.xml',
    };
    const out = join(cwd, 'buggy-out');
    const report = join(out, 'report.html');

    const run = await runAction(inputs, { cwd, env });
    expect(run).toMatchObject({ code: 1, changesToJob: '' });
    const counts = { passed: '0', failed: '1', errors: '0', total: '1' };
    expect(run.outputs).toEqual({
      verdict: 'FAIL',
      ...counts,
      report,
      folder: run.uploaded?.path,
      'report-url': ARTIFACT_URL,
    });
    expect(run.uploaded).toMatchObject({ name: 'witness-verify-0-buggy-out' });
    const uploaded = globSync('**', { cwd: run.uploaded!.path, dot: true });
    expect(uploaded.sort()).toEqual(['dark.png', 'junit.xml', 'report.html', 'result.json', 'steps/failure-8.png']);
    expect(run.commands).toEqual([
      expect.stringMatching(
        /^::error title=Witness%3A demo\/buggy.json%3A13 +step 8%2C .*,file=demo\/buggy\/index.html,line=10::back.*%0A/,
      ),
    ]);
    expect(run.summary).toMatch(/Witness: FAIL[^]*artifacts\/2[^]*no CSS rule mentions \.dark/);
    expect(github.comments.map(({ body }) => body.replace(/.*\n/, ''))).toEqual([run.summary]);
    expect(readdirSync(cwd).sort()).toEqual(['buggy-out', 'demo', 'event.json']);

    const { run: script } = readYaml('.github/workflows/dogfood.yml').jobs.demos.steps.at(-1);
    const check = async (VERDICT: string) =>
      (await runScript(script, cwd, { ...process.env, OUTCOME: 'failure', VERDICT })).code;
    expect([await check('FAIL'), await check('ERROR')]).toEqual([0, 1]);
  });

  it("pass a started app, with the job's old Node left to it and a fork's token explained", async () => {
    const port = await freePort();
    const cwd = tempFolder({
      'old/node': '#!/bin/sh\n[ "$1" = --version ] && echo v16.0.0',
      'server.cjs': `require('node:http').createServer((_, out) => out.end('Node ' + process.argv[2])).listen(${port}, '127.0.0.1')`,
      'my $(touch hit) specs/home.json': {
        steps: [{ action: 'goto' }, { action: 'expect_text', selector: 'body', text: 'Node v16.0.0' }],
      },
      'event.json': pullRequestEvent('contributor/app'),
    });
    chmodSync(join(cwd, 'old/node'), 0o755);
    mkdirSync(join(cwd, 'cache/node/22.0.0/x64/bin'), { recursive: true });
    symlinkSync(process.execPath, join(cwd, 'cache/node/22.0.0/x64/bin/node'));
    const github = await startGitHub();
    onTestFinished(github.close);
    const PATH = [join(cwd, 'old'), process.env.PATH].join(delimiter);
    const env = { PATH, GITHUB_API_URL: github.url, GITHUB_REPOSITORY: 'team/app', GITHUB_EVENT_PATH: 'event.json' };
    const inputs = {
      spec: 'my $(touch hit) specs',
      url: `http://127.0.0.1:${port}`,
      start: `"${process.execPath}" server.cjs $(node --version)`,
      browser: 'chromium',
      shard: '1/1',
      comment: 'true',
      'github-token': 'read-only-token',
    };

    const run = await runAction(inputs, { cwd, env: { ...env, RUNNER_TOOL_CACHE: join(cwd, 'cache') } });
    expect(run).toMatchObject({ code: 0, outputs: { verdict: 'PASS', passed: '1' } });
    expect(run.commands).toEqual([expect.stringMatching(/^::notice .*from a fork gets a read-only token/)]);
    expect(run.summary).toContain('shard 1/1');
    expect(existsSync(join(cwd, 'hit'))).toBe(false);

    const without = await runAction(inputs, { cwd, env });
    expect(without).toMatchObject({ code: 2, commands: [expect.stringContaining('Add actions/setup-node')] });
  });

  it("give ERROR at an invalid spec's line, and upload that in place of an earlier PASS", async () => {
    const cwd = tempFolder({ 'bad.json': '{ "steps": [\n{ "action": "clik" }] }', 'witness-out/result.json': PASSED });
    const run = await runAction({ spec: 'bad.json' }, { cwd });
    expect(run).toMatchObject({ code: 2, outputs: { verdict: 'ERROR' } });
    expect(readFileSync(join(run.uploaded!.path!, 'result.json'), 'utf8')).toContain('"verdict":"ERROR"');
    expect(run.commands).toEqual([expect.stringMatching(/^::error .*file=bad.json,line=2,col=\d+::.*"click"/)]);
    expect(readFileSync(run.outputs.report!, 'utf8')).toContain('bad.json:2');
  });

  it("keep a page's text from being a workflow command", async () => {
    const detail = 'Found "a\n::error::forged\n::stop-commands::x ##[error]forged 100%"';
    const cwd = tempFolder({ 'shards/1/result.json': runResult([specResult('a,b.json', { detail })]) });
    const { commands, log } = await runAction({ merge: 'shards' }, { cwd });
    expect(log).toContain('  ::error::forged\n');
    expect(commands).toEqual([
      '::error title=Witness%3A expect_text h1,file=a%2Cb.json,line=4::' +
        'Found "a%0A::error::forged%0A::stop-commands::x ##[error]forged 100%25"',
    ]);
  });

  it('leave the upload to the workflow on GitHub Enterprise Server, and comment where they are told', async () => {
    const cwd = tempFolder({ 'shards/1/result.json': PASSED });
    const github = await startGitHub();
    onTestFinished(github.close);
    const env = { GITHUB_SERVER_URL: github.url, GITHUB_API_URL: github.url, GITHUB_REPOSITORY: 'team/app' };
    const run = await runAction({ merge: 'shards', comment: 'true', pr: '7' }, { cwd, env });
    expect(run).toMatchObject({ code: 0, uploaded: undefined, log: expect.stringContaining('upload-artifact v3') });
    expect(readdirSync(run.outputs.folder!).sort()).toEqual(['earlier', 'report.html', 'result.json']);
    expect(github.comments).toHaveLength(1);
  });

  it.runIf(process.platform === 'linux')(
    'stop the run in order when the job is cancelled, with no signal that Windows lacks',
    async () => {
      const cwd = tempFolder({
        'a.json': { steps: [{ action: 'goto' }, { action: 'expect_visible', selector: 'h1' }] },
      });
      // The command's parent is Witness, whose parent is the step.
      const start = "kill -INT $(awk '/^PPid/ { print $2 }' /proc/$PPID/status); sleep 600";
      const run = await runAction({ spec: 'a.json', url: `http://127.0.0.1:${await freePort()}`, start }, { cwd });
      expect(run).toMatchObject({
        code: 2,
        commands: [expect.stringContaining('interrupted while the app was starting')],
      });
    },
  );

  it.for([
    [{ spec: 'home.json', pr: '#7' }, '"pr" must be'],
    [{}, 'Give the input "spec"'],
    [{ spec: 'home.json', comment: 'yes' }, '"comment" must be true or false'],
    [{ spec: 'home.json', out: '.' }, 'is not a result of Witness'],
  ] as const)('give ERROR for the inputs %j', async ([inputs, message]) => {
    const cwd = tempFolder({ 'index.html': html(''), 'result.json': { mine: true } });
    const run = await runAction(inputs, { cwd });
    expect(run).toMatchObject({ code: 2, outputs: { verdict: 'ERROR' }, commands: [expect.stringContaining(message)] });
    expect(run.summary).toContain(message);
    expect(run.uploaded?.path).not.toBe(cwd);
  });
});
