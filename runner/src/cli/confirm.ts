// Asks the person at a terminal a question of yes or no.
import { createInterface } from 'node:readline/promises';
import { printable } from '../support/printable.ts';

export const isOnTerminal = (): boolean => Boolean(process.stdin.isTTY && process.stderr.isTTY && !process.env.CI);

/** No, at once, where nobody is there to answer. Ctrl-C and the end of input are a no too. */
export async function confirm(question: string): Promise<boolean> {
  if (!isOnTerminal()) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await new Promise<string>((resolve) => {
    terminal.once('close', () => resolve(''));
    terminal.question(`${printable(question)} [y/N] `).then(resolve, () => resolve(''));
  });
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

export const confirmWrites = (writes: string[]): Promise<boolean> =>
  confirm(`Each replay would repeat this journey's writes: ${writes.join(', ')}.\nSend them?`);
