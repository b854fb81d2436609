// Stops a child process with all its descendants. pidtree is no substitute: it needs `ps`, and misses orphans.
import { randomUUID } from 'node:crypto';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';

/** Time for a server to close its connections before it is killed. */
const GRACE_MS = 3000;
const POLL_MS = 20;

interface ProcessEntry {
  id: number;
  parent: number;
  group: number;
}

/** Slim containers have no `ps`, and macOS has no /proc. Each row: id, state, parent, group. */
function processRows(): string[] {
  if (process.platform !== 'linux') {
    return execFileSync('ps', ['-A', '-o', 'pid=,state=,ppid=,pgid='], { encoding: 'utf8' }).split('\n');
  }
  return readdirSync('/proc').flatMap((name) => {
    try {
      return /^\d+$/.test(name) ? readFileSync(`/proc/${name}/stat`, 'utf8').replace(/\(.*\)/s, '') : [];
    } catch {
      return [];
    }
  });
}

const livingProcesses = (): ProcessEntry[] =>
  processRows()
    .map((row) => row.trim().split(/\s+/))
    .filter(([, state]) => state && !state.startsWith('Z'))
    .map(([id, , parent, group]) => ({ id: Number(id), parent: Number(parent), group: Number(group) }));

/** The processes that have inherited an environment variable of this name. */
function markedWith(mark: string, all: ProcessEntry[]): number[] {
  if (process.platform !== 'linux') {
    const rows = execFileSync('ps', ['-A', '-Eww', '-o', 'pid=,command='], { encoding: 'utf8', maxBuffer: Infinity });
    return rows.split('\n').flatMap((row) => (row.includes(` ${mark}=`) ? Number.parseInt(row) : []));
  }
  return all.flatMap(({ id }) => {
    try {
      return readFileSync(`/proc/${id}/environ`).includes(`${mark}=`) ? id : [];
    } catch {
      return []; // It has ended, or is another user's.
    }
  });
}

/**
 * The living members of `known`, the leader's group, and their descendants, even those in a group of their own.
 * One that has left both its group and its parent, as a daemon does, is found by its `mark`.
 */
function treeOf(leader: number, mark?: string, known: number[] = []): number[] {
  const all = livingProcesses();
  const members = [...known, ...(mark ? markedWith(mark, all) : [])];
  const tree = new Set(all.filter(({ id, group }) => group === leader || members.includes(id)).map(({ id }) => id));
  for (const member of tree) for (const { id, parent } of all) if (parent === member) tree.add(id);
  return [...tree];
}

function signalAll(ids: number[], signal: NodeJS.Signals): void {
  for (const id of ids) {
    try {
      process.kill(id, signal);
    } catch {
      // It ended by itself meanwhile.
    }
  }
}

/** The name of a variable to put in a command's environment, by which all that it starts can be found. */
export const newMark = (): string => `STARTED_BY_WITNESS_${randomUUID().replaceAll('-', '')}`;

/** Ends a process that was spawned `detached`, and all that it started, at once. */
export function killTree(leader: number, mark?: string): void {
  if (process.platform !== 'win32') return signalAll(treeOf(leader, mark), 'SIGKILL');
  try {
    execFileSync('taskkill', ['/pid', String(leader), '/T', '/F'], { stdio: 'ignore', windowsHide: true });
  } catch {
    // It has ended already.
  }
}

/** Like `killTree`, but sends SIGTERM first, and waits until all are gone. */
export async function stopTree(leader: number, mark?: string): Promise<void> {
  if (process.platform === 'win32') return killTree(leader);
  let tree = treeOf(leader, mark);
  for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
    signalAll(tree, signal);
    const deadline = performance.now() + GRACE_MS;
    while (tree.length > 0 && performance.now() < deadline) {
      await delay(POLL_MS);
      tree = treeOf(leader, mark, tree);
    }
  }
}
