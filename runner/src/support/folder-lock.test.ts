import { spawnSync } from 'node:child_process';
import { hostname } from 'node:os';
import { expect, it } from 'vitest';
import { tempFolder } from '../../test/support/folder.ts';
import { lockFolder } from './folder-lock.ts';

const ended = spawnSync(process.execPath, ['-v']).pid;

it('lets one run at a time have a folder', () => {
  const folder = tempFolder();
  const unlock = lockFolder(folder)!;
  expect(lockFolder(folder)).toBeUndefined();
  unlock();
  expect(lockFolder(folder)).toBeDefined();
});

it.for([
  ['a process that was killed', `${ended} ${Date.now()} ${hostname()}`, true],
  ['an earlier process with this id', `${process.pid} ${performance.timeOrigin - 5000} ${hostname()}`, true],
  ['another machine, long ago', '1 0 elsewhere', true],
  ['another machine', `1 ${Date.now()} elsewhere`, false],
  ['a process that runs', `${process.ppid} ${Date.now()} ${hostname()}`, false],
] as const)('judges the lock of %s', ([, line, isFree]) => {
  expect(lockFolder(tempFolder({ '.witness-lock': `id ${line}\n` })) !== undefined).toBe(isFree);
});
