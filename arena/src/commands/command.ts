// What the arena's commands share: their signature, number flags and printed paths.
import { relative } from 'node:path';

export interface CommandContext {
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
  say(line: string): void;
}

/** Resolves with the exit code, and throws for 2. */
export type Command = (args: string[], context: CommandContext) => Promise<number>;

export function wholeNumber(flag: string, written: string, most: number): number {
  const value = Number(written);
  if (Number.isInteger(value) && value >= 1 && value <= most) return value;
  throw new Error(`--${flag} must be a whole number from 1 to ${most}, not ${JSON.stringify(written)}.`);
}

export function shownPath(path: string): string {
  const near = relative('.', path);
  return near && !near.startsWith('..') ? near : path;
}
