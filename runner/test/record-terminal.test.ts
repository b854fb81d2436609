// `record` on a terminal, where it goes on to stabilize.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startWitness } from './support/command.ts';
import { tempFolder } from './support/folder.ts';
import { freePort, html, startSite } from './support/site.ts';

const PASSWORD = 'plum-Otter-7741';

test.runIf(process.platform === 'linux')(
  'it writes the spec, asks before it repeats a write, and replays with the password that was typed',
  async () => {
    const sent: string[] = [];
    const site = await startSite({
      '/index.html': html(`<input type="password" id="key" aria-label="Password"><p id="out"></p>
        <button onclick="fetch('/orders/create', { method: 'POST', body: key.value }).then(() => out.textContent = 'Ordered')">Order</button>`),
      '/orders/create': async (request, response) => response.end(String(sent.push(await text(request)) > 0)),
    });
    onTestFinished(site.close);
    const [cwd, port] = [tempFolder({}), await freePort()];
    const saved = () => readFileSync(join(cwd, 'app.json'), 'utf8');
    const args = ['record', site.url, '--headless', '--cdp-port', `${port}`, '--out', 'app.json'];
    const command = startWitness(args, { cwd, terminal: true });
    onTestFinished(() => void command.child.kill());
    await command.waitFor(/recording http/);
    const page = (await chromium.connectOverCDP(`http://127.0.0.1:${port}`)).contexts()[0]!.pages()[0]!;
    await page.getByLabel('Password').pressSequentially(PASSWORD);
    await page.getByText('Order').click();
    await vi.waitFor(() => expect(saved()).toContain('Ordered'), 30_000);
    await page.close();

    await command.waitFor(/Wrote app\.json[^]*POST \S+\/orders\/create[^]*\[y\/N\]/);
    expect(sent).toEqual([PASSWORD]);
    command.child.stdin!.write('y\n');
    const { code, output } = await command.done;
    expect(output).not.toMatch(/Stabilize it with|plum/);
    expect([code, sent.length > 1, [...new Set(sent)]]).toEqual([0, true, [PASSWORD]]);
    expect(readdirSync(cwd)).toEqual(['app.json']);
    expect(saved()).not.toContain('plum');
  },
);
