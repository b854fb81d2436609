// A map with no tiles: panning and zooming by transforms, the wheel as a gesture, SVG shapes, a control that opens on hover.
import { shows, styleOf } from '../page-queries.ts';
import type { RealApp } from '../real-app.ts';
import { edit } from '../subject.ts';

export const LEAFLET: RealApp = {
  name: 'leaflet',
  packages: { leaflet: '1.9.4' },
  async journey({ page, click, hover, drag, wheel, see }) {
    const shapes = page.locator('path.leaflet-interactive');
    await click(page.getByAltText('Gate'));
    await see(
      'the popup is white',
      async () =>
        (await styleOf(page.locator('.leaflet-popup-content-wrapper'), 'background-color')) === 'rgb(255, 255, 255)',
    );
    await click(page.getByRole('button', { name: 'Close popup' }));
    await hover(shapes);
    await see('the lake is named', () => shows(page, 'Boating lake'));
    await click(shapes);
    await see('the lake is red', async () => (await styleOf(shapes, 'stroke')) === 'rgb(208, 32, 32)');
    await hover(page.locator('.leaflet-control-layers'));
    await click(page.getByLabel('Paths'));
    await click(page.getByLabel('Stalls'));
    await drag({ x: 500, y: 480 }, { x: 400, y: 480 });
    await see('the map has moved', () => shows(page, 'Zoom 0, 100 m east'));
    await click(page.getByRole('button', { name: 'Zoom in' }));
    await see('the map is closer', () => shows(page, /Zoom 1,/));
    await wheel({ x: 458, y: 288 }, -60);
    await see('the wheel zooms too', () => shows(page, /Zoom 2,/));
  },
  faults: [
    edit('popup is see-through (CSS)', '\tbackground: white;', '', '/leaflet/dist/leaflet.css'),
    edit('the lake keeps its colour', "{ color: '#d02020' }", '{}'),
    edit('the wheel does nothing', 'inertia: false,', 'inertia: false, scrollWheelZoom: false,'),
  ],
  harmless: [edit('a scale is added', '  tell();', '  tell(); L.control.scale().addTo(map);')],
};
