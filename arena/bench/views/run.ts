// What a view's step costs in a replay, on an ordinary page and on ever larger ones.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createBrowserPool, enrichSpec, runSpecs, type SpecInput, type StepInput } from '../../../runner/src/index.ts';
import { median } from '../speed/measure.ts';

const ROUNDS = 7;
const SIZES = [300, 1200, 5000, 20_000];
const TARGETS = { ordinaryMs: 60, growthOfTimePerElement: 1.5 };

const ROW =
  '<tr><td><a href="#order">Order</a></td><td><span class="badge">Paid</span></td><td><button>Open</button></td></tr>';
const ELEMENTS_IN_ROW = 7;
const LOST_RULE = '.page{display:flex}';
const pageOf = (elements: number): string => `<!doctype html><html lang="en"><title>Orders</title>
<style>${LOST_RULE}header{background:#123;color:#fff}aside{width:240px;background:#eee}.badge{background:#cfc}</style>
<header><h1>Orders</h1></header><div class="page"><aside><button>Filter</button></aside>
<main><table>${ROW.repeat(elements / ELEMENTS_IN_ROW)}</table></main></div>`;

const cwd = mkdtempSync(join(tmpdir(), 'witness-views-'));
const [pageFile, specFile] = [join(cwd, 'index.html'), join(cwd, 'spec.json')];
const pool = createBrowserPool();

/** The first view in a document also loads Witness's code into it. */
async function timesOfViews(): Promise<{ first: number; later: number }> {
  const times: number[][] = [];
  while (times.length < ROUNDS) {
    const { specs } = await runSpecs(['spec.json'], { cwd, pool });
    times.push(specs[0]!.steps.flatMap(({ action, ms }) => (action === 'expect_view' ? ms : [])));
  }
  return { first: median(times.map(([ms]) => ms!)), later: median(times.map(([, ms]) => ms!)) };
}

console.log('| Elements | First view of a document, ms | A later one, ms | With a fault, ms |\n|---|---|---|---|');
const rows = [];
for (const elements of SIZES) {
  writeFileSync(pageFile, pageOf(elements));
  writeFileSync(specFile, JSON.stringify({ version: 2, serve: '.', steps: [{ action: 'goto' }] }));
  await enrichSpec('spec.json', { cwd });
  const spec = JSON.parse(readFileSync(specFile, 'utf8')) as SpecInput;
  const steps = spec.steps.flatMap<StepInput>((step) =>
    step.action === 'expect_view' ? [{ ...step, timeout: 0 }, step] : step,
  );
  writeFileSync(specFile, JSON.stringify({ ...spec, steps }));
  const { first, later } = await timesOfViews();
  // A fault makes Witness read all of a large page. The second view has it too, and takes no picture.
  writeFileSync(pageFile, pageOf(elements).replace(LOST_RULE, ''));
  rows.push({ elements, first, later, broken: (await timesOfViews()).later });
  console.log(`| ${Object.values(rows.at(-1)!).join(' | ')} |`);
}
await pool.close();
rmSync(cwd, { recursive: true });

const [ordinary, largest] = [rows[0]!, rows.at(-1)!];
const growth = largest.broken / largest.elements / (ordinary.broken / ordinary.elements);
console.log(
  `\nWith a fault, an element of the largest page takes ${growth.toFixed(2)} times as long as one of the smallest.`,
);
process.exitCode = ordinary.later <= TARGETS.ordinaryMs && growth <= TARGETS.growthOfTimePerElement ? 0 : 1;
