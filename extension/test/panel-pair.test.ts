import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { accessibilityFaults } from '../../report-ui/test/accessibility.ts';
import { type Running, startWitness } from '../../runner/test/support/command.ts';
import { tempFolder } from '../../runner/test/support/folder.ts';
import { freePort, html } from '../../runner/test/support/site.ts';
import { app, browser, button, panel, site, sitDown, soon, whenRecording } from './panel-sitting.ts';

const PASSWORD = 'tulip-4821';
const shop = (answer = 'Thank you', counter = 'count') =>
  html(`
  <h1>Shop</h1>
  <label>Password <input type="password" id="key"></label> <button id="order">Order</button>
  <p id="said" role="status"></p> <p id="${counter}">0 orders</p>
  <button id="help" hidden onclick="tip.textContent = 'Call us'">Help</button> <p id="tip"></p>
  <script>
    order.onclick = async () => {
      await fetch('/orders', { method: 'POST' });
      said.textContent = key.value === '${PASSWORD}' ? '${answer}' : 'Refused';
      ${counter}.textContent = '1 orders';
      help.hidden = false;
    };
  </script>`);
let orders = 0;
const routes = { '/index.html': shop(), '/orders': (_request, response) => response.end(String(++orders)) };
sitDown(routes);

const project = tempFolder({ 'witness.config.json': { specs: 'e2e' } });
const cdpPort = await freePort();
let runner: Running;
afterAll(async () => {
  runner.child.kill('SIGINT');
  expect((await runner.done).code).toBe(0);
});

const status = (words: string | RegExp) =>
  panel.locator('.replay-status').getByText(words).waitFor({ timeout: 90_000 });
const saved = () => readFileSync(join(project, 'e2e/shop.spec.json'), 'utf8');

// One person's sitting: each test goes on from the one before.
it('pairs by the code, which a web page cannot', async () => {
  runner = startWitness(['extension', '--pair', '--headless', '--cdp-port', `${cdpPort}`], {
    cwd: project,
    env: { XDG_CACHE_HOME: tempFolder() },
  });
  const [code] = await runner.waitFor(/\d+-\d{6}/);
  const [port, secret] = code.split('-');
  await app.goto(site.url);
  const fromPage = await app.evaluate(
    async ([url, body]) => {
      // The first needs no permission from the server to be sent.
      await fetch(url, { method: 'POST', body, mode: 'no-cors' });
      return fetch(url, { method: 'POST', body }).then((response) => response.text(), String);
    },
    [`http://127.0.0.1:${port}/pair`, JSON.stringify({ secret })],
  );
  expect(fromPage).toContain('Failed to fetch');

  await panel.getByText('witness extension --pair').waitFor();
  await button('Pair').click();
  await panel.getByLabel('Code').fill(`${port}-${secret === '000000' ? '000001' : '000000'}`);
  await panel.keyboard.press('Enter');
  await panel.getByRole('alert').getByText('not the code').waitFor();
  expect(await accessibilityFaults(panel)).toEqual([]);
  await panel.getByLabel('Code').fill(code);
  await panel.keyboard.press('Enter');
  await panel.getByText('None yet').waitFor();
});

it('asks before it repeats a write, and stabilizes with the secret that was typed', async () => {
  await browser.clickToolbar();
  await button('Record this tab').click();
  await whenRecording();
  await app.getByLabel('Password').fill(PASSWORD);
  await button('Order', app).click();
  await panel.getByText('Thank you').first().waitFor();
  await button('Stop').click();
  await panel.getByLabel('Name of the spec').fill('Shop');

  await button('Stabilize').click();
  await panel.getByRole('alertdialog').getByText(`POST ${site.url}/orders`).waitFor({ timeout: 90_000 });
  expect(orders).toBe(1);
  expect(await accessibilityFaults(panel)).toEqual([]);
  await button('Send them').click();
  await status('Stable in every replay');
  expect(orders).toBeGreaterThan(3);
  expect(await panel.locator('main').getByRole('img', { name: 'passed' }).count()).toBe(
    await panel.locator('.step-number').count(),
  );
});

it('shows a failure in place, with the number that the report has, and mends it', async () => {
  routes['/index.html'] = shop('Thank you kindly', 'total');
  await button('Replay').click();
  await status('FAIL');
  const number = await panel.locator('.line:has(.mark.tone-fail) .step-number').first().innerText();
  const failure = panel.getByRole('region', { name: `Why step ${number} failed` });
  await soon(() => failure.locator('img').evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  expect(await accessibilityFaults(panel)).toEqual([]);
  const [report] = await Promise.all([
    browser.context.waitForEvent('page'),
    button('Open the report', failure).click(),
  ]);
  await report
    .locator('#first-failure')
    .getByRole('link', { name: `Step ${number}`, exact: true })
    .waitFor();
  await report.close();

  await button('Take the new value', panel.locator('.failure', { hasText: 'kindly' })).click();
  await panel.locator('.check > .line', { hasText: 'Thank you kindly' }).waitFor();
  await button('Drop the check', panel.locator('.check', { hasText: '1 orders' })).click();
  await panel.locator('.check.off', { hasText: '1 orders' }).waitFor();
  await button('Undo', panel.locator('footer')).click();

  await app.reload();
  await button('Pick the element again').click();
  await panel.getByText('Click an element in the page').waitFor();
  await app.getByText('0 orders').hover();
  await app.mouse.down();
  await app.mouse.up();
  await panel.locator('.failure').waitFor({ state: 'detached' });
  await status('Changed since');
});

it('saves into the project and nowhere else', async () => {
  await button('Save to project').click();
  await button('Saved').waitFor();
  expect(saved()).toContain('Thank you kindly');
  expect(saved()).not.toContain(PASSWORD);
  expect(readdirSync(project, { recursive: true }).toSorted()).toEqual([
    'e2e',
    join('e2e', 'shop.spec.json'),
    'witness.config.json',
  ]);
});

it('replays up to a step and records on from there, and lists the spec with its verdict', async () => {
  await button(/^Click the Order button/).click();
  await button('Continue from here').click();
  await status('Recording in the window');
  const [window] = (await chromium.connectOverCDP(`http://127.0.0.1:${cdpPort}`)).contexts();
  // Only the replay's order has shown this button.
  await button(
    'Help',
    window.pages().find((page) => page.url().startsWith(site.url)),
  ).click();
  await panel.getByText('Call us').first().waitFor();
  await button('Stop').click();
  await button('Replay').click();
  await status('PASS');
  await button('Save to project').click();
  await button('Saved').waitFor();
  const gestures = JSON.parse(saved()).steps.filter(({ action }) => !/^expect|audit/.test(action));
  expect(gestures.map(({ action }) => action)).toEqual(['goto', expect.any(String), 'click', 'click']);

  await button('All recordings').click();
  expect(await accessibilityFaults(panel)).toEqual([]);
  await button(/^Shop e2e.shop.spec.json · PASS/).click();
  await button(/^Click the Help button/).waitFor();
});

it('is paired already under witness record, which goes on after Stop', async () => {
  const [cwd, port] = [tempFolder(), await freePort()];
  const command = startWitness(['record', site.url, '--headless', '--cdp-port', `${port}`], { cwd });
  onTestFinished(() => void command.child.kill('SIGINT'));
  await command.waitFor(/^recording /m);
  const [context] = (await chromium.connectOverCDP(`http://127.0.0.1:${port}`)).contexts();
  const isOurs = (worker) => worker.url().endsWith('/background.js');
  const worker = context.serviceWorkers().find(isOurs) ?? (await context.waitForEvent('serviceworker', isOurs));
  const own = await context.newPage();
  await own.goto(worker.url().replace('background.js', 'sidepanel.html'));
  await button('Stop', own).click();
  await button('Saved', own).click();
  await own.getByText('saves this to witness.spec.json as you go').waitFor();
  command.child.kill('SIGINT');
  expect([(await command.done).code, readdirSync(cwd)]).toEqual([0, ['witness.spec.json']]);
});
