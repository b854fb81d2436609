import { join } from 'node:path';
import { expect, it } from 'vitest';
import { tempFolder } from '../../test/support/folder.ts';
import { findSpecs } from './find-specs.ts';

const cwd = tempFolder({ 'Apps (x86)/specs/a.json': {}, 'Apps (x86)/specs/deep/b.json': {} });

it.for([
  'Apps (x86)\\specs\\**\\*.json',
  '.\\Apps (x86)\\specs\\',
  'Apps (x86)/{specs,specs/deep}/*.json',
  'Apps (x86)/@(specs|other)/**/*.json',
  join(cwd, 'Apps (x86)', '**', '*.json'),
])('finds specs by a pattern as Windows users write it (%#)', async (pattern) => {
  const names = (await findSpecs([pattern], { cwd })).map(({ name }) => name);
  expect(names).toEqual(['Apps (x86)/specs/a.json', 'Apps (x86)/specs/deep/b.json']);
});
