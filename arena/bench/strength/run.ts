// Records each third-party app's journey with the real extension, and measures the untouched spec with
// `witness strength`. Prints the table of docs/benchmarks.md, and each survivor.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import yargs from 'yargs';
import { type BrowserPool, createBrowserPool, measureStrength } from '../../../runner/src/index.ts';
import { runSpecs, type StrengthResult } from '../../../runner/src/index.ts';
import { recordedSpecOracle } from '../recorder/oracles.ts';
import { SETS } from '../recorder/sets.ts';
import { freePorts } from '../recorder/site.ts';
import type { Subject } from '../recorder/subject.ts';

const PACE_MS = 500;
const KINDS = ['rule', 'listener', 'text', 'request'];

const args = yargs(process.argv.slice(2))
  .usage('npm run bench:strength -- [APP...]')
  .options({
    budget: { type: 'number', default: 12, describe: 'The most breaks to try on each app' },
    seed: { type: 'number', default: 1 },
    keep: { type: 'string', describe: 'Keep the specs and reports in this folder' },
  })
  .strictOptions()
  .version(false)
  .parseSync();

interface Row extends StrengthResult {
  /** What a break cost on average, in plain runs of the spec on a warm browser. */
  cost: number;
}

async function measure(subject: Subject, folder: string, pool: BrowserPool): Promise<Row> {
  const [port] = (await freePorts(1)) as [number];
  async function withApp<Result>(work: (url: string) => Promise<Result>): Promise<Result> {
    const app = await subject.start(port);
    return work(app.url).finally(() => app.close());
  }
  await withApp((url) => recordedSpecOracle(subject, url, { pool, pace: PACE_MS, folder }));
  const cwd = join(folder, subject.name);
  const secrets = readFileSync(join(cwd, 'spec.json'), 'utf8').match(/WITNESS_\w+/g) ?? [];
  const options = { cwd, pool, env: Object.fromEntries(secrets.map((name) => [name, subject.secret])) };
  const [plain] = (await withApp(() => runSpecs('spec.json', options))).specs;
  let [startedAt, endedAt] = [0, 0];
  const result = await withApp(() =>
    measureStrength('spec.json', {
      ...options,
      budget: args.budget,
      seed: args.seed,
      workers: 1,
      allowWrites: true,
      onPlan: () => void (startedAt = performance.now()),
      onBreak: () => void (endedAt = performance.now()),
    }),
  );
  return { ...result, cost: (endedAt - startedAt) / result.breaks.length / plain!.ms };
}

function formatRow(name: string, rows: Row[]): string {
  const breaks = rows.flatMap((row) => row.breaks);
  const counted = breaks.filter(({ outcome }) => /^(caught|survived)/.test(outcome));
  const share = (some: typeof counted): string =>
    some.length > 0 ? `${some.filter(({ outcome }) => outcome !== 'survived').length}/${some.length}` : '';
  const found = rows.reduce((sum, { budget }) => sum + budget.found, 0);
  const cost = rows.reduce((sum, row) => sum + row.cost * row.breaks.length, 0) / breaks.length;
  const byKind = KINDS.map((kind) => share(counted.filter((tried) => tried.kind === kind)));
  return `| ${[name, `${breaks.length} of ${found}`, share(counted), ...byKind, cost.toFixed(1)].join(' | ')} |`;
}

process.env.WITNESS_LOOPBACK_ONLY = '1';
const names = args._.map(String);
const all = SETS['apps-and-editors']!;
const apps = all.filter(({ name }) => names.length === 0 || names.includes(name));
if (apps.length < names.length) throw new Error(`The apps are: ${all.map(({ name }) => name).join(', ')}.`);
const folder = args.keep ? resolve(args.keep) : mkdtempSync(join(tmpdir(), 'witness-strength-'));
const pool = createBrowserPool();
const scored = new Map<string, Row>();
try {
  await pool.get('chromium');
  for (const subject of apps) {
    const row = await measure(subject, folder, pool).catch(
      (error: unknown) => void console.log(`${subject.name}: ${String(error)}`),
    );
    if (row?.score == null) process.exitCode = 1;
    else scored.set(subject.name, row);
    if (!row) continue;
    console.log(
      row.score === null ? `${subject.name}: ${row.error ?? 'nothing to break'}` : formatRow(subject.name, [row]),
    );
    for (const { detail } of [...row.failed, ...row.survivors]) console.log(`    ${detail}`);
  }
} finally {
  await pool.close();
  if (!args.keep) rmSync(folder, { recursive: true, force: true });
}
console.log(
  '\n| App | Tried | Caught | Rules | Listeners | Texts | Requests | Runs a break |\n|---|---|---|---|---|---|---|---|',
);
for (const [name, row] of scored) console.log(formatRow(name, [row]));
console.log(formatRow('All', [...scored.values()]));
