import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { checkSpec } from '@witness/shared-schema';
import { globSync } from 'tinyglobby';
import { expect, it } from 'vitest';
import { checkStep } from '../../shared-schema/src/parse/check-step.ts';
import * as library from '../src/index.ts';
import { ROOT } from './support/command.ts';

const FENCED = /^```(\w*)\n([^]*?)^```$/gm;

const read = (file: string) => readFileSync(join(ROOT, file), 'utf8').replaceAll('\r\n', '\n');
const proseOf = (file: string) => read(file).replaceAll(FENCED, '');
const pages = globSync(['README.md', 'CHANGELOG.md', 'docs/*.md', 'arena/README.md', 'runner/agents/**/*.md'], {
  cwd: ROOT,
});

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(file: string) {
  return [...proseOf(file).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading!
      .toLowerCase()
      .replaceAll(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  );
}

it('has only valid example specs and steps', () => {
  const examples = pages.flatMap((page) =>
    [...read(page).matchAll(FENCED)]
      .filter(([, language]) => language === 'json')
      .map(([, , text]) => ({ page, value: JSON.parse(text!) }))
      .filter(({ value }) => value.steps || value.action),
  );
  expect(examples.length).toBeGreaterThan(library.ACTION_NAMES.length);
  const faulty = examples
    .map(({ page, value }) => ({ page, value, issues: (value.steps ? checkSpec(value) : checkStep(value)).issues }))
    .filter(({ issues }) => issues.length > 0);
  expect(faulty).toEqual([]);
});

it('links only to files and headings that exist', () => {
  const links = pages.flatMap((page) =>
    [...proseOf(page).matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]+))?\)/g)].map(([, path, anchor]) => ({
      page,
      file: path ? join(dirname(page), path) : page,
      anchor,
    })),
  );
  expect(links.length).toBeGreaterThan(pages.length);
  const dead = links.filter(
    ({ file, anchor }) => !existsSync(join(ROOT, file)) || (anchor && !anchorsOf(file).includes(anchor)),
  );
  expect(dead).toEqual([]);
});

it('names every page, library export and npm script', () => {
  const missing = (names: string[], page: string, form: (name: string) => string) =>
    names.filter((name) => !new RegExp(form(name)).test(read(page)));
  const { scripts } = JSON.parse(read('package.json'));
  expect(missing(globSync('docs/*.md', { cwd: ROOT }), 'README.md', (page) => `\\| \\[.+\\]\\(${page}\\)`)).toEqual([]);
  expect(missing(Object.keys(library), 'docs/cli.md', (name) => `\`${name}[(\`]`)).toEqual([]);
  expect(missing(Object.keys(scripts), 'docs/architecture.md', (name) => `\`(npm (run )?)?${name}[ \`]`)).toEqual([]);
});
