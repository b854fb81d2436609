// Every command line in the docs goes through the real parser as it is written, and each way to call npx through npx.
import { execSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, it, vi } from 'vitest';
import { COMMANDS } from '../src/cli/commands.ts';
import { dispatch } from '../src/cli/main.ts';
import { ROOT } from './support/command.ts';
import { tempFolder } from './support/folder.ts';

// Its flags are parsed, and no app is started.
vi.mock(import('../src/cli/with-app.ts'), async (original) => {
  const { withApp } = await original();
  return { withApp: (command) => ({ ...withApp(command), run: command.run }) };
});

// A documented --start is parsed, and not run.
vi.mock('../src/suite/start-app.ts', async (original) => ({ ...(await original()), startApp: async () => undefined }));

const FENCED = /^```(\w*)\n([^]*?)^```$/gm;
const pages = globSync(['README.md', 'docs/*.md', 'arena/README.md', 'runner/agents/**/*.md'], { cwd: ROOT });

/** The lines of a page's code blocks and, marked as inline, its code spans. */
const snippets = pages.flatMap((page) => {
  const text = readFileSync(join(ROOT, page), 'utf8').replaceAll('\r\n', '\n');
  const blocks = [...text.matchAll(FENCED)].filter(([, language]) => /^(sh|console|yaml)$/.test(language!));
  return [
    ...blocks.flatMap(([, , lines]) => lines!.replaceAll('\\\n', ' ').split('\n')).map((code) => ({ page, code })),
    ...[...text.replaceAll(FENCED, '').matchAll(/`([^`]+)`/g)].map(([, code]) => ({
      page,
      code: code!,
      isInline: true,
    })),
  ] as { page: string; code: string; isInline?: boolean }[];
});

it('shows only commands that the parser accepts', async () => {
  for (const { load } of COMMANDS) vi.spyOn((await load()).default, 'run').mockResolvedValue(0);
  vi.spyOn(console, 'log').mockImplementation(() => {});
  const context = { name: 'witness', cwd: tempFolder(), interruption: () => new AbortController().signal };
  const commands = snippets.flatMap((snippet) => {
    const line = /(?:^\s*|[$-] |run: |\w=\S+ )witness (.+)/s.exec(snippet.code)?.[1];
    const words = line?.replace(/\s(#|\||&&|>).*/s, '').match(/"[^"]*"|'[^']*'|\S+/g);
    return words ? { ...snippet, words: words.map((word) => word.replace(/^(["'])(.*)\1$/, '$2')) } : [];
  });
  expect(commands.length).toBeGreaterThan(COMMANDS.length);
  const refused: string[] = [];
  for (const { page, code, words, isInline } of commands) {
    await dispatch(words, context).catch(({ message }) => {
      // A sentence may name a command or a flag without its arguments.
      if (!(isInline && /^(Not enough|Missing required)/.test(message))) refused.push(`${page}: ${code}: ${message}`);
    });
  }
  expect(refused).toEqual([]);
});

it("names every command's every flag", async () => {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  const context = { name: 'witness', cwd: tempFolder(), interruption: () => new AbortController().signal };
  for (const { usage } of COMMANDS) await dispatch([usage.split(' ')[0]!, '--help'], context);
  const flags = new Set(log.mock.calls.join('\n').match(/(?<=^ +(-\w, )?)--[\w-]+/gm));
  expect([...flags]).toEqual(expect.arrayContaining(['--cdp-port', '--public-url']));
  const named = new Set(snippets.flatMap(({ code }) => code.match(/--[\w-]+/g) ?? []));
  expect([...flags].filter((name) => !named.has(name))).toEqual([]);
});

it.skipIf(process.platform === 'win32')('calls npx only in a form in which flags reach Witness', () => {
  const forms = new Set(snippets.flatMap(({ code }) => /\bnpx( -\S+)* witness\b/.exec(code)?.[0] ?? []));
  // Without --no, npx would look for the name in the registry.
  expect([...forms]).toEqual([expect.stringContaining(' --no ')]);
  const bin = 'node_modules/.bin/witness';
  const cwd = tempFolder({ 'package.json': {}, [bin]: '#!/bin/sh\necho "$@"\n' });
  chmodSync(join(cwd, bin), 0o755);
  expect(execSync(`${[...forms][0]} --version --spec a.json`, { cwd, encoding: 'utf8' })).toBe(
    '--version --spec a.json\n',
  );
});
