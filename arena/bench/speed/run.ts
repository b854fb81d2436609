// Times Witness against Playwright Test and a bare Playwright script, and prints the tables of docs/benchmarks.md.
// npm run bench:speed -- [--rounds N] [one] [suite] [failures] [scale]
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { availableParallelism, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { findBrowser } from '../../../runner/src/index.ts';
import { type TimedCommand, describeMachine, measureInTurns } from './measure.ts';
import { PAGE, writeWorkload } from './workload.ts';

const SUITE = 40;
const LARGE_SUITE = 400;
/** A suite is already an average over its specs. */
const MAX_SUITE_ROUNDS = 3;

const { values, positionals } = parseArgs({
  options: { rounds: { type: 'string', default: '7' } },
  allowPositionals: true,
});
const rounds = Number(values.rounds);
const { executablePath } = findBrowser('chromium');
const cwd = mkdtempSync(join(tmpdir(), 'witness-speed-'));
const times: string[] = [];
const targets: { measure: string; value: number; most: number }[] = [];

const witness = (specs: string, more?: Partial<TimedCommand>): TimedCommand => ({
  args: [resolve('dist/bin/witness.js'), specs, '--browser-path', executablePath],
  ...more,
});

async function compare(label: string, size: number, most: { test: number; script: number }): Promise<void> {
  const env = { JOURNEYS: String(size) };
  const commands = {
    ours: witness(`specs-${size}`),
    test: { args: ['node_modules/playwright/cli.js', 'test'], env },
    script: { args: ['script.mjs'], env },
  };
  const { ours, test, script } = await measureInTurns(commands, {
    cwd,
    rounds: size > 1 ? Math.min(rounds, MAX_SUITE_ROUNDS) : rounds,
  });
  times.push(`| ${label} | ${[ours, test, script].map(({ seconds }) => `${seconds.toFixed(2)} s`).join(' | ')} |`);
  targets.push({ measure: `${label}: Witness / Playwright Test`, value: ours.seconds / test.seconds, most: most.test });
  targets.push({ measure: `${label}: Witness / bare script`, value: ours.seconds / script.seconds, most: most.script });
}

const PARTS: Record<string, () => Promise<void>> = {
  async one() {
    await compare('One spec', 1, { test: 0.45, script: 0.85 });
    const { first } = await measureInTurns(
      { first: witness('specs-1', { env: { WITNESS_NO_CACHE: '1' } }) },
      { cwd, rounds },
    );
    times.push(`| One spec, without the code cache | ${first.seconds.toFixed(2)} s | | |`);
  },
  suite: () => compare(`${SUITE} specs`, SUITE, { test: 0.65, script: 0.85 }),
  async failures() {
    const commands = {
      one: witness('failing-1.json', { exitCode: 1 }),
      ten: witness('failing-10.json', { exitCode: 1 }),
    };
    const { one, ten } = await measureInTurns(commands, { cwd, rounds: Math.min(rounds, MAX_SUITE_ROUNDS) });
    targets.push({
      measure: 'Seconds that ten failing checks take more than one',
      value: ten.seconds - one.seconds,
      most: 3,
    });
  },
  async scale() {
    const { small, large } = await measureInTurns(
      { small: witness(`specs-${SUITE}`), large: witness(`specs-${LARGE_SUITE}`) },
      { cwd, rounds: 1 },
    );
    times.push(`| ${LARGE_SUITE} specs | ${large.seconds.toFixed(2)} s | | |`);
    targets.push({ measure: `${LARGE_SUITE} specs / ${SUITE} specs`, value: large.seconds / small.seconds, most: 11 });
    targets.push({ measure: `The runner's peak MB over ${LARGE_SUITE} specs`, value: large.megabytes, most: 400 });
  },
};

const server = createServer((_request, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(PAGE));
await once(server.listen(0, '127.0.0.1'), 'listening');
const machine = describeMachine(executablePath);
try {
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  writeWorkload(cwd, { url, executablePath, workers: availableParallelism(), sizes: [1, SUITE, LARGE_SUITE] });
  for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
    if (!Object.hasOwn(PARTS, name))
      throw new Error(`There is no part "${name}": choose from ${Object.keys(PARTS).join(', ')}.`);
    console.error(`Measuring: ${name}`);
    await PARTS[name]?.();
  }
} finally {
  server.close();
  rmSync(cwd, { recursive: true, force: true });
}

console.log(`\n${machine}\n`);
console.log(['| Workload | Witness | Playwright Test | Bare script |', '|---|---|---|---|', ...times, ''].join('\n'));
console.log('| Measure | Result | Target, at most | Met |\n|---|---|---|---|');
for (const { measure, value, most } of targets) {
  console.log(`| ${measure} | ${value.toFixed(value < 100 ? 2 : 0)} | ${most} | ${value <= most ? 'yes' : 'no'} |`);
}
process.exitCode = targets.every(({ value, most }) => value <= most) ? 0 : 1;
