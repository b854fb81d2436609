import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { runWitness, startWitness } from './support/command.ts';
import { tempFolder, writeFiles } from './support/folder.ts';
import { CAN_LIST_PROCESSES, processesMarked } from './support/processes.ts';
import { freePort, html, startSite } from './support/site.ts';

const CHECK = { action: 'expect_text', selector: 'h1', text: 'Hello' };
const specOf = (path: string) => ({ steps: [{ action: 'goto', path }, CHECK] });

/** Every process of a run inherits this temporary folder, and its browser keeps its profile there. */
function traced() {
  const TMPDIR = tempFolder();
  return {
    env: { TMPDIR },
    processes: () => processesMarked(TMPDIR),
    async expectNothingLeft() {
      await expect.poll(() => processesMarked(TMPDIR), { timeout: 10_000 }).toEqual([]);
      expect(readdirSync(TMPDIR)).toEqual([]);
    },
  };
}

/** Starts three specs in turn, and resolves while the second waits for a page that never comes. */
async function suiteInMidRun() {
  let arrive = () => {};
  const arrived = new Promise<void>((resolve) => (arrive = resolve));
  const site = await startSite({ '/index.html': html('<h1>Hello</h1>'), '/never': () => arrive() });
  onTestFinished(site.close);
  const cwd = tempFolder({ '1.json': specOf('/'), '2.json': specOf('/never'), '3.json': specOf('/') });
  const trace = traced();
  const running = startWitness(['*.json', '--url', site.url, '--workers', '1', '--json'], { cwd, env: trace.env });
  await arrived;
  return { cwd, ...running, ...trace };
}

describe.runIf(CAN_LIST_PROCESSES)('in the middle of a suite', () => {
  it('Ctrl-C keeps the finished results and leaves nothing behind', async () => {
    const { cwd, child, done, expectNothingLeft } = await suiteInMidRun();
    child.kill('SIGINT');
    const { code, json } = await done;
    expect({ code, error: json.error }).toEqual({ code: 2, error: 'Interrupted.' });
    expect(json.specs.map((spec) => spec.verdict)).toEqual(['PASS', 'ERROR', 'ERROR']);
    expect(JSON.parse(readFileSync(join(cwd, 'witness-out/result.json'), 'utf8'))).toEqual(json);
    await expectNothingLeft();
  });

  it('a run that has not finished is no PASS to merge', async () => {
    const { cwd, child, done } = await suiteInMidRun();
    const merged = await runWitness(['merge', '.', '--out', 'merged'], { cwd });
    child.kill('SIGINT');
    await done;
    expect(merged).toMatchObject({ code: 2, output: expect.stringContaining('The run has not finished') });
  });

  it('a killed browser costs one spec, and a report that cannot be written costs no verdict', async () => {
    const { cwd, done, processes, expectNothingLeft } = await suiteInMidRun();
    writeFiles(cwd, { 'witness-out/3': 'a file where the third report belongs' });
    const browsers = processes().filter(({ command }) => /--user-data-dir/.test(command) && !/--type=/.test(command));
    for (const { id } of browsers) process.kill(id, 'SIGKILL');
    const { code, json } = await done;
    expect(json.specs.map((spec) => spec.verdict)).toEqual(['PASS', expect.not.stringMatching('PASS'), 'PASS']);
    expect({ code, report: json.specs[2]?.report }).toEqual({ code: 2, report: null });
    expect(json.error).toMatch(/^Can't write .*3.report\.html/);
    expect(existsSync(json.report!)).toBe(true);
    await expectNothingLeft();
  });
});

describe.runIf(CAN_LIST_PROCESSES)('--start', () => {
  /** As dev servers do, it serves from a grandchild in a process group of its own. */
  const APP = {
    'app.cjs': `require('node:child_process').spawn(process.execPath, ['server.cjs', process.argv[2]], { detached: true, stdio: 'inherit' });`,
    'server.cjs': `require('node:http').createServer((_, response) => response.end('<!doctype html><h1>Hello</h1>')).listen(process.argv[2], '127.0.0.1');`,
    's.json': specOf('/'),
  };
  const argsFor = (start: string, port: number) => ['s.json', '--url', `127.0.0.1:${port}`, '--start', start];

  it('waits for the app, and stops its whole tree', async () => {
    const [port, { env, expectNothingLeft }] = [await freePort(), traced()];
    const { code, stdout } = await runWitness(argsFor(`node app.cjs ${port}`, port), { cwd: tempFolder(APP), env });
    expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringContaining('PASS (2/2)') });
    await expectNothingLeft();
  });

  it('shows the last words of an app that dies, without its secrets', async () => {
    const cwd = tempFolder({
      's.json': { steps: [{ action: 'goto' }, { action: 'fill', selector: 'a', env: 'WITNESS_KEY' }, CHECK] },
      'dies.cjs': `console.error('bad key', process.env.WITNESS_KEY); process.exit(3)`,
    });
    const { code, output } = await runWitness(argsFor('node dies.cjs', await freePort()), {
      cwd,
      env: { WITNESS_KEY: 'hunter2' },
    });
    expect(code).toBe(2);
    expect(output).toMatch(/ended with exit code 3 before .* answered[^]*bad key/);
    const stored = readFileSync(join(cwd, 'witness-out/result.json'), 'utf8');
    expect(JSON.parse(stored).verdict).toBe('ERROR');
    expect(output + stored).not.toContain('hunter2');
  });

  it('gives up on an app that answers elsewhere, and stops it', async () => {
    const { env, expectNothingLeft } = traced();
    const args = [...argsFor('node app.cjs 0', await freePort()), '--start-timeout', '700'];
    const { code, stderr } = await runWitness(args, { cwd: tempFolder(APP), env });
    expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining('did not answer within 0.7 s') });
    await expectNothingLeft();
  });

  it('stops an app that is still starting on SIGTERM', async () => {
    const { env, processes, expectNothingLeft } = traced();
    const { child, done } = startWitness(argsFor('node app.cjs 0', await freePort()), { cwd: tempFolder(APP), env });
    await expect
      .poll(() => processes().some(({ command }) => command.includes('server.cjs')), { timeout: 60_000 })
      .toBe(true);
    child.kill('SIGTERM');
    expect((await done).stderr).toContain('interrupted while the app was starting');
    await expectNothingLeft();
  });

  it('refuses to judge an old server that holds the address', async () => {
    const site = await startSite({ '/index.html': html('<h1>Hello</h1>') });
    onTestFinished(site.close);
    const { code, stderr } = await runWitness(argsFor('node app.cjs 0', Number(new URL(site.url).port)), {
      cwd: tempFolder(APP),
    });
    expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining('Something already answers') });
  });
});
