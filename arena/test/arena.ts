// Runs the arena's commands for its tests.
import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { main } from '../src/main.ts';
import type { ArenaRecord } from '../src/records/record.ts';

/** Runs a command of the arena in this process, with no variable but PATH and those given. */
export async function arena(args: string[], env = {}, signal = new AbortController().signal) {
  const lines: string[] = [];
  const say = (line: string) => void lines.push(line);
  const code = await main(args, { env: { PATH: process.env.PATH, ...env }, signal, say }, say);
  return { code, output: lines.join('\n') };
}

export function recordsIn(folder: string) {
  return globSync('**/*.json', { cwd: folder, absolute: true })
    .toSorted()
    .map((file) => {
      const text = readFileSync(file, 'utf8');
      return { file, text, record: JSON.parse(text) as ArenaRecord };
    });
}
