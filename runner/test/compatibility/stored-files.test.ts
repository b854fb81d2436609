// The specs, baselines, results and arena records that version 0.1.0 stored open whole in this build.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SpecResult } from '@witness/shared-schema';
import { beforeAll, describe, expect, it } from 'vitest';
import { type Finished, ROOT, runWitness } from '../support/command.ts';
import { tempFolder } from '../support/folder.ts';
import { copyProject, expectKept, factsOf, filesIn, read, readJson, RELEASE, runNode, serveSite } from './release.ts';

const { cwd, baselines } = copyProject();
const urls = {
  site: await serveSite(),
  'site-broken': await serveSite('site-broken'),
  'site-renamed': await serveSite('site-renamed'),
};

/** With `CI` set, a baseline that is not found is a failure, and is not written anew. */
const witness = (...args: string[]) => runWitness(args, { cwd, env: { CI: '1' } });

describe('stored specs', () => {
  const FAILING = ['checks', 'picture', 'recorded'];
  const replay = (site: keyof typeof urls, ...args: string[]) =>
    witness('run', ...args, '--url', urls[site], '--out', `out/${site}`, '--secrets', 'secrets.txt', '--json');
  const specIn = (run: Finished, name: string) => run.json.specs.find((spec) => spec.name === `specs/${name}.json`)!;
  const outcomeOf = ({ passed, total, failed }: SpecResult) => [
    `${passed} of ${total} steps passed`,
    ...failed.map(({ step, action }) => `the failure of step ${step}, ${action}`),
  ];

  let good: Finished;
  let broken: Finished;
  beforeAll(async () => {
    // With --strict, a field that is no longer known fails the spec, and so does a new warning.
    good = await replay('site', 'specs/*.json', '--strict', '--junit', 'out/junit.xml', '--shard', '1/1');
    broken = await replay('site-broken', ...FAILING.map((name) => `specs/${name}.json`), '--timeout', '2000');
  });

  it.for(['gestures', 'places', 'capture', ...FAILING])('%s passes', (name) => {
    expect(specIn(good, name)).toMatchObject({ verdict: 'PASS', failed: [], warnings: [] });
    expectKept(`${name} passes`, outcomeOf(specIn(good, name)));
  });

  it.for(FAILING)('%s fails on the broken site, at the same steps', (name) => {
    expect(specIn(broken, name).verdict).toBe('FAIL');
    expectKept(`${name} fails`, outcomeOf(specIn(broken, name)));
  });

  it('a recorded fallback finds a renamed button', async () => {
    const run = await replay('site-renamed', 'specs/recorded.json', '--timeout', '2000');
    expect(run.code, run.output).toBe(0);
    expect(specIn(run, 'recorded').steps.flatMap(({ drift }) => drift ?? [])).toEqual(['#add']);
  });

  it('baselines are compared with, and left as they were', () => {
    const compared = specIn(broken, 'picture').steps.filter(({ images }) =>
      images?.some(({ role }) => role === 'diff'),
    );
    expect(compared.map(({ number }) => number)).toEqual([2, 3]);
    const bytesIn = (folder: string) =>
      Object.fromEntries(filesIn(folder).map((name) => [name, readFileSync(join(folder, name))]));
    expect(bytesIn(baselines)).toEqual(bytesIn(join(RELEASE, 'project/specs/picture.baselines/chromium-linux')));
  });

  it('their runs have the same exit codes, JSON keys and output files', () => {
    expect([good.code, broken.code]).toEqual([0, 1]);
    for (const [site, run] of Object.entries({ site: good, 'site-broken': broken })) {
      expect(run.stdout).toMatch(/^.*\n$/);
      expectKept(`run on ${site}`, factsOf(run.json));
      expectKept(`run on ${site}`, factsOf(readJson(cwd, 'out', site, 'result.json')));
    }
    expectKept('output files', filesIn(join(cwd, 'out')));
  });
});

describe('stored results', () => {
  it('shards merge, with every step and picture', async () => {
    const { code, json } = await witness('merge', 'shards', '--out', 'merged', '--json');
    expect(code).toBe(1);
    expectKept('merge', factsOf(json));
    const contentOf = ({ name, verdict, receipt, failed, steps }: SpecResult) => ({
      name,
      verdict,
      specSha256: receipt.specSha256,
      failed: failed.map(({ detail }) => detail),
      steps: steps.map(({ status, detail }) => [status, detail]),
    });
    const stored = ['1', '2'].flatMap((shard) => readJson(cwd, 'shards', shard, 'result.json').specs);
    expect(json.specs.map(contentOf)).toEqual(stored.map(contentOf));
    expect(filesIn(join(cwd, 'merged'))).toContain('fails/steps/failure-3.png');
  });

  it('--durations reads one', async () => {
    // This shard gets no spec, so no browser starts.
    const run = await witness('served/passes.json', '--shard', '2/2', '--durations', 'result/result.json');
    expect(run.code, run.output).toBe(0);
  });

  it('badge draws one', async () => {
    expect((await witness('badge', 'result')).code).toBe(0);
    expect(read(cwd, 'result/badge.svg')).toMatch(/FAIL.{0,3}1\/2/);
  });

  it('comment describes one, under the marker by which it finds an earlier comment', async () => {
    const { code, stdout } = await witness('comment', 'result', '--dry-run', '--api-url', urls.site);
    expect(code).toBe(0);
    expect(stdout).toMatch(/FAIL[^]*served\/fails\.json[^]*Blinking/);
    expectKept('comment marker', stdout.match(/^<!--.*?-->/) ?? []);
  });
});

it("the arena's board shows a stored record, with its verdict and its app", async () => {
  const [results, board] = [tempFolder(), tempFolder()];
  cpSync(join(RELEASE, 'arena'), results, { recursive: true });
  await runNode(['arena/run.mjs', 'board', '--results', results, '--out', board], ROOT);
  const pages = filesIn(board).flatMap((name) => (name.endsWith('.html') ? read(board, name) : []));
  expect(pages).toContainEqual(expect.stringMatching(/sample[^]*PASS[^]*paidSeats/));
});
