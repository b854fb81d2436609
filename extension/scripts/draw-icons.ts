/** Draws extension/public/icon from the logo: `npm run extension:icons`. */
import { Logo } from '@witness/report-ui/parts';
import { h } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { createBrowserPool } from '../../runner/src/browser/pool.ts';

const RECORDING_RED = '#d02c3a';
/** The Chrome Web Store asks for 96 pixels of artwork in its 128-pixel icon. */
const STORE_ICON = { size: 128, artwork: 96 };

const icons = [
  ...[16, 32, 48].map((size) => ({ name: `${size}`, size, artwork: size, colour: undefined })),
  { name: '128', ...STORE_ICON, colour: undefined },
  ...[16, 32].map((size) => ({ name: `recording-${size}`, size, artwork: size, colour: RECORDING_RED })),
];

const pool = createBrowserPool({});
const page = await (await pool.get('chromium')).newPage();
for (const { name, size, artwork, colour } of icons) {
  await page.setViewportSize({ width: size, height: size });
  const logo = renderToString(h(Logo, { size: artwork, colour }));
  await page.setContent(`<body style="display: grid; place-content: center; height: 100vh; margin: 0">${logo}`);
  await page.screenshot({ path: `extension/public/icon/${name}.png`, omitBackground: true });
}
await pool.close();
