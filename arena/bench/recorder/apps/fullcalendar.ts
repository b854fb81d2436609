// Pointer drags over layered tables: moving, resizing and selecting a range; a prompt at a drag's end; whole views replaced.
import type { Locator } from 'playwright-core';
import { pointIn } from '../person.ts';
import { shows, styleOf, textOf } from '../page-queries.ts';
import type { RealApp } from '../real-app.ts';
import { edit } from '../subject.ts';

const ANSWER_AFTER_MS = 200;

export const FULLCALENDAR: RealApp = {
  name: 'fullcalendar',
  packages: { fullcalendar: '6.1.22' },
  async journey({ page, click, hover, drag, see }) {
    const day = (date: string): Locator => page.locator(`td[data-date="2024-${date}"]`);
    const event = (title: string): Locator => page.locator('.fc-event', { hasText: title });
    page.on('dialog', (dialog) => setTimeout(() => dialog.accept('Retreat').catch(() => {}), ANSWER_AFTER_MS));
    await drag(event('Audit'), day('03-07'));
    await see('the audit has moved', () => shows(day('03-07'), 'Audit'));
    await drag(day('03-19'), day('03-21'));
    await see(
      'the retreat is blue',
      async () => (await styleOf(event('Retreat'), 'background-color')) === 'rgb(55, 136, 216)',
    );
    await click(event('Audit'));
    await click(page.getByTitle('Next month'));
    await click(page.getByTitle('Previous month'));
    await click(page.getByRole('button', { name: 'week', exact: true }));
    await hover(event('Review'));
    const handle = await pointIn(event('Review').locator('.fc-event-resizer-end'));
    await drag(handle, {
      x: handle.x,
      y: (await pointIn(page.locator('.fc-timegrid-slot-lane[data-time="11:30:00"]'))).y,
    });
    await see('the review is longer', async () => (await textOf(event('Review'))).includes('10:00 - 12:00'));
    await click(page.getByRole('button', { name: 'list' }));
    await see('all three are listed', async () => (await page.getByText(/Audit|Review|Retreat/).count()) >= 3);
  },
  faults: [
    edit(
      'events have no fill (CSS)',
      '.fc-h-event{background-color:var(--fc-event-bg-color);',
      '.fc-h-event{',
      '/fullcalendar/index.global.js',
    ),
    edit('a moved event goes back', 'editable: true,', 'editable: true, eventDrop: (drop) => drop.revert(),'),
    edit('a resized event goes back', 'editable: true,', 'editable: true, eventResize: (resize) => resize.revert(),'),
  ],
  harmless: [edit('a heading is added', '<div id="calendar"', '<h1 style="margin: 0">Rooms</h1><div id="calendar"')],
};
