import { execFileSync } from 'node:child_process';
import { appendFileSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, type Page } from 'playwright-core';
import { expect, it, onTestFinished } from 'vitest';
import { runAction } from './support/action.ts';
import { runWitness, startWitness } from './support/command.ts';
import { tempFolder, writeFiles } from './support/folder.ts';
import { connectMcp } from './support/mcp.ts';
import { freePort, html, startSite } from './support/site.ts';
import { startTeamApp, TEAM_SECRETS } from './support/team-app.ts';

const SERVER = `require('http').createServer((request, response) => {
  if (request.url === '/crash') throw new Error('The database is gone');
  response.writeHead(200, { 'content-type': 'text/html' }).end('<h1>Home</h1><script>console.error("Old warning")</script>');
}).listen(process.argv[2], '127.0.0.1');`;

const spec = (title: string, open: object, text: string) => ({
  version: 2,
  title,
  steps: [
    { action: 'goto', ...open },
    { action: 'expect_text', selector: 'h1', text, timeout: 0 },
    { action: 'expect_console_errors', present: false },
  ],
});

async function project(more: object = {}) {
  const port = await freePort();
  const known = [{ kind: 'console', message: 'Old warning' }];
  const config = { url: `http://127.0.0.1:${port}`, start: `node app.cjs ${port}`, out: 'reports', known, ...more };
  const files = { 'app.cjs': SERVER, 'specs/home.json': spec('The start page', { path: '/' }, 'Home') };
  return { cwd: tempFolder({ ...files, 'witness.config.json': config }), config };
}

it('plain `witness` runs the suite by its config; --last-failed picks from it, and an app that died is shown', async () => {
  const inbox = await startSite({ '/': html('<h1>Inbox</h1>') });
  onTestFinished(inbox.close);
  const { cwd } = await project({ origins: { inbox: inbox.url }, workers: 1 });
  writeFiles(cwd, {
    'specs/inbox.json': spec('Mail', { url: '{$inbox}/' }, 'Inbox'),
    'specs/last.json': spec('A crash', { path: '/crash' }, 'Home'),
  });
  const { output } = await runWitness([], { cwd });
  expect(output).toMatch(
    /\[PASS\] specs.home.json[^]*\[PASS\] specs.inbox.json[^]*no longer answers[^]*The database is gone[^]*reports.report.html/,
  );
  writeFiles(cwd, { 'specs/last.json': spec('Mended', { path: '/' }, 'Home') });
  const { json } = await runWitness(['--last-failed', '--json'], { cwd });
  expect(json.specs).toMatchObject([{ name: 'specs/last.json', verdict: 'PASS' }]);
  expect((await runWitness(['--grep', 'nothing'], { cwd })).stderr).toContain("No spec's title or path matches");
});

it('--watch follows the config', async () => {
  const { cwd, config } = await project();
  writeFiles(cwd, { 'specs/other.json': spec('Other', { path: '/' }, 'Never') });
  const watching = startWitness(['--watch', '--grep', 'START p'], { cwd });
  onTestFinished(() => void watching.child.kill());
  await watching.waitFor(/PASS \(3\/3\)[^]*Watching/);
  writeFiles(cwd, { 'witness.config.json': { ...config, viewport: [] } });
  await watching.waitFor(/witness.config.json:\d+:3 .*Did you mean "viewports"/);
  writeFiles(cwd, { 'witness.config.json': { ...config, viewports: ['800x600', '390x844'] } });
  await watching.waitFor(/home.json \(3\/3\) at 390x844[^]*2\/2 specs passed[^]*Watching/);
  watching.child.kill('SIGINT');
  expect((await watching.done).code).toBe(0);
});

it('MCP and the Action read the config, and each stops the app after its verdict', async () => {
  const { cwd } = await project();
  const mcp = await connectMcp({ cwd });
  onTestFinished(mcp.close);
  expect((await mcp.call('verify_spec')).json).toMatchObject({ ok: true, report: expect.stringContaining('reports') });
  expect((await runAction({}, { cwd })).outputs).toMatchObject({
    verdict: 'PASS',
    report: join(cwd, 'reports/report.html'),
  });
});

it('init --project, a recorded sign-in and a recording after it make a suite, which notices a control of another role', async () => {
  const app = await startTeamApp();
  onTestFinished(app.close);
  const cwd = tempFolder();
  execFileSync('git', ['init', '--quiet'], { cwd });
  const read = (name: string) => readFileSync(join(cwd, name), 'utf8');
  async function record(args: string[], use: (page: Page) => Promise<unknown>) {
    const port = String(await freePort());
    const recording = startWitness(['record', ...args, '--headless', '--cdp-port', port], { cwd });
    await recording.waitFor(/^recording /m);
    await use((await chromium.connectOverCDP(`http://127.0.0.1:${port}`)).contexts()[0]!.pages()[0]!);
    recording.child.kill('SIGINT');
    expect(await recording.done).toMatchObject({ code: 0 });
  }
  await runWitness(['init', '--project', '--url', app.url], { cwd });
  await record(['/enter'], async (page) => {
    await page.getByLabel('Username').fill('kim');
    await page.getByLabel('Password').fill(TEAM_SECRETS.WITNESS_PASSWORD_KIM);
    await page.getByLabel('Code').pressSequentially('246810');
    await page.getByRole('button').click();
    await page.getByText('kim,kim,kim,kim').waitFor();
  });
  expect(read('.env.witness')).toBe('WITNESS_PASSWORD_KIM="kim horse 9!"\n');
  expect(statSync(join(cwd, '.env.witness')).mode & 0o077).toBe(0);
  appendFileSync(join(cwd, '.env.witness'), 'WITNESS_TOTP_KIM=246810');
  await record(['--setup', 'specs/sign-in-as-kim.json', '--title', 'At home'], (page) =>
    page.getByText('kim,kim,kim,kim').waitFor(),
  );
  expect(readdirSync(join(cwd, 'specs'))).toEqual(['at-home.json', 'sign-in-as-kim.json']);
  const home = JSON.parse(read('specs/at-home.json'));
  expect(home).toMatchObject({ title: 'At home', setup: 'sign-in-as-kim.json' });
  expect((await runWitness([], { cwd })).output).toContain('2/2 specs passed');

  const [name, outline] = Object.entries<string[]>(home.views)[0]!;
  const withLink = outline.flatMap((line) =>
    line.includes('Submit draft') ? [line, line.replace(/button.*/, "a role=link 'Approve'")] : line,
  );
  writeFiles(cwd, {
    'specs/sam.json': { ...home, setup: undefined, storageState: 'sam.auth.json', views: { [name]: withLink } },
  });
  app.approvers.push('kim');
  const { json } = await runWitness(['specs/at-home.json', '--timeout', '2000', '--json'], { cwd });
  expect(json.specs[0]!.failed).toMatchObject([
    {
      action: 'expect_view',
      detail: expect.stringContaining('The link "Approve" is shown to kim. It was recorded for sam.auth.json'),
    },
  ]);
});
