// `record` on a device and under a sub-path, and with windows that it can't record.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { expect, test } from 'vitest';
import { runWitness, startWitness } from './support/command.ts';
import { tempFolder } from './support/folder.ts';
import { freePort, html, startSite } from './support/site.ts';

const shop = (root: string) =>
  startSite({
    [`${root}/`]: html(`<meta name="viewport" content="width=device-width"><a href="${root}/cart">Cart</a>`),
    [`${root}/cart`]: html(`<meta name="viewport" content="width=device-width"><h1></h1>
      <script>document.querySelector('h1').textContent = /Android/.test(navigator.userAgent) ? 'Small cart' : 'Large cart'</script>`),
  });

test('a preview that is recorded on a phone replays on production, and other windows are reported at once', async () => {
  const [preview, production, cwd, port] = [
    await shop('/preview/pr-7'),
    await shop(''),
    tempFolder({}),
    await freePort(),
  ];
  const flags = ['--headless', '--cdp-port', String(port), '--device', 'Pixel 7', '--out', 'spec.json'];
  const command = startWitness(['record', `${preview.url}/preview/pr-7/`, ...flags], { cwd });
  await command.waitFor(/^recording /m);
  const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port}`);
  const [context] = browser.contexts();
  const page = context!.pages()[0]!;
  await page.click('a');
  await page.getByText('Small cart').waitFor();
  await (await browser.newContext()).newPage();
  await command.waitFor(/warning: A window of another browser context/);
  const devtools = await browser.newBrowserCDPSession();
  await devtools.send('Target.createTarget', { url: production.url, newWindow: true });
  await command.waitFor(/warning: A window was opened apart/);
  command.child.kill('SIGINT');
  await command.done;

  const spec = JSON.parse(readFileSync(join(cwd, 'spec.json'), 'utf8'));
  expect(spec).toMatchObject({ base: `${preview.url}/preview/pr-7`, device: 'Pixel 7' });
  expect(spec.viewport).toBeUndefined();
  expect(spec.steps).toContainEqual(expect.objectContaining({ action: 'expect_url', url: '/cart' }));
  expect(spec.steps).toContainEqual(expect.objectContaining({ text: 'Small cart' }));
  const { code, stdout } = await runWitness(['spec.json', '--url', production.url], { cwd });
  expect(code, stdout).toBe(0);
  await Promise.all([preview.close(), production.close()]);
});
