// Records each journey with the real extension, and replays the spec untouched: on the same app, with each fault, and
// with each harmless edit. Prints the recorder's table of docs/benchmarks.md.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import yargs from 'yargs';
import { createBrowserPool } from '../../../runner/src/index.ts';
import { chooseSubjects } from './choose-subjects.ts';
import { formatResults } from './results-table.ts';
import { journeyOracle, recordedSpecOracle } from './oracles.ts';
import { SETS } from './sets.ts';
import { runTrial, type Trial } from './trial.ts';

const setNames = Object.keys(SETS).join(', ');
const args = yargs(process.argv.slice(2))
  .usage(`npm run bench:recorder -- [NAME...]\n\nA name is part of a subject's name, or a set: ${setNames}.`)
  .options({
    replays: { type: 'number', default: 2, describe: 'Replays of the unchanged app; the second is on another port' },
    pace: { type: 'number', default: 500, describe: 'The pause after each gesture, in ms; 0 is an agent' },
    keep: { type: 'string', describe: 'Keep the specs, warnings and reports in this folder' },
    'self-check': { type: 'boolean', describe: 'Judge by the journeys themselves, to show that the cases are sound' },
    verbose: { type: 'boolean', describe: 'Say what caught each fault' },
  })
  .check(({ replays, pace }) => (replays >= 1 && pace >= 0) || '--replays must be at least 1, and --pace at least 0.')
  .strictOptions()
  .version(false)
  .parseSync();

const chosen = chooseSubjects(SETS, args._.map(String));

process.env.WITNESS_LOOPBACK_ONLY = '1';
const folder = args.keep ? resolve(args.keep) : mkdtempSync(join(tmpdir(), 'witness-recordings-'));
const options = { pool: createBrowserPool(), pace: args.pace, folder };
const trials = new Map<string, Trial[]>();
try {
  for (const { set, subject } of chosen) {
    const trial = await runTrial(subject, {
      replays: args.replays,
      oracleFor: (url) =>
        args.selfCheck ? journeyOracle(subject, options) : recordedSpecOracle(subject, url, options),
    });
    trials.set(set, [...(trials.get(set) ?? []), trial]);
    console.log(`${trial.problems.length > 0 ? 'WRONG' : 'ok   '} ${subject.name}`);
    for (const line of [...trial.problems, ...(args.verbose ? trial.catches : [])]) console.log(`        ${line}`);
    if (trial.problems.length > 0) process.exitCode = 1;
  }
} finally {
  await options.pool.close();
  if (!args.keep) rmSync(folder, { recursive: true, force: true });
}
console.log(`\n${formatResults(trials)}`);
