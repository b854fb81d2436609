// A carousel: every slide is always in the page, and only a transform says which one is seen.
import { pointIn } from '../person.ts';
import { styleOf } from '../page-queries.ts';
import type { RealApp } from '../real-app.ts';
import { edit, override } from '../subject.ts';

export const SWIPER: RealApp = {
  name: 'swiper',
  packages: { swiper: '14.5.0' },
  async journey({ page, click, drag, press, see }) {
    const frame = page.locator('.swiper');
    const seeSlide = (name: string): Promise<void> =>
      see(
        `${name} shows`,
        async () => (await page.getByText(name).boundingBox())?.x === (await frame.boundingBox())?.x,
      );
    await click(page.getByRole('button', { name: 'Next slide' }));
    await seeSlide('Meadow');
    await see(
      'its dot is blue',
      async () => (await styleOf(page.getByLabel('Go to slide 2'), 'background-color')) === 'rgb(0, 122, 255)',
    );
    await drag(await pointIn(frame, 0.85, 0.2), await pointIn(frame, 0.15, 0.2));
    await seeSlide('Glacier');
    await press('ArrowRight');
    await seeSlide('Dunes');
    await see('Next is faded', async () => (await styleOf(page.locator('.swiper-button-next'), 'opacity')) === '0.35');
    await click(page.getByLabel('Go to slide 1'));
    await seeSlide('Harbour');
  },
  faults: [
    override('the slides stay (CSS)', '.swiper-wrapper{transform:none}'),
    override('no dot is blue (CSS)', '.swiper-pagination-bullet{background:#000}'),
    override('a button at the end is not faded (CSS)', '.swiper-button-disabled{opacity:1}'),
    edit('keys do nothing', 'keyboard: true', 'keyboard: false'),
  ],
  harmless: [edit('the gallery is wider', 'width: 700px', 'width: 760px')],
};
