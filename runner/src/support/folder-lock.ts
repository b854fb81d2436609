// Keeps two runs, of one process or of several, from writing to one folder at once.
// proper-lockfile won't do: after a kill, its lock stays until it has aged, and the next run would go elsewhere.
import { randomUUID } from 'node:crypto';
import { appendFileSync, readFileSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';

/** Each run appends a line to it. Appending is atomic, so all agree on who came first. */
const LOCK_FILE = '.witness-lock';
/** Whether another machine's process still runs can't be asked. No CI job lasts longer than this. */
const LONGEST_RUN_MS = 6 * 3_600_000;

function isRunning(line: string): boolean {
  const [, pid, at, host] = line.split(' ');
  if (!(Date.now() - Number(at) < LONGEST_RUN_MS)) return false;
  if (host !== hostname()) return true;
  // A container gives each of its runs the same process id.
  if (Number(pid) === process.pid) return Number(at) >= Math.floor(performance.timeOrigin);
  try {
    return process.kill(Number(pid), 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** The first line whose process still runs. A run that did not get the lock withdraws by repeating its line. */
function holderOf(folder: string): string | undefined {
  try {
    const lines = readFileSync(join(folder, LOCK_FILE), 'utf8').split('\n');
    return lines.find((line, at) => lines.lastIndexOf(line) === at && lines.indexOf(line) === at && isRunning(line));
  } catch (error) {
    if (!/^(ENOENT|ENOTDIR)$/.test((error as NodeJS.ErrnoException).code ?? '')) throw error;
    return undefined;
  }
}

export const isLocked = (folder: string): boolean => holderOf(folder) !== undefined;

/** Gives the function that unlocks the folder, or nothing if another run has it. */
export function lockFolder(folder: string): (() => void) | undefined {
  if (isLocked(folder)) return undefined;
  const file = join(folder, LOCK_FILE);
  const line = [randomUUID(), process.pid, Date.now(), hostname()].join(' ');
  appendFileSync(file, `${line}\n`);
  const holder = holderOf(folder);
  if (holder === line) return () => rmSync(file, { force: true });
  // With no holder, one has just removed the file, and this line with it.
  if (holder === undefined) return lockFolder(folder);
  appendFileSync(file, `${line}\n${line}\n`);
  return undefined;
}
