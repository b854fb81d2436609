// Stops a child process with all its descendants. pidtree is no substitute: it needs `ps`, and misses orphans.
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

/** The living members of `known`, the leader's group, and their descendants, even those in a group of their own. */
function treeOf(leader: number, known: number[] = []): number[] {
  const all = livingProcesses();
  const tree = new Set(all.filter(({ id, group }) => group === leader || known.includes(id)).map(({ id }) => id));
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

/** Ends a process that was spawned `detached`, and all that it started, at once. */
export function killTree(leader: number, known?: number[]): void {
  if (process.platform !== 'win32') return signalAll(treeOf(leader, known), 'SIGKILL');
  try {
    execFileSync('taskkill', ['/pid', String(leader), '/T', '/F'], { stdio: 'ignore' });
  } catch {
    // It has ended already.
  }
}

/** Like `killTree`, but sends SIGTERM first, and waits until all are gone. */
export async function stopTree(leader: number): Promise<void> {
  if (process.platform === 'win32') return killTree(leader);
  let tree = treeOf(leader);
  for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
    signalAll(tree, signal);
    const deadline = performance.now() + GRACE_MS;
    while (tree.length > 0 && performance.now() < deadline) {
      await delay(POLL_MS);
      tree = treeOf(leader, tree);
    }
  }
}
