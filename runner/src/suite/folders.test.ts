import fc from 'fast-check';
import { expect, it } from 'vitest';
import { folderNames } from './folders.ts';

const foldersOf = (...names: string[]) => folderNames(names.map((name) => ({ name })));

it('names a folder after its spec, with the path only where names clash', () => {
  expect(foldersOf('specs/home.json', 'a/login.json', 'b/Login.json', 'specs/購入 1.json')).toEqual([
    'home',
    'a-login',
    'b-Login',
    '購入 1',
  ]);
});

it("keeps clear of the output folder's own files", () => {
  expect(foldersOf('report.html.json', 'nul.json', '...json')).toEqual(['report.html-2', 'nul-2', 'spec']);
});

it('gives any names distinct folders that stay inside the output folder', () => {
  const name = fc.string({ unit: fc.constantFrom(...'aA./\\:-2 é'), maxLength: 5 });
  const distinct = fc.property(fc.array(name), (names) => {
    const folders = foldersOf(...names);
    expect(new Set(folders.map((folder) => folder.toLowerCase())).size).toBe(names.length);
    for (const folder of folders) expect(folder).toMatch(/^[^./\\:][^/\\:]*$/);
  });
  fc.assert(distinct, { seed: 7, numRuns: 500 });
});

it('gives no name that Windows forbids', () => {
  expect(foldersOf('aux.spec.json', 'a: b?.json', 'end. .json')).toEqual(['aux-2.spec', 'a- b-', 'end']);
});
