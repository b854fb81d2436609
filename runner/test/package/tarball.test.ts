import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { ROOT } from '../support/command.ts';
import { tempFolder, writeFiles } from '../support/folder.ts';
import { connectMcp } from '../support/mcp.ts';
import { html, startSite } from '../support/site.ts';

/** As in a user's shell: without what `npm run` adds for this repository. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_local_prefix)/.test(name)),
  ),
  WITNESS_LOOPBACK_ONLY: '1',
};
function shell(command: string, cwd: string) {
  const { status, stdout, stderr } = spawnSync(command, { cwd, env, shell: true, encoding: 'utf8' });
  return { status, stdout, output: stdout + stderr };
}

const project = tempFolder({ 'package.json': { private: true, type: 'module' } });
const starter = join(project, 'witness-starter');
let tarball: string;

beforeAll(() => {
  const folder = tempFolder();
  const packed = shell(`npm pack --json --pack-destination "${folder}"`, ROOT);
  tarball = join(folder, JSON.parse(packed.stdout)[0].filename);
  expect(shell(`npm install --prefer-offline --no-audit --no-fund "${tarball}"`, project)).toMatchObject({ status: 0 });
  expect(shell('npx --no -- witness init', project)).toMatchObject({ status: 0 });
});

it('installs with playwright-core as its only dependency', () => {
  const installed = readdirSync(join(project, 'node_modules')).filter((name) => !name.startsWith('.'));
  expect(installed.sort()).toEqual(['playwright-core', 'witness-verify']);
});

it('locks no package that would warn about this Node', () => {
  const workspaces = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).workspaces as string[];
  const files = ['package-lock.json', ...['.', ...workspaces].map((folder) => `${folder}/package.json`)];
  const clone = tempFolder(Object.fromEntries(files.map((file) => [file, readFileSync(join(ROOT, file))])));
  expect(shell('npm ci --dry-run --engine-strict --ignore-scripts --no-audit', clone)).toMatchObject({ status: 0 });
});

it('runs both starter specs, each with its screenshot', () => {
  for (const [spec, status, verdict] of [
    ['spec', 0, 'PASS (5/5)'],
    ['fail', 1, 'FAIL (4/5)'],
  ] as const) {
    const run = shell(`npx --no -- witness --spec witness.${spec}.json --out ${spec}-out`, starter);
    expect(run).toMatchObject({ status, output: expect.stringContaining(verdict) });
    expect(existsSync(join(starter, `${spec}-out/after-click.png`))).toBe(true);
  }
});

it('runs through npx with nothing installed', () => {
  const cwd = tempFolder({
    'index.html': readFileSync(join(starter, 'index.html')),
    's.json': readFileSync(join(starter, 'witness.spec.json')),
  });
  expect(shell(`npx --yes "file:${tarball}" --spec s.json`, cwd).output).toContain('PASS (5/5)');
});

it('serves MCP through npx, and ships the skill and the DeepSeek Harness patch', async () => {
  const mcp = await connectMcp({
    command: 'npx',
    args: ['-y', `file:${tarball}`, 'mcp', '--cwd', starter],
    cwd: tempFolder(),
    env,
  });
  onTestFinished(mcp.close);
  expect((await mcp.call('verify_spec', { specPath: 'witness.spec.json' })).json).toMatchObject({ ok: true, total: 5 });
  const installed = join(project, 'node_modules/witness-verify');
  const { dsh } = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));
  expect(
    [dsh.bundle.patch, 'runner/agents/witness/SKILL.md'].filter((file) => !existsSync(join(installed, file))),
  ).toEqual([]);
});

it('records with the extension that it ships', async () => {
  const site = await startSite({ '/index.html': html('<h1>Hello</h1>') });
  onTestFinished(site.close);
  const bin = join(project, 'node_modules/witness-verify/dist/bin/witness.js');
  const child = spawn(process.execPath, [bin, 'record', site.url, '--headless', '--out', 'recorded.json'], {
    cwd: project,
    env,
  });
  let said = '';
  child.stderr.on('data', (chunk) => {
    if (/^recording/m.test((said += chunk)) && !child.killed) child.kill('SIGINT');
  });
  expect({ code: (await once(child, 'close'))[0], said }).toMatchObject({ code: 0 });
  expect(JSON.parse(readFileSync(join(project, 'recorded.json'), 'utf8')).steps[0].action).toBe('goto');
});

it('has a library whose types need nothing else installed', () => {
  writeFiles(project, {
    'use.ts': `import { runSpecs, type SpecInput, type Verdict } from 'witness-verify';
      // @ts-expect-error: a click needs a selector
      export const wrong: SpecInput = { steps: [{ action: 'click' }] };
      const run = await runSpecs('witness.spec.json', { cwd: 'witness-starter' });
      // @ts-expect-error: a count is a number
      export const count: string = run.passed;
      const verdict: Verdict = run.verdict;
      console.log(verdict);`,
  });
  const types = `--types node --typeRoots "${join(ROOT, 'node_modules/@types')}"`;
  const tsc = `node "${join(ROOT, 'node_modules/typescript/bin/tsc')}" use.ts --strict --module nodenext --target esnext ${types}`;
  expect(shell(tsc, project)).toMatchObject({ status: 0, output: '' });
  expect(shell('node use.js', project)).toMatchObject({ status: 0, output: 'PASS\n' });
});
