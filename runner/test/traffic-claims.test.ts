import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { record } from '../src/record/recorder.ts';
import { runWitness } from './support/command.ts';
import { tempFolder } from './support/folder.ts';
import { html, startSite } from './support/site.ts';

test('record and enrich write the same checks for a form whose answer is a file', async () => {
  const site = await startSite({
    '/index.html': html('<form method="post" action="/export"><input name="city"><button>Export</button></form>'),
    '/export': (_, response) =>
      response
        .writeHead(200, { 'content-disposition': 'attachment; filename="people.csv"' })
        .end('name,city\nAna,Porto'),
  });
  onTestFinished(site.close);
  const expected = [
    { action: 'expect_download', name: 'people.csv', columns: ['name', 'city'], rows: 1, values: ['Porto'] },
    { action: 'expect_request', method: 'POST', path: '/export', once: true, fields: { city: 'Porto' } },
  ];
  const claimsIn = (spec: string) => JSON.parse(spec).steps.filter(({ action }) => /request|download/.test(action));

  const { page, stop } = await record(site.url, { headless: true });
  await page.locator('input').click();
  await page.keyboard.type('Porto');
  await Promise.all([page.waitForEvent('download').then((file) => file.path()), page.locator('button').click()]);
  expect(claimsIn((await stop()).spec)).toMatchObject(expected);

  const steps = [
    { action: 'goto' },
    { action: 'fill', selector: 'input', text: 'Porto' },
    { action: 'click', selector: 'button' },
  ];
  const cwd = tempFolder({ 'spec.json': { base: site.url, steps } });
  const { code, stderr } = await runWitness(['enrich', 'spec.json', '--allow-writes'], { cwd });
  expect(code, stderr).toBe(0);
  expect(claimsIn(readFileSync(join(cwd, 'spec.json'), 'utf8'))).toMatchObject(expected);
});
