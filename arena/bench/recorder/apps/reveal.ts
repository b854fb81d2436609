// Keyboard shortcuts, CSS transforms and transitions, opacity-only effects, hash routing.
import { styleOf, textOf } from '../page-queries.ts';
import type { RealApp } from '../real-app.ts';
import { edit } from '../subject.ts';

export const REVEAL: RealApp = {
  name: 'reveal',
  packages: { 'reveal.js': '5.2.1' },
  async journey({ page, click, press, see }) {
    const number = page.locator('.slide-number');
    await click(page.locator('.navigate-right'));
    await press('Space');
    await see(
      'one fragment shows',
      async () =>
        (await styleOf(page.locator('.fragment').first(), 'opacity')) === '1' &&
        (await styleOf(page.locator('.fragment').last(), 'opacity')) === '0',
    );
    await press('Space');
    await press('ArrowRight');
    await press('ArrowDown');
    await see('the North slide', async () => page.url().endsWith('#/2/1') && (await textOf(number)) === '3 . 2');
    await press('b');
    await see('the screen is black', async () => (await styleOf(page.locator('.pause-overlay'), 'opacity')) === '1');
    await press('b');
    await press('o');
    await page.waitForTimeout(1000);
    await click(page.locator('.slides h2', { hasText: 'Questions' }));
    await see('the Questions slide', async () => page.url().endsWith('#/3') && (await textOf(number)) === '4');
  },
  faults: [
    edit(
      'fragment stays hidden (CSS)',
      '.fragment.visible{opacity:1;',
      '.fragment.visible{',
      '/reveal.js/dist/reveal.css',
    ),
    edit(
      'no blackout (CSS)',
      '.reveal.paused .pause-overlay{',
      '.reveal.gone .pause-overlay{',
      '/reveal.js/dist/reveal.css',
    ),
    edit('overview click stays', 'this.Reveal.slide(e,i)}}}}', '}}}}', '/reveal.js/dist/reveal.js'),
  ],
};
