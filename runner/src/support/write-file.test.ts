import { readdirSync, readFileSync, rmdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { tempFolder } from '../../test/support/folder.ts';
import { prepareOutput, writeAtomically } from './write-file.ts';

/** How many of the next renames are refused, as Windows refuses one over a file that is open. */
const refusals = await vi.hoisted(async () => {
  const { default: fs } = await import('node:fs');
  const { renameSync } = fs;
  const state = { left: 0 };
  fs.renameSync = (from, to) => {
    if (state.left-- > 0) throw Object.assign(new Error('operation not permitted'), { code: 'EPERM' });
    renameSync(from, to);
  };
  return state;
});

it('waits for a file that another program has open', () => {
  const file = join(tempFolder({ 'spec.json': 'old' }), 'spec.json');
  refusals.left = 1;
  writeAtomically(file, 'new');
  expect([readFileSync(file, 'utf8'), refusals.left]).toEqual(['new', -1]);
});

it('replaces a link without touching what it points at, and leaves no scratch file', () => {
  const folder = tempFolder({ 'mine.txt': 'mine', 'taken/file': '' });
  symlinkSync('mine.txt', join(folder, 'report.html'));
  writeAtomically(join(folder, 'report.html'), 'report');
  expect(() => writeAtomically(join(folder, 'taken'), '')).toThrow("Can't write");
  expect(readFileSync(join(folder, 'mine.txt'), 'utf8')).toBe('mine');
  expect(readdirSync(folder).sort()).toEqual(['mine.txt', 'report.html', 'taken']);
});

it.skipIf(process.platform === 'win32')('refuses a folder whose parent is there but takes no entry', () => {
  const [before, removed] = [process.cwd(), tempFolder()];
  onTestFinished(() => process.chdir(before));
  process.chdir(removed);
  rmdirSync(removed);
  expect(() => prepareOutput('./out/spec')).toThrow("Can't write to the output folder");
});
