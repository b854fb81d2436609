// Compares Witness with Playwright's `toMatchAriaSnapshot` and `toHaveScreenshot` after each gesture, on the recorder
// benchmark's journeys, faults and harmless edits. Prints the tables of docs/benchmarks.md.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import yargs from 'yargs';
import { createBrowserPool, findBrowser } from '../../../runner/src/index.ts';
import { chooseSubjects } from '../recorder/choose-subjects.ts';
import { type Oracle, recordedSpecOracle, slug } from '../recorder/oracles.ts';
import type { Subject } from '../recorder/subject.ts';
import { runTrial } from '../recorder/trial.ts';
import { type Job, RESULT_FILE } from './job.ts';
import { formatScores, type Score, scorePeers } from './scores.ts';

/** As in the recorder's benchmark. */
const PACE_MS = 500;

const args = yargs(process.argv.slice(2))
  .usage("npm run bench:peers -- [NAME...]\n\nA name is part of a subject's name, or a set of bench:recorder.")
  .options({
    replays: { type: 'number', default: 1, describe: 'Replays of the unchanged app; the second is on another port' },
    timeout: { type: 'number', default: 5000, describe: "How long a peer retries, in ms; the default is Playwright's" },
    witness: { type: 'boolean', default: true, describe: 'Run Witness too; --no-witness runs only the peers' },
    time: { type: 'boolean', default: false, describe: 'Also time a replay with each matcher alone' },
    'clean-only': { type: 'boolean', default: false, describe: 'Try no faults and no harmless edits' },
    sets: { type: 'string', describe: 'A module that exports other SETS' },
    keep: { type: 'string', describe: 'Keep the specs, snapshots and reasons for failures in this folder' },
  })
  .check(({ replays, timeout }) => (replays >= 1 && timeout >= 1) || '--replays and --timeout must be at least 1.')
  .strictOptions()
  .version(false)
  .parseSync();

process.env.WITNESS_LOOPBACK_ONLY = '1';
const sets = (args.sets ? pathToFileURL(args.sets) : new URL('../recorder/sets.ts', import.meta.url)).href;
const chosen = chooseSubjects((await import(sets)).SETS, args._.map(String));
const root = args.keep ? resolve(args.keep) : mkdtempSync(join(tmpdir(), 'witness-peers-'));

async function tryWitness(subject: Subject): Promise<Score> {
  const pool = createBrowserPool();
  const times: number[] = [];
  async function timedOracle(url: string): Promise<Oracle> {
    const oracle = await recordedSpecOracle(subject, url, { pool, pace: PACE_MS, folder: root });
    // The peers' time leaves out the browser's launch too.
    await pool.get('chromium');
    const check: Oracle['check'] = (...asked) => {
      const startedAt = performance.now();
      return oracle.check(...asked).finally(() => times.push((performance.now() - startedAt) / 1000));
    };
    return { ...oracle, check };
  }
  const trial = await runTrial(subject, { replays: args.replays, oracleFor: timedOracle }).finally(() => pool.close());
  for (const problem of trial.problems) console.log(`        Witness: ${problem}`);
  const { replayed, catches, harmlessPassed } = trial;
  const bytes = statSync(join(root, slug(subject.name), 'spec.json'), { throwIfNoEntry: false })?.size ?? 0;
  const seconds = args.time && replayed ? times[0] : undefined;
  return { tool: 'Witness', subject, replayed, caught: catches.length, harmlessPassed, bytes, seconds };
}

/** No scores when the snapshots can't be written: Playwright's output says why. */
function tryPeers(subject: Subject): Score[] {
  const folder = join(root, slug(subject.name), 'peers');
  const { executablePath } = findBrowser('chromium');
  const { replays, timeout, cleanOnly, time: isTimed } = args;
  const job: Job = { sets, subject: subject.name, folder, executablePath, replays, timeout, cleanOnly, isTimed };
  const config = fileURLToPath(new URL('playwright.config.ts', import.meta.url));
  rmSync(folder, { recursive: true, force: true });
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ['node_modules/playwright/cli.js', 'test', '-c', config],
    {
      env: { ...process.env, PEERS_JOB: JSON.stringify(job) },
      encoding: 'utf8',
    },
  );
  if (status === 0) return scorePeers(subject, JSON.parse(readFileSync(join(folder, RESULT_FILE), 'utf8')));
  console.error(stdout + stderr);
  process.exitCode = 1;
  return [];
}

const scores = new Map<string, Score[]>();
try {
  for (const { set, subject: whole } of chosen) {
    const subject = args.cleanOnly ? { ...whole, faults: [], harmless: [] } : whole;
    console.log(subject.name);
    const ours = args.witness ? [await tryWitness(subject)] : [];
    scores.set(set, [...(scores.get(set) ?? []), ...ours, ...tryPeers(subject)]);
  }
} finally {
  if (!args.keep) rmSync(root, { recursive: true, force: true });
}
for (const [set, ofSet] of scores) console.log(`\n${formatScores(set, ofSet)}`);
