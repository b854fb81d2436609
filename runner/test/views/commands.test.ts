// Views through the commands: `enrich` writes them, `run` replays them, `update --yes` renews them.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runWitness } from '../support/command.ts';
import { tempFolder } from '../support/folder.ts';
import { html } from '../support/site.ts';

const PAGE = html(`<style>.row{display:flex}.note{background:#cfc}@media(width<600px){.row{display:block}}</style>
  <div class="row"><p class="note">Welcome</p><div><button onclick="box.hidden = false">Open</button></div></div>
  <section id="box" hidden><h2>Details</h2><p class="note">In stock</p></section>`);

test('a view is written, included, failed once with its cause, and renewed only with --yes', async () => {
  const steps = [{ action: 'goto' }, { action: 'click', selector: 'button' }];
  const settings = { version: 2, serve: '.', timeout: 300 };
  const cwd = tempFolder({
    'index.html': PAGE,
    'spec.json': JSON.stringify({ ...settings, steps }, null, 2),
    'outer.json': JSON.stringify({ ...settings, steps: [{ action: 'include', spec: 'spec.json' }] }),
  });
  const witness = (...args: string[]) => runWitness(args, { cwd });
  const read = (file: string) => readFileSync(join(cwd, file), 'utf8');

  await witness('enrich', 'spec.json');
  const enriched = JSON.parse(read('spec.json'));
  const kept = enriched.steps.filter(({ action }: { action: string }) => /^(goto|click|expect_view)$/.test(action));
  const written = JSON.stringify({ ...enriched, steps: kept });
  writeFileSync(join(cwd, 'spec.json'), written);
  expect(Object.keys(JSON.parse(written).views)).toEqual(['Welcome', 'Details']);
  expect((await witness('run', 'spec.json', '--viewport', '390x844')).code).toBe(0);

  writeFileSync(join(cwd, 'index.html'), PAGE.replace('.note{background:#cfc}', ''));
  const { failed, steps: results, report } = JSON.parse((await witness('run', 'outer.json', '--json')).stdout).specs[0];
  expect(failed).toMatchObject([{ detail: expect.stringMatching(/lost its background.*The rule \.note/) }]);
  expect(results[failed[0].step - 1].images).toMatchObject([{ role: 'failure', box: {} }]);
  expect(readFileSync(report, 'utf8').match(/class="marked"/g)).toHaveLength(2);

  expect(await witness('update', 'spec.json')).toMatchObject({ code: 1, stdout: expect.stringContaining('--yes') });
  expect(JSON.parse(read('spec.json')).views).toEqual(JSON.parse(written).views);
  expect((await witness('update', 'spec.json', '--yes')).code).toBe(0);
  expect(JSON.stringify(JSON.parse(read('spec.json')).views)).not.toContain('#ccffcc');
});
