import { expect, it } from 'vitest';
import { runWitness } from '../../runner/test/support/command.ts';
import { html } from '../../runner/test/support/site.ts';
import {
  app,
  browser,
  button,
  folder,
  panel,
  saveDownload,
  site,
  sitDown,
  soon,
  whenRecording,
} from './panel-sitting.ts';

const NAMES = ['Red', 'Green', 'Blue'];
const row = (name: string) =>
  `<p><button id="${name}" onclick="nextSibling.value = '${name} is on'">${name}</button><output id="on-${name}"></output></p>`;
sitDown({ '/index.html': html(NAMES.map(row).join('')) });

const card = (name: string) => panel.locator('.entry', { has: panel.locator('strong', { hasText: name }) });
const order = async () =>
  (await panel.locator('.entry > .line strong').allTextContents()).flatMap(
    (words) => /Red|Green|Blue/.exec(words) ?? [],
  );

async function press(name: string) {
  await button(name, app).click();
  await card(name).getByText(`${name} is on`).first().waitFor();
}

it('records on after a reorder, with each check under its own gesture', async () => {
  await app.goto(site.url);
  await browser.clickToolbar();
  await button('Record this tab').click();
  await whenRecording();
  await press('Red');
  await press('Green');
  await card('Green').getByRole('button').first().click();
  await button('Move up').click();
  await soon(order).toEqual(['Green', 'Red']);
  await button('Cancel').click();
  await press('Blue');
  await button('Stop').click();

  await button('Export').click();
  const { steps } = JSON.parse(await saveDownload(button('Download')));
  const told = steps.flatMap(({ action, selector, text }) =>
    action === 'click' ? /Red|Green|Blue/.exec(selector) : (/\w+ is on/.exec(text) ?? []),
  );
  expect(told).toEqual(['Green', 'Green is on', 'Red', 'Red is on', 'Blue', 'Blue is on']);
  const { code, output } = await runWitness(['*.spec.json'], { cwd: folder });
  expect(code, output).toBe(0);
});

it("brings an editor's buttons into view, also low in the list", async () => {
  await button('Back').click();
  await panel.setViewportSize({ width: 360, height: 480 });
  const opener = card('Blue').getByRole('button').first();
  // With room for the first field, taking the focus scrolls nothing.
  await opener.evaluate((element) => {
    element.scrollIntoView({ block: 'end' });
    element.closest('main')!.scrollBy(0, 60);
  });
  await opener.press('Enter');
  const isReachable = (element: Element) => {
    const { x, width, bottom } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, bottom - 2));
  };
  for (const name of ['Save', 'Cancel', 'Delete step']) await soon(() => button(name).evaluate(isReachable)).toBe(true);
});
