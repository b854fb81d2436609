import { readdirSync, readFileSync, rmdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { tempFolder } from '../../test/support/folder.ts';
import { prepareOutput, writeAtomically } from './write-file.ts';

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
