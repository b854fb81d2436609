import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished } from 'vitest';
import { findBrowser } from '../src/browser/find.ts';
import { runWitness } from './support/command.ts';
import { tempFolder } from './support/folder.ts';
import { startSite } from './support/site.ts';

const { yazl } = createRequire(import.meta.url)('playwright-core/lib/utilsBundle');

/** A mirror on loopback, and a machine with no browser that downloads from nowhere else. */
async function bareMachine() {
  const routes: Parameters<typeof startSite>[0] = {};
  const mirror = await startSite(routes);
  onTestFinished(mirror.close);
  const home = tempFolder({ 'chromium-1/chrome': "another project's" });
  const unset = Object.keys(process.env).filter((name) =>
    /proxy|^PLAYWRIGHT_|^npm_config_playwright|^WITNESS_BROWSER/i.test(name),
  );
  const env = {
    ...Object.fromEntries(unset.map((name) => [name, undefined])),
    PATH: '',
    PLAYWRIGHT_BROWSERS_PATH: home,
    PLAYWRIGHT_DOWNLOAD_HOST: mirror.url,
    PLAYWRIGHT_SKIP_VALIDATE_HOST_REQUIREMENTS: '1',
  };
  const witness = (...args: string[]) => runWitness(args, { cwd: home, env });

  /** Offers each archive that Playwright will ask for, with a script in the place of its program. */
  async function offer(script: string) {
    const { stderr } = await witness('install', '--only-shell', '--dry-run');
    for (const [, url] of stderr.matchAll(/Download url: +(\S+)/g)) {
      expect(url).toContain(mirror.url);
      const [, archive = ''] = /([^/]+)\.zip$/.exec(url!)!;
      const zip = new yazl.ZipFile();
      const program = archive.startsWith('ffmpeg') ? 'ffmpeg-linux' : `${archive}/chrome-headless-shell`;
      zip.addBuffer(Buffer.from(`#!/bin/sh\n${script}`), program);
      zip.end();
      const body = await buffer(zip.outputStream);
      routes[new URL(url!).pathname] = (_request, response) => void response.end(body);
    }
  }
  return { home, witness, offer };
}

describe.skipIf(process.platform !== 'linux' || process.arch !== 'x64')('witness install', () => {
  it('is named when there is no browser, installs one that is then found, and removes no other', async () => {
    const { home, witness, offer } = await bareMachine();
    expect((await witness('probe', 'http://127.0.0.1:1')).output).toContain('witness install chromium');
    await offer(`PATH='${process.env.PATH}' exec '${findBrowser('chromium').executablePath}' "$@"`);
    expect(await witness('install', '--only-shell')).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^chromium [\d.]+ is installed, and starts/),
    });
    expect(existsSync(join(home, 'chromium-1/chrome'))).toBe(true);
  });

  it("names the flag that installs the system's libraries", async () => {
    const { witness, offer } = await bareMachine();
    await offer(
      'echo "error while loading shared libraries: libnss3.so: cannot open shared object file" >&2; exit 127',
    );
    expect(await witness('install', 'chromium', '--only-shell')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('lacks libnss3.so. Run: witness install --with-deps chromium'),
    });
  });
});
