import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { launchBrowser } from '../../src/browser/launch.ts';
import type { Published } from '../../src/report/share/publish.ts';
import { runAction } from '../support/action.ts';
import { runWitness } from '../support/command.ts';
import { tempFolder } from '../support/folder.ts';
import { startS3 } from '../support/s3.ts';
import { freePort, html } from '../support/site.ts';
import { findTool } from '../support/tools.ts';

const weed = findTool('weed');
const spec = (...steps: object[]) => ({ serve: 'app', steps: [{ action: 'goto' }, ...steps] });

describe.skipIf(!weed)('witness publish, to seaweedfs', () => {
  let s3: Awaited<ReturnType<typeof startS3>>;
  const cwd = tempFolder({
    'app/index.html': html('<h1>See href="notes.html" and src="../private.png"</h1>'),
    'specs/café menu.json': spec({ action: 'expect_text', selector: 'h1', text: 'Menu', timeout: 0 }),
    'specs/home.json': spec({ action: 'screenshot', name: 'whole' }),
    'witness-out/notes.html': 'not of the report',
    'witness-out/home/trace.zip': 'cookies',
    'private.png': 'private',
    'forged/report.html': '<img src="../private.png"> <img src="link.png"> <img src="%2e%2e/private.png">',
  });
  const publish = (args: string[], env = {}) =>
    runWitness<Published>(['publish', ...args], { cwd, env: { ...s3.env, ...env } });
  const keysOf = ({ location }: Published) => s3.keys('reports', location.replace('s3://reports/', ''));

  beforeAll(async () => {
    [s3] = await Promise.all([startS3(weed!), runWitness(['specs'], { cwd })]);
  });
  afterAll(() => s3?.close());

  it('gives a presigned link, from which a browser reaches every page and picture', async () => {
    const { json, code } = await publish(['--to', 's3://reports/pull requests/7', '--json']);
    expect(code).toBe(0);
    expect(json.location).toMatch(/^s3:\/\/reports\/pull requests\/7\/[\da-f]{32}\/$/);
    expect(await keysOf(json)).toEqual([
      'café menu/report.html',
      'café menu/steps/failure-2.png',
      'home/report.html',
      'home/whole.png',
      'report.html',
    ]);
    expect((await fetch(json.url.replace(/\?.*/, ''))).status).toBe(403);

    const browser = await launchBrowser('chromium');
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.goto(json.url);
    await page.locator('a[href$="#first-failure"]').click();
    await page.waitForURL(/caf%C3%A9%20menu\/report\.html\?.*#first-failure$/);
    expect(await page.locator('body').innerText()).toContain('See href="notes.html"');
    const picture = await fetch((await page.locator('a.picture').first().getAttribute('href'))!);
    expect([picture.status, picture.headers.get('content-type')]).toEqual([200, 'image/png']);
    await page.getByRole('link', { name: 'All specs' }).click();
    await page.getByText('1 of 2 specs passed').waitFor();
  });

  it('prints the link alone, and the store refuses it once it has expired', async () => {
    const { stdout } = await publish(['witness-out/home', '--to', 's3://reports', '--expires', '1s']);
    expect(stdout).toMatch(/^http:\S+X-Amz-Expires=1&\S+\n$/);
    await vi.waitFor(async () => expect(await (await fetch(stdout)).text()).toMatch(/expired/i), 30_000);
  });

  it('gives a lasting link under a public URL, with a new name each time', async () => {
    const args = ['--to', 's3://reports/open', '--public-url', `${s3.url}/reports/`, '--json'];
    const [{ json }, again] = await Promise.all([publish(args), publish(args)]);
    expect(json).toMatchObject({
      url: expect.stringMatching(/\/reports\/open\/\w{32}\/report.html$/),
      expiresAt: null,
    });
    expect(again.json.url).not.toBe(json.url);
    expect(await (await fetch(json.url)).text()).toContain('href="home/report.html"');
    expect((await fetch(new URL('home/report.html', json.url))).status).toBe(200);
  });

  it('uploads nothing from outside the folder', async () => {
    symlinkSync(join(cwd, 'private.png'), join(cwd, 'forged/link.png'));
    expect(await keysOf((await publish(['forged', '--to', 's3://reports', '--json'])).json)).toEqual(['report.html']);
  });

  it('says what to mend when the store refuses or is not there, and never the secret', async () => {
    const port = await freePort();
    const [refused, absent] = await Promise.all([
      publish(['--to', 's3://reports'], { AWS_SECRET_ACCESS_KEY: 'wrong-secret' }),
      publish(['--to', 's3://reports', '--endpoint', `http://127.0.0.1:${port}`]),
    ]);
    expect(refused).toMatchObject({ code: 2, stdout: '' });
    expect(refused.stderr).toMatch(/^ERROR .*403 SignatureDoesNotMatch\)\. Check AWS_SECRET_ACCESS_KEY/);
    expect(refused.stderr).not.toContain('wrong-secret');
    expect(absent).toMatchObject({ code: 2, stderr: expect.stringContaining("can't be reached (ECONNREFUSED)") });
  });

  it('gives the action its link', async () => {
    const inputs = { merge: 'witness-out', out: 'merged-out', publish: 's3://reports/action' };
    const { outputs } = await runAction(inputs, { cwd, env: s3.env });
    expect(await (await fetch(outputs['report-url']!)).text()).toContain('1 of 2 specs passed');
  });
});
