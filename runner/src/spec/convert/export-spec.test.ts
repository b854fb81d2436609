import { expect, it } from 'vitest';
import { tempFolder } from '../../../test/support/folder.ts';
import { exportSpec } from './export-spec.ts';

it('warns once that views are left out, and of each audit', () => {
  const view = { action: 'expect_view', name: 'Home' };
  const steps = [{ action: 'goto', path: '/' }, view, view, { action: 'audit' }];
  const views = { Home: ['screen 1280x800', 'html @0,0 100x100'] };
  const cwd = tempFolder({ 's.json': { version: 2, base: 'http://localhost:3000', steps, views } });
  expect(exportSpec('s.json', { cwd }).warnings.map(({ message }) => message)).toEqual([
    expect.stringMatching(/^Step 2, expect_view: Views are left out/),
    expect.stringMatching(/^Step 4, audit: .* left out/),
  ]);
});
