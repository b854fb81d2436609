// What the audits find while recording is shown and listed as known, and hides nothing new.
import { expect, test } from 'vitest';
import { expectPass, recordingBrowser } from './recording-browser.ts';

const record = recordingBrowser();

test('a finding that was there is known, also with a new class or other data, and a new one fails', async () => {
  const recorded = await record({
    page: `<style>.note, .hint { color: #fafafa }</style><h1>Members</h1><button id="invite">Invite</button><p id="out">None</p>
      <ul><li class="note">Ada</li><li class="note">Ben</li></ul><p style="margin-top: 1600px">Terms</p>
      <dialog id="box"><button id="send">Send</button></dialog><script>
      invite.onclick = () => { box.showModal(); document.body.style.overflow = 'hidden' };
      send.onclick = () => { box.close(); out.textContent = 'Sent'; document.body.style.overflow = '' }</script>`,
    async journey(page, { written }) {
      await page.click('#invite');
      await written('expect_view');
      await page.click('#send');
    },
  });
  expect(JSON.parse(recorded.spec).known).toEqual([
    { kind: 'finding', audit: 'unreadable', element: 'li.note', text: 'Ada' },
  ]);
  expect(recorded.warnings).toMatch(/can't be read against its background: "Ada"/);
  await expectPass(recorded, { edit: ['>Ada<', '>Cyd<'] });
  await expectPass(recorded, { edit: ['"note">Ada</li><li class="note"', '"hint">Ada</li><li class="hint"'] });

  const failure = async (edit: [string, string]) =>
    (await recorded.replay({ edit, failingGesture: 2 })).failed[0]?.detail;
  expect(await failure(["overflow = '' }", "overflow += '' }"])).toMatch(/can't be scrolled/);
  expect(await failure(["'Sent';", "'Sent'; out.className = 'note';"])).toMatch(/Sent.* can't be read/);
});
