import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { tempFolder } from '../../../test/support/folder.ts';
import { loadConfig } from '../config.ts';
import { writeProject } from './write-project.ts';
import { writeWorkflow } from './write-workflow.ts';

const WORKFLOW_FILE = '.github/workflows/witness.yml';
const app = (scripts: object, dependencies = {}) => ({ 'package.json': { scripts, dependencies } });

it.each([
  ['npm run dev', 5173, app({ dev: 'vite', start: 'vite preview' })],
  [
    'pnpm run dev',
    4000,
    { ...app({ dev: 'vite' }), 'pnpm-lock.yaml': '', 'vite.config.ts': 'server: { hmr: { port: 24678 }, port: 4000 }' },
  ],
  ['npx vite', 5173, app({}, { vite: '7' })],
  ['yarn run dev', 3000, { ...app({ dev: 'next dev' }, { vite: '7' }), 'yarn.lock': '' }],
  ['npm run dev', 3100, app({ dev: 'next dev -p 3100' })],
  [
    'npm run start',
    8080,
    { ...app({ start: 'node app.js' }, { vite: '7' }), 'app.js': 'app.listen(process.env.PORT || 8080)' },
  ],
  ['npm run start', 8081, { ...app({ start: 'node .' }), '.env': 'PORT=8081' }],
])('starts the app with "%s" on port %i', (start, port, files) => {
  const cwd = tempFolder(files);
  expect(writeProject({ cwd, name: 'witness' }).join()).not.toContain('guess');
  expect(loadConfig(cwd)).toMatchObject({ start, url: `http://localhost:${port}`, specs: ['specs'] });
});

it('says when the port is a guess, and refuses a folder with no app', () => {
  expect(writeProject({ cwd: tempFolder(app({ start: 'node .' })), name: 'witness' }).join()).toContain('guess');
  expect(() => writeProject({ cwd: tempFolder(), name: 'witness' })).toThrow(/add --start COMMAND and --url URL/);
  expect(() => writeProject({ cwd: tempFolder({ 'package.json': '{\n"a": }' }), name: 'witness' })).toThrow(
    /^package.json:2:6/,
  );
});

it('overwrites nothing, and adds to .gitignore once', () => {
  const cwd = tempFolder({ ...app({ dev: 'vite' }), '.gitignore': 'dist\r\nnode_modules', 'specs/api.json': {} });
  const options = { cwd, name: 'witness' };
  const read = (name: string) => readFileSync(join(cwd, name), 'utf8');
  writeProject(options);
  writeWorkflow(options);
  const config = read('witness.config.json');
  expect(writeProject({ ...options, start: 'other' })).toEqual([expect.stringContaining('is left as it is')]);
  expect(writeWorkflow(options).join()).toContain('is left as it is');
  expect([read('witness.config.json'), loadConfig(cwd)!.specs]).toEqual([config, ['witness-specs']]);
  expect(read('.gitignore')).toBe('dist\r\nnode_modules\r\nwitness-out/\r\n.env.witness\r\n*.auth.json\r\n');
  expect(parse(read(WORKFLOW_FILE)).jobs.verify.steps).toContainEqual({ run: 'npx --no -- witness run' });
});

it('puts the workflow of an app in a subfolder at the top of the repository', () => {
  const top = tempFolder({ 'apps/web/package.json': { scripts: { dev: 'vite' } } });
  execFileSync('git', ['init', '--quiet', top]);
  writeWorkflow({ cwd: join(top, 'apps/web'), name: 'witness' });
  const { defaults, jobs } = parse(readFileSync(join(top, WORKFLOW_FILE), 'utf8'));
  expect(defaults.run['working-directory']).toBe('apps/web');
  expect(jobs.verify.steps.at(-1).with.path).toBe('apps/web/witness-out');
});

it.each([
  ['file:vendor/witness.tgz', false, true],
  ['file:vendor/witness.tgz', false, false],
  ['github:team/witness', false, true],
  ['file:../witness.tgz', true, true],
  ['file:../witness.tgz', true, false],
  ['file:ignored/witness.tgz', true, true],
  ['git+file:///home/kim/witness', true, true],
])('knows whether CI will lack Witness from %s: %s (in a repository: %s)', (source, isLacking, hasGit) => {
  const cwd = tempFolder({ ...app({ dev: 'vite' }, { 'witness-verify': source }), '.gitignore': 'ignored' });
  if (hasGit) execFileSync('git', ['init', '--quiet', cwd]);
  expect(writeWorkflow({ cwd, name: 'witness' }).join().includes('which CI will not have')).toBe(isLacking);
});
