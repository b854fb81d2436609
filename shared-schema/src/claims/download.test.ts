import { expect, test } from 'vitest';
import { createMask } from '../secrets/mask.ts';
import { claimDownload } from './download.ts';
import { faultInFile } from './file-content.ts';

const mask = createMask({ WITNESS_PASSWORD: 'tulip-91' }, '*');
const circumstances = { now: new Date(2030, 0, 1), locale: 'en-US', host: '', typed: [] };
const claim = (name, text, shown) => claimDownload({ name, text, shown }, circumstances, mask);
const TABLE = 'name,city,made\r\nAna,"Porto, PT",2030-01-01\r\nBo,tulip-91,2030-01-01\r\n';

test('a table is claimed by its header, its rows and what the page shows of it', () => {
  expect(claim('people.csv', TABLE, 'People Bo tulip-91 2030-01-01')).toMatchObject({
    format: 'csv',
    columns: ['name', 'city', 'made'],
    rows: 2,
    values: ['Bo'],
  });
});

test.each([
  ['name;city;made;new\nBo;x;y;z\nAna;Porto, PT;;\nCy;;;', undefined],
  ['name,city,made', 'it has 0 rows, not 2 or more'],
  ['', 'it is empty'],
  ['<!DOCTYPE html><p>Sign in', 'it is not CSV: it begins "<!DOCTYPE html><p>Sign in"'],
  [TABLE.replace('city', 'town'), 'it has no column "city". It has "name", "town", "made"'],
  [TABLE.replaceAll('"', ''), 'its row 1 has 4 cells, and its header 3'],
  [TABLE.replace('2030-01-01', 'Invalid Date'), 'it holds "Invalid Date" in place of a value'],
  [TABLE.replace('Ana', 'Eve'), 'it lacks "Ana"'],
])('the next export, %j: %s', (text, fault) => {
  expect(faultInFile(text, claim('people.csv', TABLE), mask)).toBe(fault);
});

test('JSON is claimed by its keys and its longest list', () => {
  const check = claim('all.json', '{"version":1,"people":[{"name":"Ana"},{"name":"Bo"}]}');
  expect(check).toMatchObject({ keys: ['version', 'people[].name'], rows: 2, values: ['Ana', 'Bo'] });
  expect(faultInFile('{"version":1,"people":[]}', check, mask)).toMatch('no key "people[].name"');
});

test.each([
  ['a.pdf', undefined, { format: 'pdf' }],
  ['a.pdf', '%PDF-1.7', { format: 'pdf' }],
  ['a.pdf', 'Plain words', {}],
  ['a.csv', 'Report\nname,city', { format: 'csv', rows: 1, values: ['name', 'city'] }],
  ['a.txt', 'Dear Ana\nSent by Shop', { values: ['Dear Ana'] }],
])('%s with %j is held only to what is true of it', (name, text, expected) => {
  const { action: _action, reason: _reason, ...check } = claim(name, text, 'Dear Ana');
  expect(check).toEqual({ name, ...expected });
});
