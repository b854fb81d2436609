// Makes demo/recorded.json with the real extension. Only the address is changed afterwards, to the demo's folder.
import { writeFileSync } from 'node:fs';
import { serveFolder } from '../src/browser/static-server.ts';
import { record } from '../src/record/recorder.ts';

const CLICKS = ['Add one', 'Add one', 'Toggle theme', 'Reset'];
/** A person's pace, at which two clicks on one button are not a double-click. */
const PAUSE_MS = 700;

const site = await serveFolder('demo/fixed');
const recorder = await record(`${site.url}/index.html`, { headless: true });
for (const name of CLICKS) {
  await recorder.page.getByRole('button', { name }).click();
  await recorder.page.waitForTimeout(PAUSE_MS);
}
const { spec } = await recorder.stop();
await site.close();
writeFileSync('demo/recorded.json', spec.replace(`"base": "${site.url}"`, '"serve": "demo/fixed"'));
