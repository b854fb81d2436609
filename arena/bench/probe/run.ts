// Probes third-party apps as they are published, so that a finding is false unless it names a real fault of theirs.
// npm run bench:probe -- [--max-time MS] [APP ...]
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { findBrowser, probeUrl } from '../../../runner/src/index.ts';
import { SETS } from '../recorder/sets.ts';
import { freePorts } from '../recorder/site.ts';
import { describeMachine } from '../speed/measure.ts';

const APPS = [...SETS['apps-and-editors']!, ...SETS['form-libraries']!];
const OUT = 'probe-bench-out';

const { values, positionals } = parseArgs({ options: { 'max-time': { type: 'string' } }, allowPositionals: true });
const maxTime = values['max-time'] === undefined ? undefined : Number(values['max-time']);
const apps = APPS.filter(({ name }) => positionals.length === 0 || positionals.includes(name));
if (apps.length === 0) throw new Error(`The apps are: ${APPS.map(({ name }) => name).join(', ')}.`);
process.env.WITNESS_LOOPBACK_ONLY = '1';

console.log(`${describeMachine(findBrowser('chromium').executablePath)}\n`);
console.log('| App | Controls tried | Not tried | Seconds | Findings |\n|---|---|---|---|---|');
const details: string[] = [];
for (const subject of apps) {
  const app = await subject.start((await freePorts(1))[0]!);
  const startedAt = performance.now();
  const { tried, untried, findings, error } = await probeUrl(app.url, { maxTime, out: join(OUT, subject.name) });
  const seconds = ((performance.now() - startedAt) / 1000).toFixed(0);
  await app.close();
  if (error) throw new Error(`${subject.name}: ${error}`);
  console.log(`| ${[subject.name, tried, untried, seconds, findings.length].join(' | ')} |`);
  details.push(...findings.map(({ kind, detail }) => `- ${subject.name}, ${kind}: ${detail}`));
}
console.log(['', ...details, `The reports are in ${OUT}/.`].join('\n'));
