import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { tempFolder, writeFiles } from '../../test/support/folder.ts';
import { reserveFile } from './new-file.ts';

it('replaces a file with force, and moves on to a free name when someone else writes there', () => {
  const cwd = tempFolder({ 'app.spec.json': 'Old' });
  const write = reserveFile('app.spec.json', { cwd, flag: '--out', force: true });
  expect([write('One'), write('Two')]).toEqual([join(cwd, 'app.spec.json'), join(cwd, 'app.spec.json')]);
  writeFiles(cwd, { 'app.spec.json': 'Edited' });
  expect([write('Three'), write('Four')]).toEqual([join(cwd, 'app-2.spec.json'), join(cwd, 'app-2.spec.json')]);
  expect(readFileSync(join(cwd, 'app.spec.json'), 'utf8')).toBe('Edited');
});
