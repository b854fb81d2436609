import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { ROOT } from '../../runner/test/support/command.ts';
import { tempFolder } from '../../runner/test/support/folder.ts';
import { CAN_LIST_PROCESSES, processesMarked } from '../../runner/test/support/processes.ts';
import { SetupError } from '../src/agents/agent.ts';
import { commandAgent } from '../src/agents/command-agent.ts';
import { loadTasks, referenceOf } from '../src/tasks.ts';
import { arena, recordsIn } from './arena.ts';

const KEY = 'agent-key-0123456789';

const work = (command, timeLimitMs = 60_000) =>
  commandAgent({ command, env: process.env, timeLimitMs }).work({
    prompt: '',
    app: {},
    signal: new AbortController().signal,
  });

test('arena/run.mjs runs a command in a scratch folder, and lets it repair its app', async () => {
  const folder = tempFolder({
    'page.html': referenceOf(loadTasks('pricing')[0])['index.html'],
    'agent.cjs': `
      const fs = require('node:fs');
      const prompt = fs.readFileSync(0, 'utf8');
      if (prompt !== fs.readFileSync(process.env.ARENA_PROMPT_FILE, 'utf8')) process.exit(1);
      console.log('In', process.cwd(), 'with', process.env.AGENT_API_KEY, 'I see', fs.readdirSync('.').join() || 'nothing');
      if (prompt.includes('The app has no index.html.')) fs.copyFileSync(__dirname + '/page.html', 'index.html');
      else {
        fs.writeFileSync('notes.txt', process.cwd());
        fs.writeFileSync('.env', 'private');
        fs.writeFileSync('logo.png', Buffer.from([0x89, 0x50, 0]));
        fs.symlinkSync(__filename, 'linked.js');
        fs.symlinkSync(__dirname, 'linked');
      }`,
  });
  const args = ['--agent', 'scripted/selfcheck', '--task', 'pricing', '--submitter', 'Tester', '--results', 'results'];
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [join(ROOT, 'arena/run.mjs'), ...args, '--command', `node ${join(folder, 'agent.cjs')}`],
    { cwd: folder, env: { ...process.env, AGENT_API_KEY: KEY } },
  );
  expect(stdout).toContain('scripted/selfcheck: 1 PASS, 0 FAIL, 0 ERROR');
  const [{ record, text }] = recordsIn(join(folder, 'results'));
  expect(record.rounds.map(({ reply, app }) => [reply, Object.keys(app)])).toEqual([
    ['In [path]/app with [key] I see nothing\n', ['notes.txt']],
    ['In [path]/app with [key] I see notes.txt\n', ['index.html', 'notes.txt']],
  ]);
  for (const local of [KEY, folder, 'witness-arena-']) expect(text).not.toContain(local);
});

test('a failure stands when the command gives up on the repair', async () => {
  const results = tempFolder();
  const command = 'if [ -f notes.txt ]; then echo Out of turns; exit 1; fi; echo later > notes.txt';
  const args = ['--agent', 'quitter/selfcheck', '--task', 'pricing', '--submitter', 'Tester', '--results', results];
  expect(await arena([...args, '--command', command])).toMatchObject({ code: 0 });
  expect(recordsIn(results)).toMatchObject([
    { record: { verdict: 'FAIL', error: expect.stringContaining('Out of turns'), rounds: [{ app: {} }] } },
  ]);
  expect((await arena(['regrade', results])).output).toContain('1 confirmed');
});

test('a command that is out of time is stopped', async () => {
  expect(await work('sleep 600', 50)).toMatchObject({ app: {}, note: 'The command was stopped after 0.05 s.' });
});

test.runIf(CAN_LIST_PROCESSES)('what a command leaves running is ended', async () => {
  const mark = tempFolder();
  expect((await work(`MARK=${mark} sleep 600 & echo $!`)).reply).toMatch(/^\d+\n$/);
  expect(processesMarked(mark)).toEqual([]);
});

test('a command that fails is graded if it wrote something, and otherwise gave no answer', async () => {
  expect(await work('echo hi > index.html; exit 3')).toMatchObject({
    app: { 'index.html': 'hi\n' },
    note: 'The command ended with 3.',
  });
  await expect(work('echo Log in first; exit 1')).rejects.toThrow('ended with 1. It wrote no file. Log in first');
  await expect(work('./no-such-agent')).rejects.toThrow(SetupError);
});
