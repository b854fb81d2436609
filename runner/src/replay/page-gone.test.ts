import { expect, it } from 'vitest';
import { launchBrowser } from '../browser/launch.ts';
import { ignoreIfPageGone } from './page-gone.ts';

it('ignores a document that goes away during a call, and no error of the code that was called', async () => {
  const browser = await launchBrowser('chromium');
  try {
    const page = await browser.newPage();
    await page.setContent('<iframe srcdoc="x"></iframe>');
    const pending = (frame = page.mainFrame()) => frame.evaluate(() => new Promise(() => {})).catch(ignoreIfPageGone);
    const ends = [pending(page.frames()[1]), pending()];
    await page.evaluate(() => document.querySelector('iframe')!.remove());
    await page.reload();
    await expect(page.evaluate('undefinedName').catch(ignoreIfPageGone)).rejects.toThrow('undefinedName');
    ends.push(pending());
    await page.close();
    expect(await Promise.all(ends)).toEqual([undefined, undefined, undefined]);
  } finally {
    await browser.close();
  }
});
