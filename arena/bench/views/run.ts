// What a view costs: comparing a page with its outline, on an ordinary page and on ever larger ones.
import { createBrowserPool } from '../../../runner/src/browser/pool.ts';
import { pageModule } from '../../../runner/src/replay/page-agent.ts';
import { ORDERS_PAGE, TABLE_ROWS } from '../../../runner/test/views/orders-page.ts';
import { median } from '../speed/measure.ts';

const ROUNDS = 9;
const SIZES = [500, 1250, 5000, 10_000, 20_000];
const ELEMENTS_IN_ROWS = 15;
const TARGETS = { ordinaryMs: 60, growthOfTimePerElement: 1.5 };

async function timeOf(work: () => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  while (times.length < ROUNDS) {
    const startedAt = performance.now();
    await work();
    times.push(performance.now() - startedAt);
  }
  return median(times);
}

const pool = createBrowserPool();
const browser = await pool.get('chromium');
const rows: { elements: number; outlining: number; passing: number; failing: number }[] = [];
for (const size of SIZES) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.setContent(ORDERS_PAGE.replace(TABLE_ROWS, TABLE_ROWS.repeat(size / ELEMENTS_IN_ROWS)));
  const view = pageModule(page.mainFrame(), 'view');
  const outline = (await view.outline([]))!;
  const outlining = await timeOf(() => view.outline([]));
  const passing = await timeOf(() => view.compare(outline, []));
  // A fault makes Witness read all of a large page, of which it otherwise reads what is near the screen.
  await page.evaluate("document.querySelector('.cards').className = ''");
  const failing = await timeOf(() => view.compare(outline, []));
  rows.push({ elements: await page.locator('*').count(), outlining, passing, failing });
  await page.close();
}
await pool.close();

console.log(
  `Median of ${ROUNDS} rounds\n\n| Elements | Outlining, ms | A view that passes, ms | One that fails, ms |\n|---|---|---|---|`,
);
for (const row of rows)
  console.log(
    `| ${Object.values(row)
      .map((value) => value.toFixed(0))
      .join(' | ')} |`,
  );
const [ordinary, largest] = [rows[0]!, rows.at(-1)!];
const growth = largest.failing / largest.elements / (ordinary.failing / ordinary.elements);
console.log(`\nAn element of the largest page takes ${growth.toFixed(2)} times as long as one of the smallest.`);
process.exitCode = ordinary.passing <= TARGETS.ordinaryMs && growth <= TARGETS.growthOfTimePerElement ? 0 : 1;
