// A person who reloads a test inbox until a mail appears.
import { expect, onTestFinished, test } from 'vitest';
import { html, startSite } from '../../../runner/test/support/site.ts';
import { expectPass, recordingBrowser } from './recording-browser.ts';

const record = recordingBrowser();

test('reloading until a mail appears is one check, which holds whether the mail is late or early', async () => {
  let [loads, mailAtLoad] = [0, 4];
  const inbox = await startSite({
    '/inbox': (_request, response) => {
      const mail = '<ul><li><b>kim@example.com</b><div>Confirm your address</div></li></ul>';
      const body = ++loads >= mailAtLoad ? mail : '<p>No mail yet</p>';
      response.writeHead(200, { 'content-type': 'text/html' }).end(html(`<h1>Inbox</h1>${body}`));
    },
  });
  onTestFinished(inbox.close);
  const recorded = await record({
    page: `<input aria-label="Email"><a href="${inbox.url}/inbox" target="_blank">Inbox</a>`,
    async journey(page, { context, written }) {
      await page.getByLabel('Email').pressSequentially('kim@example.com');
      const [tab] = await Promise.all([context.waitForEvent('page'), page.getByText('Inbox').click()]);
      await written('the page opens');
      for (let reloads = 0; reloads < 3; reloads++) await tab.reload();
      await written('"reload": true');
    },
  });
  expect(recorded.wordings.slice(1), recorded.spec).toEqual(['Click the Inbox link', 'Reload the page']);
  const first = recorded.steps[recorded.steps.findIndex(({ action }) => action === 'reload') + 1];
  expect(first, recorded.spec).toMatchObject({ text: 'kim@example.com', reload: true, tab: 1 });
  for (mailAtLoad of [5, 1]) {
    loads = 0;
    await expectPass(recorded);
  }
});
