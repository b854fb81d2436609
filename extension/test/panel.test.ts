import { join } from 'node:path';
import type { Locator } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { accessibilityFaults } from '../../report-ui/test/accessibility.ts';
import { runWitness } from '../../runner/test/support/command.ts';
import { freePort, html, type startSite } from '../../runner/test/support/site.ts';
import {
  app,
  browser,
  button,
  folder,
  hasOverlay,
  panel,
  pick,
  saveDownload,
  site,
  sitDown,
  soon,
  whenRecording,
} from './panel-sitting.ts';

const DARK_RULE = '.dark { background-color: rgb(20, 20, 30); color: white }';

const shop = (rule = DARK_RULE) =>
  html(`
    <style>${rule} #add { background-color: rgb(0, 0, 200); color: white; transition: 0.1s } #add:hover { background-color: red }</style>
    <script>window.heard = []; for (const type of ['pointerdown', 'mouseup', 'click', 'keydown']) addEventListener(type, () => heard.push(type), true)</script>
    <h1>Shop</h1>
    <button id="theme" onclick="document.body.classList.toggle('dark')">Theme</button>
    <button onclick="this.classList.toggle('starred')">Star</button>
    <label>Item <input id="item"></label>
    <button id="add" onclick="list.append(Object.assign(document.createElement('li'), { textContent: item.value }))">Add</button>
    <ul id="list"></ul>
    <label>Coupon <input id="coupon"></label>
    <button onclick="said.textContent = 'Took ' + coupon.value + ' off'">Redeem</button>
    <p id="said"></p>
    <iframe title="Help" src="/help.html"></iframe>`);

const routes: Parameters<typeof startSite>[0] = {
  '/index.html': shop(),
  '/help.html': html('<h2>Ask us anything</h2>'),
};

sitDown(routes);

const card = (words: string) => panel.locator('.entry', { has: panel.locator('strong', { hasText: words }) });
const openEditor = (words: string) => card(words).getByRole('button').first().click();
const gestures = async () =>
  (await panel.locator('.entry > .line strong').allTextContents()).map((words) => words.trim());
const badge = () => panel.evaluate('chrome.action.getBadgeText({})');
const inApp = (name: string) => button(name, app).click();

async function addCheck() {
  const count = await panel.locator('.check').count();
  await button('Add check', panel.getByRole('form')).click();
  await soon(() => panel.locator('.check').count()).toBe(count + 1);
}

// One person's sitting: each test goes on from the one before.
describe('from Record to a spec that passes', () => {
  it('explains a page that cannot be recorded, and a refused permission', async () => {
    await panel.getByText('own pages').waitFor();
    await panel.getByLabel('Your app’s address').fill('my app');
    await button('Open and record').click();
    await panel.getByRole('alert').getByText('Enter a web address').waitFor();

    // The browser's own prompt can't be answered from a test, so this stands in for pressing Deny once.
    await panel.evaluate(`{
      const { request } = chrome.permissions;
      chrome.permissions.request = async (wanted) => ((chrome.permissions.request = request), (window.wanted = wanted), false);
    }`);
    await panel.getByLabel('Your app’s address').fill('localhost:1');
    await button('Open and record').click();
    await panel.getByText('Witness was not allowed on localhost').waitFor();
    expect(await panel.evaluate('wanted')).toEqual({ origins: ['http://localhost/*', 'https://localhost/*'] });
    expect(await accessibilityFaults(panel)).toEqual([]);
  });

  it('shows gestures live, with their checks and colours, and says so on the toolbar', async () => {
    await app.goto(site.url);
    await browser.clickToolbar();
    await button('Record this tab').click();
    await whenRecording();
    await soon(badge).toBe('REC');
    await inApp('Theme');
    const colours = card('Click the Theme button').locator('.change', { hasText: 'background-color' }).getByRole('img');
    await soon(() => colours.count()).toBe(2);
    expect(await colours.last().getAttribute('aria-label')).toBe('rgb(20, 20, 30)');
  });

  it('outlines the element of the step that is pointed at', async () => {
    const picture = async () => (await button('Theme', app).screenshot()).toString('base64');
    const plain = await picture();
    await card('Theme').getByRole('button').first().hover();
    await soon(picture).not.toBe(plain);
    await panel.getByLabel('Name of the spec').hover();
    await soon(hasOverlay).toBe(false);
  });

  it('warns of a gesture that did nothing, offers a check, and undoes both', async () => {
    await inApp('Star');
    await card('Star').getByText('starred').waitFor();
    expect(await accessibilityFaults(panel)).toEqual([]);
    await button('Expect a change').click();
    await card('Star').locator('.check', { hasText: 'looks different' }).waitFor();
    expect(await card('Star').locator('.note').count()).toBe(0);
    await button('Undo').click();
    await card('Star').getByText('starred').waitFor();
    await button('Undo').click();
    await card('Star').waitFor({ state: 'detached' });
  });

  it('records nothing while paused', async () => {
    await button('Pause').click();
    await soon(badge).toBe('II');
    await inApp('Star');
    await button('Resume').click();
    await soon(badge).toBe('REC');
    await app.getByLabel('Item').fill('Milk');
    await inApp('Add');
    await card('Click the Add button').getByText('Milk').first().waitFor();
    expect(await gestures()).toEqual([
      'Open /',
      'Click the Theme button',
      expect.stringContaining('"Milk"'),
      'Click the Add button',
    ]);
  });

  it('adds checks by picking, unseen by the app and the recorder', async () => {
    const before = await gestures();
    await app.evaluate('heard.length = 0');

    await pick(button('Add', app));
    await panel.getByRole('radio', { name: 'Style' }).check();
    expect(await panel.getByLabel('Expected value').inputValue()).toBe('rgb(0, 0, 200)');
    for (const [prop, value, problem] of [
      ['colr', 'red', 'no CSS property “colr”'],
      ['color', 'rde', '“rde” is no value of color'],
      ['font-size', '16', 'as in 16px'],
    ]) {
      await panel.getByLabel('Property').fill(prop);
      await panel.getByLabel('Expected value').fill(value);
      await panel.keyboard.press('Enter');
      await panel.getByRole('alert').getByText(problem).waitFor();
    }
    await panel.getByLabel('Property').fill('color');
    expect(await panel.getByLabel('Expected value').inputValue()).toBe('rgb(255, 255, 255)');
    expect(await accessibilityFaults(panel)).toEqual([]);
    await addCheck();

    await pick(app.getByLabel('Item'));
    expect(await panel.getByLabel('Expected value').inputValue()).toBe('Milk');
    await addCheck();

    await pick(app.frameLocator('iframe').getByRole('heading'));
    expect(await panel.getByLabel('Expected text').inputValue()).toBe('Ask us anything');
    await addCheck();

    await pick(button('Theme', app));
    await panel.getByRole('radio', { name: 'Screenshot' }).check();
    await addCheck();
    await pick(button('Star', app));
    await panel.getByRole('radio', { name: 'Screenshot' }).check();
    await panel.getByLabel('Name', { exact: true }).fill('Picture-1');
    await panel.keyboard.press('Enter');
    await panel.getByRole('alert').getByText('Another screenshot check').waitFor();
    await button('Cancel').click();

    await button('Add check').press('Enter');
    await panel.getByText('Click an element in the page').waitFor();
    for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await panel.keyboard.press(key);
    await panel.getByRole('radio', { name: 'Visibility' }).check();
    await addCheck();
    await panel.getByText('Shop heading is visible').waitFor();
    await soon(() => panel.locator(':focus').innerText()).toBe('Add check');

    await button('Add check').click();
    await panel.getByText('Click an element in the page').waitFor();
    await app.keyboard.press('Escape');
    await soon(hasOverlay).toBe(false);

    expect(await app.evaluate('heard')).toEqual([]);
    expect(await gestures()).toEqual(before);
  });

  it('marks a field as secret, and keeps its value out of all that is stored', async () => {
    await app.getByLabel('Coupon').fill('tulip');
    await inApp('Redeem');
    await card('Redeem').getByText('tulip').first().waitFor();
    await openEditor('Coupon');
    await panel.getByLabel('Secret').check();
    await panel.getByLabel('Variable').fill('COUPON');
    // Leaving the form saves it, so a form that can't be saved is not left.
    await openEditor('Redeem');
    await panel.getByRole('alert').getByText('WITNESS_').waitFor();
    expect(await accessibilityFaults(panel)).toEqual([]);
    await panel.getByLabel('Variable').fill('WITNESS_COUPON');
    await openEditor('Redeem');
    await card('Coupon').getByText('Set WITNESS_COUPON').waitFor();
    await openEditor('Coupon');
    await panel.getByLabel('Secret').uncheck();
    await button('Save').click();
    await panel.getByRole('alert').getByText('Enter the text').waitFor();
    await button('Cancel').click();

    await app.getByLabel('Coupon').fill('tulip again');
    await panel.getByText('Set WITNESS_COUPON_2').waitFor();
    await inApp('Star');
    await card('Star').waitFor();
    await button('Stop').click();
    await soon(badge).toBe('');
    expect(JSON.stringify(await panel.evaluate('chrome.storage.local.get(null)'))).not.toContain('tulip');
  });

  it('deletes and reorders steps, edits a value, changes a selector, and switches checks off', async () => {
    await openEditor('Star');
    await button('Delete step').click();
    await card('Star').waitFor({ state: 'detached' });

    await openEditor('Theme');
    await button('Move down').click();
    await soon(async () => (await gestures()).indexOf('Click the Theme button')).toBe(2);
    await panel.getByRole('radio', { name: '#theme' }).check();
    await button('Save').click();
    await card('Click #theme').waitFor();

    await openEditor('"Milk"');
    await panel.getByLabel('Text', { exact: true }).fill('Bread');
    await panel
      .getByRole('checkbox', { name: /^\d+\. .*Bread/, checked: true })
      .first()
      .waitFor();
    await button('Export').click();
    await button('Back').click();
    await card('Click the Add button').getByText('Bread').first().waitFor();

    await button(/Shop heading is visible/).click();
    await button('Delete check').click();
    await button('Undo', panel.locator('.toast')).click();
    await panel.getByRole('checkbox', { name: 'Shop heading is visible' }).click();
    await panel.locator('.check.off', { hasText: 'Shop heading' }).waitFor();
    await panel.getByLabel('No network errors').click();
    await panel.getByLabel('Name of the spec').fill('Buy <b>bread</b>');
    await panel.keyboard.press('Enter');
  });

  it('exports a spec that passes by the command shown, and fails without the CSS rule', async () => {
    await button('Export').click();
    await panel.getByText('buy-b-bread-b.spec.json', { exact: true }).waitFor();
    expect(await accessibilityFaults(panel)).toEqual([]);
    const text = await saveDownload(button('Download'));
    const { title, steps } = JSON.parse(text);
    expect(title).toBe('Buy <b>bread</b>');
    expect(text).not.toMatch(/Milk|tulip|witness-overlay|expect_network_errors|expect_visible.*Shop/);
    // The Star button is in the page's outline, though its step was deleted.
    expect(JSON.stringify(steps)).not.toContain('Star');
    expect(steps).toContainEqual(expect.objectContaining({ action: 'expect_value', value: 'Bread' }));
    expect(steps).toContainEqual(expect.objectContaining({ text: 'Ask us anything', frame: [expect.any(String)] }));
    expect(steps).toContainEqual(expect.objectContaining({ action: 'expect_screenshot' }));

    await browser.context.grantPermissions(['clipboard-read', 'clipboard-write']);
    await button('Copy the spec').click();
    await panel.getByText('Copied the spec').waitFor();
    expect(await panel.evaluate(() => navigator.clipboard.readText())).toBe(text);

    const args = (await panel.locator('.snippet pre').last().innerText())
      .replace('npx --no -- witness ', '')
      .split(' ');
    const options = { cwd: folder, env: { WITNESS_COUPON: 'daisy', WITNESS_COUPON_2: 'aster' } };
    const good = await runWitness([...args, '--update-baselines'], options);
    expect(good.code, good.output).toBe(0);
    routes['/index.html'] = shop('');
    const broken = await runWitness([...args, '--json', '--timeout', '1000'], options);
    routes['/index.html'] = shop();
    expect(broken.json.specs[0]?.failed[0]?.detail).toContain('background-color');
  });

  it('keeps the recording in a list, to reopen, continue, delete and import', async () => {
    await panel.reload();
    await button(/^Buy <b>bread/).click();
    const before = await gestures();
    await button('Undo').click();
    await panel.getByText('Undid renaming the spec.').waitFor();
    await button('Redo').click();
    await soon(() => panel.getByLabel('Name of the spec').inputValue()).toBe('Buy <b>bread</b>');
    await button('Continue').click();
    await soon(gestures).toEqual([...before, 'Open /']);
    await inApp('Theme');
    await soon(gestures).toEqual([...before, 'Open /', 'Click the Theme button']);
    await button('Stop').click();

    await button('All recordings').click();
    const chooser = panel.locator('[type=file]');
    await chooser.setInputFiles({
      name: 'bad.json',
      mimeType: 'application/json',
      buffer: Buffer.from('{\n"steps": [}'),
    });
    await panel.getByText('bad.json:2').waitFor();
    await chooser.setInputFiles(join(folder, 'buy-b-bread-b.spec.json'));
    await soon(gestures).toEqual(before);
    await button('All recordings').click();

    const stored = async () => Object.keys(await panel.evaluate('chrome.storage.local.get(null)')).length;
    await button(/^Delete Buy/)
      .first()
      .dblclick({ delay: 80 });
    await button('Undo').waitFor();
    expect(await stored()).toBe(1);
    await button(/^Delete Buy/).click();
    await soon(stored).toBe(0);
    expect(await accessibilityFaults(panel)).toEqual([]);
    for (const count of [1, 2]) {
      await button('Undo').first().click();
      await soon(() => button(/^Delete Buy/).count()).toBe(count);
    }
  });
});

it('opens a typed address in a new tab, and says when no app answers there', async () => {
  await app.goto('about:blank');
  async function openAndRecord(address: string, outcome: Locator) {
    await panel.getByLabel('Your app’s address').fill(address);
    const [tab] = await Promise.all([browser.context.waitForEvent('page'), button('Open and record').click()]);
    await outcome.waitFor();
    await tab.close();
  }
  await openAndRecord(`127.0.0.1:${await freePort()}`, panel.getByText('Check that the app is running'));
  await openAndRecord(`${site.url}/help.html`, card('Open /help.html'));
  await button('All recordings').click();
});

it('stores more than the 10 MB that an extension has by default', async () => {
  const spec = { base: site.url, comment: 'x'.repeat(6_000_000), steps: [{ action: 'goto' }] };
  await panel
    .locator('[type=file]')
    .setInputFiles({ name: 'large.json', mimeType: 'application/json', buffer: Buffer.from(JSON.stringify(spec)) });
  await panel.getByPlaceholder('large.json').waitFor();
  expect(await panel.evaluate('chrome.storage.local.getBytesInUse(null)')).toBeGreaterThan(11_000_000);
});
