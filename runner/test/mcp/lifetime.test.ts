import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { runInNewContext } from 'node:vm';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { parse } from 'yaml';
import { ROOT } from '../support/command.ts';
import { tempFolder } from '../support/folder.ts';
import { connectMcp } from '../support/mcp.ts';
import { CAN_LIST_PROCESSES, processesMarked } from '../support/processes.ts';
import { html, type Site, startSite } from '../support/site.ts';

const BIN = `${ROOT}dist/bin/witness.js`;
const PATIENCE = { timeout: 30_000 };
let site: Site;
let onHeld = (_closed: Promise<unknown>) => {};

beforeAll(async () => {
  site = await startSite({
    '/index.html': html('<h1>Hello</h1><script>console.log("noise")</script>'),
    '/held': (_request, response) => onHeld(once(response, 'close')),
  });
});
afterAll(() => site.close());

const hello = () => ({ url: site.url, checks: [{ action: 'expect_text', selector: 'h1', text: 'Hello' }] });
/** Resolves when a page has asked for an address that never answers. */
const held = () => new Promise<{ closed: Promise<unknown> }>((resolve) => (onHeld = (closed) => resolve({ closed })));
/** A browser's profile lies in TMPDIR, so its command line holds that folder. So does a wrapper script's. */
const browsersOf = (mark: string) =>
  processesMarked(mark).filter(({ command }) => command.includes('--user-data-dir') && !command.includes('--type='));

async function start(...flags: string[]) {
  const cwd = tempFolder();
  const mcp = await connectMcp({ cwd, args: [BIN, 'mcp', ...flags], env: { TMPDIR: cwd } });
  onTestFinished(mcp.close);
  return { ...mcp, cwd };
}

describe.skipIf(!CAN_LIST_PROCESSES)('the browser', () => {
  it('is kept between calls, outlives a cancelled one, and is replaced when it dies', async () => {
    const { call, cwd } = await start();
    await call('verify_url', hello());
    const first = browsersOf(cwd);
    expect(first).not.toEqual([]);

    const [cancel, asking] = [new AbortController(), held()];
    const checks = [{ action: 'goto', path: '/held', timeout: 600_000 }];
    const waiting = call('verify_url', { url: site.url, checks }, { signal: cancel.signal });
    const { closed } = await asking;
    cancel.abort();
    await expect(waiting).rejects.toThrow(/abort/);
    await closed;
    expect(browsersOf(cwd)).toEqual(first);

    for (const { id } of first.toReversed()) process.kill(id, 'SIGKILL');
    await expect.poll(() => browsersOf(cwd), PATIENCE).toEqual([]);
    expect((await call('verify_url', hello())).json.ok).toBe(true);
  });

  it('is closed when idle, and started again', async () => {
    const { call, cwd } = await start('--idle-timeout', '50');
    expect((await call('verify_url', hello())).json.ok).toBe(true);
    await expect.poll(() => browsersOf(cwd), PATIENCE).toEqual([]);
    expect((await call('verify_url', hello())).json.ok).toBe(true);
  });

  it.each([
    ['when it is idle, and its journey can still be saved', ['--idle-timeout', '50']],
    ['with the client', []],
  ])('of a live page is closed %s', async (_when, flags) => {
    const { call, cwd, close } = await start(...flags);
    expect((await call('open_page', { url: site.url })).json.text).toBe('Hello');
    if (flags.length === 0) await close();
    await expect.poll(() => browsersOf(cwd), PATIENCE).toEqual([]);
    if (flags.length > 0) expect((await call('save_spec')).json).toMatchObject({ ok: true, gestures: 1 });
  });

  const ask = (id: number, args: object) =>
    `${JSON.stringify({ jsonrpc: '2.0', id, method: 'tools/call', params: { name: 'verify_url', arguments: args } })}\n`;

  it('ends with the input, in the middle of a call, and only protocol was written', async () => {
    const cwd = tempFolder();
    const env = { ...process.env, TMPDIR: cwd };
    const server = spawn(process.execPath, [`${ROOT}dist/bin/dsh-verify-mcp.js`], { cwd, env });
    const lines: string[] = [];
    const reader = createInterface(server.stdout).on('line', (line) => lines.push(line));
    server.stdin.write(`not JSON\n${ask(1, hello())}`);
    await once(reader, 'line');
    const asking = held();
    server.stdin.write(ask(2, { ...hello(), url: `${site.url}/held` }));
    await asking;
    server.stdin.end();
    expect(await once(server, 'close')).toEqual([0, null]);
    expect(lines.map((line) => JSON.parse(line))).toMatchObject([
      { id: 1, result: { structuredContent: { ok: true, report: expect.stringContaining('dsh-verify-out') } } },
    ]);
    await expect.poll(() => processesMarked(cwd), PATIENCE).toEqual([]);
  });

  it("ends with the server's parent, though the input stays open", async () => {
    const cwd = tempFolder();
    // Node closes a dead child's standard input, but not a further pipe.
    const launch = `require('child_process').spawn(process.execPath, [${JSON.stringify(BIN)}, 'mcp'], { stdio: [3, 3, 2] })`;
    const env = { ...process.env, TMPDIR: cwd };
    const parent = spawn(process.execPath, ['-e', launch], { cwd, env, stdio: ['ignore', 'ignore', 'ignore', 'pipe'] });
    const pipe = parent.stdio[3] as NodeJS.ReadWriteStream;
    pipe.write(ask(1, hello()));
    await once(pipe, 'data');
    expect(browsersOf(cwd)).not.toEqual([]);
    parent.kill('SIGKILL');
    await expect.poll(() => processesMarked(cwd), PATIENCE).toEqual([]);
  });
});

it('says how to mend a missing browser, and a missing key', async () => {
  const { call, cwd } = await start('--browser-path', 'no-such-browser');
  const fix = expect.stringContaining('is not a program');
  expect((await call('health')).json).toMatchObject({ chromiumInstalled: false, fix, cwd });
  expect(await call('verify_url', hello())).toMatchObject({ isError: true, json: { error: fix } });
  expect((await call('generate_and_verify', { url: site.url })).json.error).toContain('No API key');
});

it("starts with the DeepSeek Harness patch's own command", async () => {
  const profile = tempFolder();
  mkdirSync(join(profile, 'node_modules'));
  symlinkSync(ROOT, join(profile, 'node_modules/witness-verify'), 'junction');
  const baseUrl = pathToFileURL(`${profile}/`).href;
  const js = { tag: 'tag:yaml.org,2002:js', resolve: (code: string) => runInNewContext(code, { process, baseUrl }) };
  const { dsh } = JSON.parse(readFileSync(`${ROOT}package.json`, 'utf8'));
  const [{ insert }] = parse(readFileSync(join(ROOT, dsh.bundle.patch), 'utf8'), { customTags: [js] });
  expect(insert).toMatchObject([{ name: '@deepseek-ai/dsh-mcp-client', config: { transport: 'stdio' } }]);

  const { command, args, env } = insert[0].config;
  const mcp = await connectMcp({ command, args, env, cwd: tempFolder() });
  onTestFinished(mcp.close);
  expect((await mcp.call('verify_url', hello())).json.ok).toBe(true);
});
