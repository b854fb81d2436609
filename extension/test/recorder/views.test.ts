// The views that the recorder writes.
import { expect, test } from 'vitest';
import { exportSpec } from '../../src/recording/export.ts';
import { importSpec } from '../../src/recording/import.ts';
import { expectPass, recordingBrowser } from './recording-browser.ts';

const record = recordingBrowser();

const PAGE = `<style>h1{color:#06c}.toast{background:#cfc}</style><h1>Account</h1>
  <button onclick="box.showModal()">Change</button>
  <dialog id="box"><h2>New password</h2><input type="password" id="word" aria-label="Password"><button id="save">Save</button></dialog>
  <script>save.onclick = () => { box.close(); const toast = document.createElement('div');
    toast.innerHTML = '<p class="toast">Now ' + word.value + '</p><button>Undo</button>';
    document.body.append(toast); setTimeout(() => (toast.remove(), document.title = 'Done'), 900) }</script>`;

test('each new state gets one view, which keeps a toast and no secret', async () => {
  const recorded = await record({
    page: PAGE,
    async journey(page, { written }) {
      await page.getByText('Change').click();
      await written('"name": "New password"');
      await page.keyboard.type('plum tree');
      await page.getByText('Save').click();
      await written("'Undo'");
      await written(/optional/);
    },
  });
  const { views } = JSON.parse(recorded.spec);
  expect(Object.keys(views)).toEqual(['Account', 'New password', 'Undo']);
  expect(views.Undo.join()).toContain('.toast { background: #ccffcc }');
  expect(recorded.spec).not.toContain('plum');
  expect(JSON.parse(exportSpec(importSpec(recorded.spec, 'spec.json', 'id', 0))).views).toEqual(views);

  const secrets = { WITNESS_PASSWORD: 'plum tree' };
  await expectPass(recorded, { secrets, edit: ['#06c', '#606'] });
  const { failed } = await recorded.replay({ secrets, edit: ['h1{', '.gone{'], failingGesture: 0 });
  expect(failed).toMatchObject([{ action: 'expect_view', detail: expect.stringContaining('The rule h1') }]);
});
