import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { createBrowserPool } from 'witness-verify';
import { accessibilityFaults } from '../../report-ui/test/accessibility.ts';
import { ROOT } from '../../runner/test/support/command.ts';
import { tempFolder } from '../../runner/test/support/folder.ts';
import { completion, refusal, startModel } from '../../runner/test/support/model.ts';
import { withChecksum } from '../src/records/record.ts';
import { loadTasks, referenceOf } from '../src/tasks.ts';
import { arena, recordsIn } from './arena.ts';

const KEY = 'loopback-key-0123456789';
const model = await startModel();
afterAll(model.close);
const env = { LLM_API_KEY: KEY, LLM_BASE_URL: model.baseUrl };
const [task] = loadTasks('pricing');
const reference = referenceOf(task)['index.html'];

const run = (results, agent, more: string[] = [], signal?) =>
  arena(['--agent', agent, '--task', 'pricing', '--submitter', 'Tester', '--results', results, ...more], env, signal);
const block = (name, text) => `\`\`\`${name}\n${text}\n\`\`\`\n`;

describe('a selfcheck run that needs one repair', () => {
  const results = tempFolder();
  const label = '<img src=x onerror=alert(1)>';

  test('shows the model its app and the failure, and records all of it', async () => {
    const page = `${reference}<script src="js/extra.js"></script>`;
    model.script(
      `You sent ${KEY}.\n${block('html index.html', page)}${block('js js/extra.js', 'throw new Error("not ready")')}`,
      block('js js/extra.js', '// nothing'),
    );
    const { code, output } = await run(results, 'vendor/big/model/selfcheck', [
      '--model-label',
      label,
      '--price',
      '100,500',
    ]);
    expect(output).toContain('1 PASS, 0 FAIL, 0 ERROR');
    expect(code).toBe(0);

    const [first, second] = model.requests.map(({ body }) => body.messages[0].content);
    expect(model.requests.map(({ body }) => body.model)).toEqual(['vendor/big/model', 'vendor/big/model']);
    expect(first).toContain(task.prompt);
    expect(second).toContain(reference);
    expect(second).toContain('uncaught exception: Error: not ready');

    const [{ record, text }] = recordsIn(results);
    expect(record).toMatchObject({
      version: 1,
      verdict: 'PASS',
      agent: { model: 'vendor/big/model', label, mode: 'selfcheck', host: 'localhost' },
      task: { id: 'pricing', sha256: task.sha256, specSha256: task.specSha256 },
      witness: expect.stringMatching(/^\d+\.\d+\.\d+/),
      rounds: [
        { prompt: first, tokens: { input: 100, output: 10 }, grade: { verdict: 'FAIL' } },
        {
          prompt: second,
          app: { 'index.html': `${page}\n`, 'js/extra.js': '// nothing\n' },
          grade: { verdict: 'PASS', browser: expect.stringMatching(/^chromium \d/) },
        },
      ],
    });
    for (const local of [KEY, results, process.cwd(), '127.0.0.1']) expect(text).not.toContain(local);
  });

  test('regrade confirms it, and keeps the reports under the working folder', async () => {
    const cwd = tempFolder();
    const args = [join(ROOT, 'arena/run.mjs'), 'regrade', results, '--out', 'kept'];
    const { stdout } = await promisify(execFile)(process.execPath, args, { cwd });
    expect(stdout).toContain('1 confirmed');
    const reports = stdout.match(/kept\S+report\.html/g) ?? [];
    expect(reports.map((report) => existsSync(join(cwd, report)))).toEqual([true, true]);
  });

  test('regrade flags an edit, and a forgery with a new checksum', async () => {
    const [{ record }] = recordsIn(results);
    const [first] = record.rounds;
    const hidden = { ...first, reply: 'No files.', app: {}, grade: { ...first.grade, verdict: 'PASS' as const } };
    const folder = tempFolder({
      'cheaper.json': { ...record, price: { input: 0, output: 0 } },
      'forged.json': withChecksum({ ...record, rounds: [hidden] }),
      'torn.json': '{ "version": 1',
    });
    const { code, output } = await arena(['regrade', folder]);
    expect(output).toMatch(/ALTERED .*cheaper.json\n {2}It was changed after it was written/);
    expect(output).toMatch(/DIFFERS .*forged.json\n {2}Round 1 is recorded as PASS in chromium .*, and is FAIL/);
    expect(output).toMatch(/UNREADABLE .*torn.json/);
    expect(code).toBe(1);

    const out = tempFolder();
    expect(await arena(['board', '--results', folder, '--out', out])).toMatchObject({ code: 1 });
  });

  test('the board leads from its figures to the evidence, and keeps submitted text as text', async () => {
    const out = tempFolder();
    expect(await arena(['board', '--results', results, '--out', out])).toMatchObject({ code: 0 });
    const pool = createBrowserPool();
    onTestFinished(pool.close);
    const page = await (await pool.get('chromium')).newPage();
    await page.goto(pathToFileURL(join(out, 'index.html')).href);
    const row = page.getByRole('region', { name: 'Not ranked' }).getByRole('row').last();
    expect((await row.innerText()).replace(/\s+/g, ' ')).toContain(
      `${label} selfcheck localhost · from Tester 100% 21–100% 1/1 0 2.0 220 $0.03`,
    );
    expect(await page.locator('img').count()).toBe(0);
    expect(await accessibilityFaults(page)).toEqual([]);

    await page.getByRole('link', { name: '1/1' }).click();
    await page.getByRole('link', { name: 'PASS', exact: true }).click();
    await page.getByText('File: js/extra.js').first().click();
    expect(await page.locator('main').innerText()).toContain('throw new Error("not ready")');
    const json = await page.getByRole('link', { name: 'The record as JSON' }).getAttribute('href');
    expect(readFileSync(join(out, json!), 'utf8')).toBe(recordsIn(results)[0].text);

    await arena(['board', '--results', tempFolder(), '--out', out]);
    expect(readFileSync(join(out, 'index.html'), 'utf8')).toContain('No model results yet');
    expect(readdirSync(out).filter((name) => /^(record|agent)-/.test(name))).toEqual([]);
  });
});

test('single gets one answer, and selfcheck two repairs at most', async () => {
  const results = tempFolder();
  model.script(completion({ content: 'Let me think' }, 'length'));
  expect(await run(results, 'm/single')).toMatchObject({ code: 0 });
  expect(await run(results, 'm/selfcheck')).toMatchObject({ code: 0 });
  const records = recordsIn(results).map(({ record }) => record);
  expect(records.map(({ agent, verdict, rounds }) => [agent.mode, verdict, rounds.length])).toEqual([
    ['selfcheck', 'FAIL', 3],
    ['single', 'FAIL', 1],
  ]);
  expect(records[1].rounds[0]).toMatchObject({
    note: 'The model ran out of tokens.',
    grade: { failures: [{ detail: 'The app has no index.html.' }] },
  });
});

test('a run resumes: an ERROR is kept and made up for, and a verdict is never asked for again', async () => {
  const results = tempFolder();
  model.script('No app.', refusal(400, { message: `Bad request from ${KEY}` }));
  expect(await run(results, 'm/single', ['--repeat', '2'])).toEqual({
    code: 2,
    output: expect.stringContaining('0 PASS, 1 FAIL, 1 ERROR\nStill without a verdict: 1 of 2.'),
  });
  const before = recordsIn(results);
  expect(before[1].text).not.toContain(KEY);

  model.script('No app.');
  expect(await run(results, 'm/single', ['--repeat', '2'])).toMatchObject({ code: 0 });
  expect(await run(results, 'm/single', ['--repeat', '2'])).toMatchObject({ code: 0 });
  expect(model.requests).toHaveLength(1);
  const after = recordsIn(results);
  expect(after.slice(0, 2)).toEqual(before);
  expect(after.map(({ record }) => record.verdict)).toEqual(['FAIL', 'ERROR', 'FAIL']);
});

test.each([400, 402])('a failure stands when its repair is refused with %i, and is not tried again', async (status) => {
  const results = tempFolder();
  model.script('No app.', refusal(status, { message: 'Too long' }));
  expect(await run(results, 'm/selfcheck')).toEqual({ code: 0, output: expect.stringContaining('1 FAIL, 0 ERROR') });
  expect(await run(results, 'm/selfcheck')).toMatchObject({ code: 0 });
  expect(model.requests).toHaveLength(2);
  expect(recordsIn(results)).toMatchObject([
    {
      record: {
        verdict: 'FAIL',
        error: expect.stringMatching(/^The repair gave no result.*(Too long|out of credit)/s),
      },
    },
  ]);
});

test('a run stops at a wrong key with no record, and after three errors in a row', async () => {
  const results = tempFolder();
  model.script(refusal(401, { message: 'No' }));
  expect(await run(results, 'm/single', ['--repeat', '9'])).toEqual({
    code: 2,
    output: expect.stringContaining('refused the API key in LLM_API_KEY'),
  });
  expect(recordsIn(results)).toEqual([]);
  model.script(refusal(400, { message: 'No' }));
  expect((await run(results, 'm/single', ['--repeat', '9'])).output).toContain('0 PASS, 0 FAIL, 3 ERROR');
});

test('an interruption keeps the rounds that were paid for', async () => {
  const results = tempFolder();
  const stop = new AbortController();
  model.script('No app.', () => stop.abort());
  expect(await run(results, 'm/selfcheck', ['--repeat', '2'], stop.signal)).toMatchObject({ code: 2 });
  expect(recordsIn(results)).toMatchObject([
    { record: { verdict: 'ERROR', error: 'Interrupted.', rounds: [{ reply: 'No app.' }] } },
  ]);
});

test.each([
  ['vendor/model', [], 'Give --agent MODEL/single or --agent MODEL/selfcheck'],
  ['m/single', ['--task', 'todo,../todo'], 'There is no task "../todo". Give --task all, or choose from dialog,'],
  ['m/single', ['--repeat', '1.5'], '--repeat must be a whole number'],
  ['m/single', ['--price', '3'], '--price must be'],
  ['m/single', ['--submitter', ' '], 'Give --submitter a name'],
  ['m/single', ['--repeats', '2'], 'See --help.'],
])('refuses --agent %s %j before it asks the model', async (agent, more, message) => {
  model.script('No app.');
  expect(await run(tempFolder(), agent, more)).toEqual({ code: 2, output: expect.stringContaining(message) });
  expect(model.requests).toEqual([]);
});

test("the board doesn't write over another site", async () => {
  const out = tempFolder({ 'index.html': 'mine' });
  expect(await arena(['board', '--results', tempFolder(), '--out', out])).toMatchObject({ code: 2 });
  expect(readFileSync(join(out, 'index.html'), 'utf8')).toBe('mine');
});
