import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { createBrowserPool, createModelClient, draftSpec } from '../src/index.ts';
import { runWitness } from './support/command.ts';
import { tempFolder } from './support/folder.ts';
import { type Answer, completion, refusal, startModel } from './support/model.ts';
import { html, startSite } from './support/site.ts';

const KEY = 'test-key-481516';
const model = await startModel();
const visitsElsewhere: unknown[] = [];
const other = await startSite({
  '/': (request, response) => void response.end(`${visitsElsewhere.push(request.url)}`),
});
const site = await startSite({
  '/out': (_request, response) => void response.writeHead(302, { location: other.url }).end(),
  '/shop/index.html': html(`<output id="n">0</output><button onclick="n.value++">Add</button>
    <a href="http://elsewhere.test/"><b>Away</b></a><button id="leave" onclick="location = '${other.url}'">Leave</button>`),
});
const url = `${site.url}/shop/?tab=1`;
const pool = createBrowserPool();
afterAll(() => Promise.all([model.close(), site.close(), other.close(), pool.close()]));

const CLICK = { action: 'click', selector: 'role=button[name="Add"]' };
const counts = (text: string) => ({ action: 'expect_text', selector: '#n', text, timeout: 500 });
const GOOD = { title: 'It counts', steps: [CLICK, counts('1')] };
const lastSaid = (request: number) => model.requests[request]!.body.messages.at(-1)!.content;

describe('witness gen', () => {
  const noKeys = { LLM_API_KEY: '', DEEPSEEK_API_KEY: '', OPENAI_API_KEY: '' };
  const gen = (cwd: string, flags: string[] = [], env: object = { LLM_API_KEY: KEY }) =>
    runWitness(['gen', '--url', url, ...flags], {
      cwd,
      env: { ...noKeys, LLM_BASE_URL: `${model.baseUrl}/chat/completions`, ...env },
    });

  it('drafts from verified selectors, writes the spec and runs it', async () => {
    const cwd = tempFolder();
    model.script(`Here you are:\n\`\`\`json\n${JSON.stringify({ ...GOOD, serve: '/', ignore: ['*'] })}\n\`\`\``);
    const { code, output } = await gen(cwd, ['--prompt', 'Add counts up', '--run']);
    expect({ code, output }).toMatchObject({ code: 0, output: expect.stringContaining('PASS (3/3)') });
    expect(output).not.toContain(KEY);
    expect(JSON.parse(readFileSync(join(cwd, 'witness.gen.json'), 'utf8'))).toEqual({
      version: 2,
      settle: true,
      title: 'It counts',
      base: site.url,
      steps: [{ action: 'goto', path: '/shop/?tab=1' }, ...GOOD.steps],
    });
    expect(lastSaid(0)).toContain('Add counts up');
    expect(lastSaid(0)).toContain(JSON.stringify(CLICK.selector));
  });

  it('replaces a file only with --force, and never sends a failing expectation back', async () => {
    const cwd = tempFolder({ 'witness.gen.json': 'mine' });
    model.script({ steps: [CLICK, counts('2')] });
    expect(await gen(cwd)).toMatchObject({ code: 2, stderr: expect.stringContaining('exists already') });
    expect(readFileSync(join(cwd, 'witness.gen.json'), 'utf8')).toBe('mine');
    const failing = await gen(cwd, ['--force', '--run', '--outdir', 'seen']);
    expect(failing).toMatchObject({ code: 1, stdout: expect.stringContaining('FAIL (2/3)') });
    expect(existsSync(join(cwd, 'seen/report.html'))).toBe(true);
    expect(model.requests).toHaveLength(1);
  });

  it.each([
    { action: 'click', selector: '#leave' },
    { action: 'goto', path: '/out' },
  ])('gives no verdict for a draft that would leave the origin by %j', async (step) => {
    model.script({ steps: [step, { action: 'expect_hidden', selector: '#none' }] });
    const { code, output } = await gen(tempFolder(), ['--run']);
    expect({ code, output }).toEqual({ code: 2, output: expect.stringContaining(`tried to open ${other.url}`) });
    expect(visitsElsewhere).toEqual([]);
  });

  it('says when there is no key, or a wrong one, and writes nothing', async () => {
    const cwd = tempFolder();
    model.script(refusal(401, { message: `Incorrect key ${KEY}` }));
    expect(await gen(cwd, [], {})).toMatchObject({ code: 2, stderr: expect.stringContaining('Set LLM_API_KEY') });
    const refused = await gen(cwd, ['--api-key', KEY], { WITNESS_DEBUG: '1', OPENAI_LOG: 'debug' });
    expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('refused the API key in --api-key') });
    expect(refused.output).not.toContain(KEY);
    expect(existsSync(join(cwd, 'witness.gen.json'))).toBe(false);
  });
});

describe('a draft', () => {
  const client = createModelClient({ env: {}, baseUrl: model.baseUrl, apiKey: KEY });
  function draft(...answers: Answer[]) {
    model.script(...answers);
    return draftSpec(url, { client, pool });
  }

  it('goes back for invalid steps, and for selectors that are unreadable or lead away', async () => {
    const clicks = ['button:contains(', 'role=button[label="x"]', '//[', 'text=Away', '#not-yet', 'internal:role=link'];
    const { repairs, usage } = await draft(
      { steps: [{ action: 'clik', selector: 'a' }] },
      { steps: [...clicks.map((selector) => ({ action: 'click', selector })), counts('1')] },
      GOOD,
    );
    expect({ repairs, usage }).toEqual({ repairs: 2, usage: { input: 300, output: 30 } });
    expect(lastSaid(1)).toContain('Did you mean "click"?');
    expect(lastSaid(2)?.match(/^Step \d/gm)).toEqual(['Step 1', 'Step 2', 'Step 3', 'Step 4', 'Step 6']);
  });

  it('goes back for a field that would be ignored, or that checks nothing', async () => {
    const steps = [
      { action: 'expect_visible', selector: 'output', text: 'zzz' },
      counts(''),
      { ...CLICK, comment: 'Hi' },
    ];
    expect((await draft({ steps }, GOOD)).repairs).toBe(1);
    expect(lastSaid(1)).toContain('expect_visible has no field "text". Its fields are');
    expect(lastSaid(1)?.match(/^Step \d/gm)).toEqual(['Step 1', 'Step 2']);
  });

  it('goes back when it is empty or cut off', async () => {
    await draft(completion({ content: null }), completion({ content: JSON.stringify(GOOD) }, 'length'), GOOD);
    expect([lastSaid(1), lastSaid(2)]).toEqual([expect.stringContaining('empty'), expect.stringContaining('cut off')]);
  });

  it('goes back twice at most', async () => {
    const steps = [{ action: 'fill', selector: 'input', env: 'WITNESS_PASSWORD' }, counts('1')];
    await expect(draft({ steps })).rejects.toThrow(/no usable draft in 3 tries[^]*may not read a secret/);
    expect(model.requests).toHaveLength(3);
  });

  it('never asks that there be errors by leaving a field out', async () => {
    const { spec } = await draft({ steps: [counts('0'), { action: 'expect_console_errors' }] });
    expect(spec.steps.at(-1)).toEqual({ action: 'expect_console_errors', present: false });
  });
});
